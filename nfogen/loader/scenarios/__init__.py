"""What outside a GRF decides how it loads, and which of that is worth varying."""
