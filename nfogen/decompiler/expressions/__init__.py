"""Expressions recovered from a GRF, and their text."""
