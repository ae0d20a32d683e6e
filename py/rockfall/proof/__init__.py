"""Proving the cycle. `conditions` says when a proof holds; `search` and `fronts` look for one."""
