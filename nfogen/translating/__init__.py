"""Help for translators: how far each language is, and a file to start from."""
