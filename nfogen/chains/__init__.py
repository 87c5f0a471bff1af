"""Action 2 chains: their nodes, how the game follows them, what they can read, and the search through game states.

`binding` makes `nodes` from records. `evaluate` follows a chain in one state. `variables` says which states there are,
and `search` goes through them. Nothing here knows a feature but by its rows.
"""
