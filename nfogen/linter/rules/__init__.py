"""A module for each rule, named after it. Its docstring is its manual page, and the tests run the page's examples.

A module has `SEVERITY`, and any of these:

- `check_file(subject)` looks at one file as it stands.
- `check_game(trial)` looks at the game after loading, once for each scenario.
- `check_layer(use)` looks at one layer of one type, whenever its chain may have changed.
- `check_stop(trial, stop)` looks at why a GRF is disabled. The other checks say nothing about such a GRF.
- `COMPILER_SAYS` is a pattern for the compiler's messages that belong to the rule.
"""
