"""Finding the scenarios in which two GRFs may differ, from what they compute.

`effects` sorts each side's symbolic trace by what it changes. `leads` says where the sides' effects can differ.
`search` turns the leads into scenarios, in which the loaded games are then compared.
"""
