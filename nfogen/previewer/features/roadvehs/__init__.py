"""What the page knows of road vehicles.

Python gathers what loading leaves: properties, chains, tables and texts. The scripts in `assets/vehicles` run the
callbacks and build the consist, since the reader chooses the year, cargo, livery and colours.
"""
