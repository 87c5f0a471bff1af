"""Comparing Action 2 chains by what they select."""
