"""Rules about the sprites that a vehicle is drawn with."""
