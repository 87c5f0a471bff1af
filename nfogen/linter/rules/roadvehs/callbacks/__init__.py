"""Rules about what a vehicle's callbacks read and return."""
