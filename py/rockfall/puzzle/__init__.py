"""What a puzzle is made of, read as people give it: jets, rules and counts."""
