"""A source does not compile, or a file cannot be read.

These are the errors of `nfogen compile`. Without a GRF there is nothing for the other rules to look at, so this rule
cannot be ignored or re-graded.

Example:

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; construction_cost: -1; } }
```

Fix: follow the message's hint.

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; construction_cost: 4; } }
```

An editor offers the name that is closest to an unknown one.
"""

from nfogen.diagnostics import Severity

SEVERITY = Severity.ERROR
