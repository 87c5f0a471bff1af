"""Road vehicles as the game builds and runs them.

`designs` has what decides how a vehicle acts, `states` what its chains read at some moment, and `building` which parts
it gets. All answers are formulas, so they cover every year, subtype and load at once.
"""
