"""Rules about road vehicles."""
