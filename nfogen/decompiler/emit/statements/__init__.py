"""One writer for each kind of NML statement."""
