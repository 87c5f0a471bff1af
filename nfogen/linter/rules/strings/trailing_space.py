"""A string ends in a space or tab that is hard to see.

All that follows the colon is text, as in nmlc, so the space goes into the GRF. It shows where the game centres the
string or puts other text after it.

Example:

```text
# lang/english.lng
STR_GRAVEL :Gravel road\x20
```

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; name: string(STR_GRAVEL); } }
```

Fix: remove it. If it is meant, write `\\20`.

```text
# lang/english.lng
STR_GRAVEL :Gravel road
```
"""

import re
from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.finding import Finding, Span

SEVERITY = Severity.NOTE
_ENDS_IN_SPACE = re.compile(r"[^:\n]*:.*\S[ \t]+$", re.MULTILINE)


def check_file(file: LintedFile) -> Iterator[Finding]:
    for language in file.build.languages.files.values() if file.build else ():
        for word, phrase in language.phrases.items():
            if _ENDS_IN_SPACE.match(language.source.text, phrase.at):
                at, about = Span(language.source, phrase.at), f"`{word}`"
                message = f"the string {about} ends in white space, which the game prints"
                yield Finding(message, at, "Remove it, or write `\\20` if it is meant.", about, language.source.name)
