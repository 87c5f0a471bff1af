"""Rules about how properties and tables are written, in any feature."""
