"""The compiler warns of something that has no rule of its own.

Among these are sprites past the end of what a `replace` or `replacenew` reaches, `alternative_sprites` given twice, a
setting's default outside its limits, an assignment to a setting, and the preprocessor's warnings.

Example:

```nml
replacenew(ONE_WAY_ROAD, "roads.png") { tiles_19() }
```

Fix: follow the message's hint.

```nml
replacenew(ONE_WAY_ROAD, "roads.png") { tiles_18() }
```
"""

from nfogen.diagnostics import Severity

SEVERITY = Severity.WARNING
