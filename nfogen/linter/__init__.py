"""Finds what compiles but goes wrong in the game.

`run.check` takes the GRFs of one load order and gives the findings. `engine` runs the `rules`, and each rule looks at
something from `context`. Only those last two know any feature.
"""
