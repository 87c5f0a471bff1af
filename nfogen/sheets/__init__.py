"""Sprite sheets: from image files to encoded sprites."""
