"""The set offers a setting that changes nothing.

Nothing reads it, or only a parameter or a switch that is never used. A setting with a single value serves as a heading,
and is not reported. If an add-on reads the setting, lint the two together.

Example:

```nml
grf {
    grfid: "ABCD"; name: string(STR_NAME); desc: string(STR_DESC); version: 1; min_compatible_version: 1;
    param { has_limits { type: bool; name: string(STR_LIMITS); } }
}
item(FEAT_ROADTYPES, street) { property { label: "STRT"; speed_limit: 50 km/h; } }
```

Fix: use it, or remove it. Saved games keep their parameters by number, so let the others keep theirs.

```nml
grf {
    grfid: "ABCD"; name: string(STR_NAME); desc: string(STR_DESC); version: 1; min_compatible_version: 1;
    param { has_limits { type: bool; name: string(STR_LIMITS); } }
}
item(FEAT_ROADTYPES, street) { property { label: "STRT"; } if (has_limits) { property { speed_limit: 50 km/h; } } }
```

In the game: `GRFFile::GetParam` in `newgrf.h`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.grf.actions.groups import Switch
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.loaded_game import LoadOrder
from nfogen.linter.finding import Finding
from nfogen.loader.scenarios.inputs import Factor, Input
from nfogen.spec.operations import SwitchVariable

SEVERITY = Severity.WARNING


def check_order(order: LoadOrder) -> Iterator[Finding]:
    dependence, read = order.loader.dependence, 0
    for mask in {*dependence.records.values(), *dependence.fatal}:
        read |= mask
    used = dependence.members(read)
    for file in order.files:
        settings = file.program.header.settings.values()
        unused = [each for each in settings if Input(Factor.SETTING, each.number, file.index) not in used]
        for setting in () if not unused or _reads_any_parameter(file) else unused:
            if len(setting.values) > 1:
                about, at = file.named_setting(setting)
                message = f"the setting {about} changes nothing"
                yield Finding(message, at, "Use it, or remove it.", about, file.index)


def _reads_any_parameter(file: LintedFile) -> bool:
    """Whether a switch computes the number of the parameter that it reads."""
    terms = (term for _, action in file.actions(0x02, Switch) for term in action.terms)
    return any((term.variable, term.argument) == (SwitchVariable.INDIRECT, SwitchVariable.PARAMETER) for term in terms)
