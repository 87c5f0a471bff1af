"""What the source refers to: sheets, sounds and language files."""
