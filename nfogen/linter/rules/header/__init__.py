"""Rules about the set as a whole: its `grf` block and its base costs."""
