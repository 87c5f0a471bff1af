"""Rules about sprites and the blocks that hold them, in any feature."""
