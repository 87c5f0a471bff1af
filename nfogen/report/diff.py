"""What `nfogen diff` prints. It takes the facts as they stand in its JSON."""

from collections.abc import Iterator

from nfogen.diagnostics import Location
from nfogen.diagnostics.words import counted
from nfogen.report.facts import Facts
from nfogen.report.text import printable


def render_diff(facts: Facts) -> str:
    by_subject: dict[str, list[str]] = {}
    for change in facts["changes"]:
        by_subject.setdefault(change["subject"], []).extend(_change(change))
    lines = [line for subject, own in by_subject.items() for line in (subject, *own, "")]
    return "\n".join(map(printable, (*lines, _verdict(facts), *_saved_games(facts), _coverage(facts))))


def render_summary(facts: Facts) -> str:
    return "\n".join(map(printable, facts["summary"].rstrip("\n").split("\n")))


def _change(change: Facts) -> Iterator[str]:
    yield f"  {change['aspect']}: {change['change']}" if change["aspect"] else f"  {change['change']}"
    if change["when"]:
        yield f"    when {' and '.join(change['when'])}"
    if change["breaks_saves"]:
        yield f"    breaks saved games: {change['breaks_saves']}"
    if not change["judged"]:
        yield "    nfogen cannot judge this"
    if place := change["new"] or change["old"]:
        yield f"    at {Location(**place)}"


def _keeps_out(change: Facts) -> bool:
    """Whether the change keeps the new release out of saved games, which is how an author deals with a break."""
    return change["aspect"] == "min_compatible_version" and bool(change["breaks_saves"])


def _saved_games(facts: Facts) -> Iterator[str]:
    if facts["saved_games"] == "kept-out":
        yield "Saved games stay on the old release, since `min_compatible_version` is now above its version."
    elif facts["saved_games"] == "unknown" and facts["verdict"] == "different":
        yield "Whether they break saved games was not fully checked."


def _verdict(facts: Facts) -> str:
    judged = [change for change in facts["changes"] if change["judged"]]
    breaking = sum(bool(change["breaks_saves"]) and not _keeps_out(change) for change in judged)
    text = counted(len(judged), "difference")
    text += f", of which {breaking} {'breaks' if breaking == 1 else 'break'} saved games" if breaking else ""
    if facts["verdict"] == "unknown":
        return f"The sets differ in records that nfogen cannot judge. Apart from those: {text}."
    if judged:
        return f"{text}."
    return "No difference was found." if facts["sampled"] else "The sets behave the same."


def _coverage(facts: Facts) -> str:
    count = facts["scenarios"]
    if not count:
        return "Their records and pixels are equal."
    tried = f"Compared in {counted(count, 'scenario')}"
    if facts["sampled"]:
        return f"{tried}. Sampled, not covered: {', '.join(facts['sampled'])}."
    return f"{tried}. Nothing was sampled."
