"""Step 3: turn what was seen into a finding, with its stage, its words and its lines."""
