"""Rules about what a road vehicle's callbacks read and return."""
