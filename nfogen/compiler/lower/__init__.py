"""Lowering of each kind of statement to records."""
