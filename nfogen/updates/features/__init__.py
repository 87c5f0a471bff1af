"""Each feature's items and properties in players' words."""
