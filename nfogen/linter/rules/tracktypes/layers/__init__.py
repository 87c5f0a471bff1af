"""Rules about a type's graphics."""
