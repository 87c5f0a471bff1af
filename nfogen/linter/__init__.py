"""Finds what compiles but goes wrong in the game.

`run.check` takes the GRFs of one load order and gives the findings. Each rule is a module of `rules`.
"""
