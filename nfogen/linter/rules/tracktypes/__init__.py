"""Rules about road types and tram types."""
