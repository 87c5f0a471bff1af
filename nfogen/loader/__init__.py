"""What the game makes of some GRFs.

`Loader(contents).load(Scenario())` gives a `Game`; `Explorer` gives one for each scenario that matters.
"""
