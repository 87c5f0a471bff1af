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

An editor offers to remove it from all language files.
"""

from collections.abc import Iterator
from functools import partial

from nfogen.diagnostics import Severity
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.site import Change, Offers, Site
from nfogen.linter.finding import Finding, Span

SEVERITY = Severity.NOTE


def check_file(file: LintedFile) -> Iterator[Finding]:
    default = file.build and file.build.languages.default
    if not file.build or not default:
        return
    for word, phrase in default.phrases.items():
        if word not in file.build.used_strings:
            at, about = Span(default.source, phrase.at), f"`{word}`"
            message, fix = f"the string {about} is never used", partial(_remove, word)
            yield Finding(message, at, "Use it, or remove it.", about, default.source.name, fix=fix)


def _remove(name: str, site: Site) -> Offers:
    changes = []
    for language in dict.fromkeys((site.written.build.languages.default, *site.written.build.languages.files.values())):
        if language and name in language.phrases:
            for phrase in (language.phrases[name], *language.case_phrases.get(name, {}).values()):
                end = language.source.text.find("\n", phrase.at) + 1 or len(language.source.text)
                changes.append(Change(phrase.at, end, "", language.source))
    yield site.offer(f"Remove `{name}` from all languages", *changes)
