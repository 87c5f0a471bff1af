"""Loading one GRF for all scenarios at once, with formulas for numbers.

`run.trace` gives each record that may act, with the condition under which it does. It mirrors `stages.py` and
`control.py`, and a test holds the two to the same results.
"""
