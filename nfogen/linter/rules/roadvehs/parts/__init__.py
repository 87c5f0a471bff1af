"""Rules about articulated road vehicles."""
