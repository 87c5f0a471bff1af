"""Rules about language files."""
