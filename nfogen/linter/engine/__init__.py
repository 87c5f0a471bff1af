"""Running the rules, and presenting what they find."""
