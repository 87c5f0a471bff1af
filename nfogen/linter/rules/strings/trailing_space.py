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

`--fix` removes it, unless other text seems to follow: the string ends in `:` or `,`, or is an argument of something.
An editor offers to remove it, and to keep it as an escape.
"""

import re
from collections.abc import Iterator
from functools import partial

from nfogen.diagnostics import Severity, Source
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.site import Change, Offers, Site
from nfogen.linter.finding import Finding, Span

SEVERITY = Severity.NOTE
_ENDS_IN_SPACE = re.compile(r"[^:\n]*:.*\S([ \t]+)$", re.MULTILINE)
_LEADS_ON = ":,\N{FULLWIDTH COLON}"


def check_file(file: LintedFile) -> Iterator[Finding]:
    for language in file.build.languages.files.values() if file.build else ():
        for word, phrase in language.phrases.items():
            if _ENDS_IN_SPACE.match(language.source.text, phrase.at):
                at, about = Span(language.source, phrase.at), f"`{word}`"
                message = f"the string {about} ends in white space, which the game prints"
                hint = "Remove it, or write `\\20` if it is meant."
                yield Finding(message, at, hint, about, language.source.name, fix=partial(_remove, word))


def _remove(name: str, site: Site) -> Offers:
    line = _ENDS_IN_SPACE.match(site.text, site.at)
    assert line is not None
    start, end = line.span(1)
    may_be_meant = site.text[start - 1] in _LEADS_ON or name in site.file.memo.of(_arguments, site.written.build.source)
    yield site.offer("Remove the white space", Change(start, end, ""), is_certain=not may_be_meant)
    yield site.offer("Keep the white space", Change(start, end, "".join(f"\\{ord(each):02X}" for each in line[1])))


def _arguments(source: Source) -> set[str]:
    """The strings that may go into another, by `string()` or through a register."""
    return set(re.findall(r"[(,|]\s*string\s*\(\s*(\w+)", source.text))
