"""From NML to the entries of a GRF. `build.py` runs the passes."""
