"""Action 2 chains: their nodes, how the game follows them, what they can read, and the search through game states.

`binding` makes `nodes` from records. `evaluate` follows a chain in one state, and `symbolic` in all at once, as
`formulas`. `variables` says which states there are, and `search` looks through them. Nothing here knows a feature but
by its rows.
"""
