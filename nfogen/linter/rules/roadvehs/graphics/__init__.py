"""Rules about the sprites that a road vehicle is drawn with."""
