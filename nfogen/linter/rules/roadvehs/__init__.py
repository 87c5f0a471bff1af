"""Rules about vehicles. They are written for road vehicles, and most hold for the other three kinds too."""
