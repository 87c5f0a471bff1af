"""Running the rules, and presenting what they find. Nothing here knows a feature."""
