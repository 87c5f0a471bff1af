"""Vehicles as the game builds and runs them.

`designs` has what decides how a vehicle acts, and `building` which parts it gets. `states` has its variables at some
moment, and `reader` hands them to a chain. Answers are formulas, so they cover every year, subtype and load at once.
The model is written for road vehicles. `rows` and `others` put trains, ships and aircraft into its terms.
"""
