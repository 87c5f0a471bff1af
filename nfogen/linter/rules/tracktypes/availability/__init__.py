"""Rules about when companies and towns get a type."""
