"""Parsers for the text formats."""
