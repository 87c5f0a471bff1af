"""What the differences between two releases mean for players: their saved games, and a changelog."""
