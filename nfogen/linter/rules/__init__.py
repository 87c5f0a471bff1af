"""The rules, in folders by subject: a module for each, named after it.

A module's docstring is its manual page, and the tests run the page's examples. It has `SEVERITY`, and any of these:

- `check_file(file)` looks at one file as it stands.
- `check_order(order)` looks at all the files together, without loading them.
- `check_stop(loaded, stop)` looks at why a GRF is disabled. The other checks say nothing about such a GRF.
- `check_game(loaded)` and the other functions that `context/kinds.py` lists look at the game after loading, in each
  scenario.
- `concerns(row)` limits `check_handler` to some callbacks. A large set has thousands of handlers, and most rules are
  for few of them.
- `COMPILER_SAYS` is a pattern for the compiler's messages that belong to the rule. A finding replaces the message at
  its own place.
- `REPLACES_COMPILER = True` makes a finding replace those messages at every place.
- `COMPILER_OVERSTATES = True` makes those messages notes. The compiler sees all branches at once, while the rule knows
  which can run together.

A finding's `fix` is a function that takes a `context.site.Site`, and yields its offers. The page must then have a
paragraph that starts with "`--fix`" for a certain fix, and a sentence that starts with "An editor offers" for a guess.
"""
