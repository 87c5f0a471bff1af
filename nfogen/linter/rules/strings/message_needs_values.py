"""The codes in the text of an `error()` do not fit the values that the game passes.

The values are the GRF's file name, the call's text, and its two numbers, in that order. So the first two codes must be
`{STRING}`, and only then can numbers follow. One of the game's own messages is not shown at all without a text.

Example:

```text
# lang/english.lng
STR_TOO_HIGH :The factor is {COMMA}
STR_FACTOR :{STRING}: {STRING} is {COMMA}
```

```nml
error(WARNING, string(STR_TOO_HIGH), "the factor", 7);
```

Fix: print the file name and the text first.

```nml
error(WARNING, string(STR_FACTOR), "the factor", 7);
```

In the game: `GRFLoadError` in `newgrf/newgrf_actb.cpp`, and `ShowNewGRFInfo` in `newgrf_gui.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.grf.actions.texts import Message
from nfogen.grf.places import Place
from nfogen.grf.text import decode_text
from nfogen.linter.context.codes import value_codes
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.finding import Finding
from nfogen.loader.control import message_parameters

SEVERITY = Severity.WARNING
_TEXTS = ("the GRF's file name", "the call's text")
_HINT = "The values are the file name, the text and two numbers: write `{STRING}` twice before any `{COMMA}`."


def check_file(file: LintedFile) -> Iterator[Finding]:
    for entry, action in file.actions(0x0B, Message):
        data, _, _ = action.details.partition(b"\0")
        place = Place(file.index, entry)
        if codes := value_codes(decode_text(data)):
            message = f"the text of this message has `{{{codes[0]}}}`, but the game gives it no value"
            yield Finding(message, place, "Remove the code, or give the value: `string(NAME, value)`.")
        elif action.text is None and len(action.details) < 2:
            yield Finding("the game does not show this message, since it has no text", place, "Add a third argument.")
        elif misfit := next(_misfits(action), None):
            yield Finding(misfit, place, _HINT)


def _misfits(action: Message) -> Iterator[str]:
    numbers = len(message_parameters(action))
    for position, code in enumerate(value_codes(decode_text(action.text or b""))):
        start = f"code {position + 1} of this message is `{{{code}}}`, but"
        if position >= len(_TEXTS) + numbers or (position == 1 and not action.details):
            yield f"{start} the call gives it no value"
        elif position < len(_TEXTS) and code != "STRING":
            yield f"{start} its value is {_TEXTS[position]}"
        elif position >= len(_TEXTS) and code == "STRING":
            yield f"{start} its value is a number"
