"""Draws the sprite sheets of a new project, and of the examples."""
