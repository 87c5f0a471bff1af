"""A translation prints other values than the original, or is left out.

A translation whose parameters differ in number or size is ignored, as is a string that the default file lacks, and a
file with a mistake in it. One with another code of the same size, such as `{CURRENCY}` for `{COMMA}`, is used, and
prints the wrong thing.

Example:

```text
# lang/english.lng
STR_STREET :Street with {COMMA} lanes
```

```text
# lang/german.lng
STR_STREET :Mehrspurige Strasse
```

```nml
item(FEAT_ROADTYPES, street) { property { label: "STRT"; name: string(STR_STREET, 4); } }
```

Fix: use the codes of the original.

```text
# lang/german.lng
STR_STREET :Strasse mit {COMMA} Spuren
```
"""

import re
from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.finding import Finding, Span
from nfogen.syntax.lang import Phrase, Placeholder

SEVERITY = Severity.WARNING
COMPILER_SAYS = "is ignored$|##grflangid"
_SHORT_FORMS = re.compile("_(?:LONG|SHORT|TINY)$")


def check_file(file: LintedFile) -> Iterator[Finding]:
    languages = file.build and file.build.languages
    if not languages or not (default := languages.default):
        return
    for language in (each for each in languages.files.values() if each is not default):
        for word, phrase in language.phrases.items():
            original = default.phrases[word]
            ours, theirs = _codes(phrase), _codes(original)
            for position in sorted(ours.keys() & theirs.keys()):
                if _SHORT_FORMS.sub("", ours[position]) != _SHORT_FORMS.sub("", theirs[position]):
                    yield Finding(
                        f"`{word}` has the parameter `{{{ours[position]}}}`, "
                        f"but the original has `{{{theirs[position]}}}`",
                        Span(language.source, phrase.at),
                        "Use the codes of the original. `{1:COMMA}` prints a value out of its turn.",
                        related=((Span(default.source, original.at), "the original"),),
                    )


def _codes(phrase: Phrase) -> dict[int, str]:
    return {part.position: part.name for part in phrase.parts if isinstance(part, Placeholder)}
