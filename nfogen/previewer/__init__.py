"""A web page that draws road types, tram types and their vehicles as the game does.

Python loads the GRFs under each combination of settings that matters, and hands the page the resulting facts, switches
and sprites. The scripts in `assets` follow the switches for each tile and compose it, so any year or zone is at hand.

`sampler` makes the loads, and a collector in `features` gathers the facts of each feature. `data` joins them.
"Adding to the preview" in docs/architecture.md says how a feature joins in.
"""
