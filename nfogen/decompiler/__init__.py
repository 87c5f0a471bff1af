"""Turns a GRF back into NML, and checks the result by compiling it."""
