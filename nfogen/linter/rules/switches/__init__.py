"""Rules about the cases of switches, in any feature."""
