"""Rules about the lists of powered and alternate labels."""
