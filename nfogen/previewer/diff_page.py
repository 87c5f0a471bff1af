"""The page of `diff --html`. It runs the preview's scripts once for each release, and shows what they draw."""

from collections.abc import Mapping, Sequence

from nfogen.compare.changes import Difference
from nfogen.previewer.data import PageData
from nfogen.previewer.page import INDEX, VIEWER, asset, html, page_facts
from nfogen.previewer.samples import Json

_NOT_NEEDED = ("tooltip", "navigation")  # They listen to the whole window.


def diff_page_files(
    old: PageData, new: PageData, differences: Sequence[Difference], names: Mapping[str, str], verdict: Sequence[str]
) -> dict[str, bytes]:
    """The page and its pictures, by their paths. `names` go by subject, and `verdict` has the top's sentences."""
    files: dict[str, bytes] = {}
    sides = []
    for side in (old, new):
        facts, pictures = page_facts(side)
        sides.append(facts | {"digests": side.sprites.atlas.digests, "findings": []})
        files |= pictures
    data = {"sides": sides, "subjects": _subjects(differences, names), "verdict": verdict}
    return files | {INDEX: html(data, _script(), asset("diff/page.css"))}


def _subjects(differences: Sequence[Difference], names: Mapping[str, str]) -> list[Json]:
    by_subject: dict[str, list[Json]] = {}
    for each in differences:
        change = {"aspect": each.aspect, "change": each.change, "when": each.when, "judged": each.judged}
        by_subject.setdefault(each.subject, []).append(change | {"breaks": each.breaks_saves or None})
    return [
        {
            "subject": subject,
            "title": f"{subject} ({names[subject]})" if subject in names else subject,
            "changes": changes,
        }
        for subject, changes in by_subject.items()
    ]


def _script() -> str:
    viewer = (asset(f"{name}.js") for name in (*VIEWER, "diff/side") if name not in _NOT_NEEDED)
    own = (asset(f"diff/{name}.js") for name in ("search", "page"))
    return "\n".join((asset("dom.js"), "function viewer(data) {", *viewer, "}", *own))
