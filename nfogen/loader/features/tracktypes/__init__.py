"""Road types and tram types in the game.

`model` loads them, and `availability` says when they arrive. `tiles` follows a layer's chain for one tile, and `reach`
finds where it can end on any.
"""
