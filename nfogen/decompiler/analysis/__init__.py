"""What a GRF's records do, before any of it is put into words."""
