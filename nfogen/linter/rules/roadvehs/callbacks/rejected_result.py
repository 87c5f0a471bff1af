"""A vehicle's callback gives a result that the game does not take.

A `length` is 1 to 8. `loading_speed`, `visual_effect` and `tractive_effort_coefficient` end at 255, `every_32_days` at
3 and `refit` at 2. `create_effect` makes up to 3 effects. A text callback gives a string or `CB_RESULT_NO_TEXT`, and
`sound_effect` gives a sound that exists or `CB_RESULT_NO_SOUND`. A `return` among the graphics counts too: it answers
every callback that the vehicle does not handle.

The rule also checks trains, ships and aircraft.

Example:

```nml
switch(FEAT_ROADVEHS, SELF, size, build_year) { 0..1969: return 6; return 12; }
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; } graphics { length: size; } }
```

Fix: return a value in the range. A vehicle longer than 8 needs articulated parts.

```nml
switch(FEAT_ROADVEHS, SELF, size, build_year) { 0..1969: return 6; return 8; }
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; } graphics { length: size; } }
```

In the game: `GetRoadVehLength` in `roadveh_cmd.cpp`, and the other callers of `ErrorUnknownCallbackResult`.
"""

from collections.abc import Iterator

from nfogen.chains.arithmetic import signed
from nfogen.chains.evaluate import RESULT_BITS
from nfogen.diagnostics import Severity
from nfogen.linter.context.consists.results import results_outside
from nfogen.linter.context.consists.uses import HandlerUse
from nfogen.linter.finding import Finding, note_if
from nfogen.loader.features.consists.states import NO_TEXT, TEXT_IN_REGISTER
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.features.soundeffects import FIRST_CUSTOM_SOUND
from nfogen.spec.rows import FULL_LENGTH, Answer, Callback, Results
from nfogen.spec.versions import V15

SEVERITY = Severity.WARNING
_NO_SOUND = range(CONSTANTS["CB_RESULT_NO_SOUND"], RESULT_BITS + 1)
_MORE_EFFECTS = 0x0C  # Without these bits, the number of effects is what it seems.
_INSTEAD_OF_TEXT = {"start_stop": "refuses with a message about rail types", "name": "shows the usual name"}


def concerns(row: Callback) -> bool:
    return row.results is not None or row.answer in (Answer.SOUND, Answer.TEXT)


def check_handler(use: HandlerUse) -> Iterator[Finding]:
    if results := _results(use):
        for case in results_outside(use, results.valid):
            value = signed(FULL_LENGTH - case.result, RESULT_BITS) if use.row.shortening else case.result
            yield Finding(
                f"{use.subject} gives {value}{case.when}, but the game takes {results.words}",
                case.at,
                f"The game {results.otherwise}.",
                use.name,
                related=case.related,
                severity=note_if(use.row.name == "create_effect" and not case.result & _MORE_EFFECTS),
            )


def _results(use: HandlerUse) -> Results | None:
    if use.row.answer is Answer.SOUND:
        sounds = range(FIRST_CUSTOM_SOUND + len(use.grf.sounds))
        return Results((sounds, _NO_SOUND), "a sound or `CB_RESULT_NO_SOUND`", "plays nothing")
    if use.grf.header.format_version < 8:  # The game is lenient with the old formats.
        return None
    if use.row.answer is Answer.TEXT:
        in_register = range(TEXT_IN_REGISTER, TEXT_IN_REGISTER + (use.game.scenario.version >= V15))
        otherwise = _INSTEAD_OF_TEXT.get(use.row.name, "logs that the set is faulty, and shows no text")
        results = use.row.results or Results((range(NO_TEXT + 1),), "a string or `CB_RESULT_NO_TEXT`", otherwise)
        return results._replace(valid=(*results.valid, in_register))
    return use.row.results
