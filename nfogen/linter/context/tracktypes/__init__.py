"""What the rules about road types and tram types look at."""
