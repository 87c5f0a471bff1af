"""The layouts of objects, stations, houses, industry tiles and airport tiles."""
