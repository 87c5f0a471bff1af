"""Comparing two GRFs by what the game does with them. `sets.compare` is the way in."""
