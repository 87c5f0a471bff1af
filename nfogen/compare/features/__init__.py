"""Comparing the items of each feature."""
