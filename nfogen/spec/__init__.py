"""The facts of the format and the language, as tables."""
