"""Rules about articulated vehicles."""
