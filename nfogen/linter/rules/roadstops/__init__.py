"""Rules about road stops and road waypoints."""
