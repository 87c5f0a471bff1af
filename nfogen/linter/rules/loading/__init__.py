"""Rules about whether a GRF loads, and about what lint could not check."""
