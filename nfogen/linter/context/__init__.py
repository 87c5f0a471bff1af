"""What the rules look at.

`linted_file` and `loaded_game` serve every feature. A feature with rules of its own has a module or a folder here,
named like its rows, and a line in `kinds` for each kind of check that it brings.
"""
