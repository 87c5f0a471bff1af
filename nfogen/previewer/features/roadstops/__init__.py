"""What the page knows of road stops and waypoints. The scripts in `assets/stops` follow their chains and draw them."""
