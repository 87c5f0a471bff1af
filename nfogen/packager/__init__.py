"""The archive that players get: its texts, its names, and the rules of the content service."""
