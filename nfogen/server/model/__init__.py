"""What the server and its workers share: paths, positions, the index of a project, and their messages."""
