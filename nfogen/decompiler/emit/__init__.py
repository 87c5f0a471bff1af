"""Writing the statements and files of the project."""
