"""A comment that is meant for lint names no rule, or cannot be read.

Such a comment does nothing, so the finding that it should ignore or re-grade stays as it is.

Example:

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; speed_limit: 20; } } // nfogen: ignore[speed-without-units]
```

Fix: write the rule's name as `nfogen explain` lists it, in square brackets.

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; speed_limit: 20; } } // nfogen: ignore[speed-without-unit]
```

An editor offers the rule whose name is closest.
"""

from nfogen.diagnostics import Severity

SEVERITY = Severity.WARNING
