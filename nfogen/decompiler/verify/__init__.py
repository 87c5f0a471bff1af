"""Checking that a decoded project rebuilds its GRF."""
