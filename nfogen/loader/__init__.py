"""What the game makes of some GRFs.

`Loader(contents).load(Scenario())` gives a `Game`; `Explorer` gives one for each scenario that matters.
In `tiles`, `Reacher` lists where a layer's chain can end, and `select` follows it for one tile.
"""
