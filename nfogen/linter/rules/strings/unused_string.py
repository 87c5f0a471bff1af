"""A string of the default language file is never used.

It does no harm, but translators work on it for nothing. If several sets share the file, ignore the rule.

Example:

```text
# lang/english.lng
STR_GRAVEL :Gravel road
```

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } }
```

Fix: use it, or remove it.

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; name: string(STR_GRAVEL); } }
```
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.finding import Finding, Span

SEVERITY = Severity.NOTE


def check_file(file: LintedFile) -> Iterator[Finding]:
    default = file.build and file.build.languages.default
    if not file.build or not default:
        return
    for word, phrase in default.phrases.items():
        if word not in file.build.used_strings:
            at, about = Span(default.source, phrase.at), f"`{word}`"
            yield Finding(f"the string {about} is never used", at, "Use it, or remove it.", about, default.source.name)
