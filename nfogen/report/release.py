"""What `nfogen release` prints."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

from nfogen.report.facts import as_facts
from nfogen.report.text import printable

if TYPE_CHECKING:
    from nfogen.api.release import Release

_MAX_NOT_CHECKED = 8


def release_json(release: "Release", path: str | None) -> str:
    """`path` is where the archive was written, or None if it was refused."""
    facts = as_facts(release) | {"archive": path}
    del facts["dependencies"]
    return json.dumps(facts, indent=2)


def release_text(release: "Release", path: str | None, is_forced: bool) -> str:
    if path is None:
        return "Nothing was written." + ("" if is_forced else " `--force` overrules lint and the check of the update.")
    draft = [*release.changelog.split("\n"), "-" * 40] if release.changelog else []
    return "\n".join(map(printable, (*draft, *_written(release, path), *_not_checked(release))))


def _written(release: "Release", path: str) -> Iterator[str]:
    yield f"Wrote {path}"
    width = max(len(each.name) for each in release.files)
    yield from (f"  {each.name:{width}}  from {each.source}" for each in release.files)
    licence = "choose the licence Custom, since the archive has its own" if release.form.license else "choose a licence"
    yield f"Upload it at https://bananas.openttd.org, and {licence}."


def _not_checked(release: "Release") -> Iterator[str]:
    yield "Not checked:"
    yield from (f"  {each}" for each in release.not_checked[:_MAX_NOT_CHECKED])
    if len(release.not_checked) > _MAX_NOT_CHECKED:
        yield f"  and {len(release.not_checked) - _MAX_NOT_CHECKED} more, which `--json` lists"
