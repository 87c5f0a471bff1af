"""From expressions to values: names, operators and built-in functions."""
