"""Road stops and waypoints, as the rules see them."""
