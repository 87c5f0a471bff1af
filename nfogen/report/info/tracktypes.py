"""The lines of `info` about road types and tram types."""

from collections.abc import Iterator, Sequence

from nfogen.report.facts import Facts
from nfogen.report.info.lines import wrapped
from nfogen.spec.units import speed_text

_LISTS = {
    "flags": "flags",
    "extra_flags": "extra flags",
    "layers": "layers",
    "powered": "its vehicles drive on",
    "alternatives": "stands in for",
    "badges": "badges",
}


def type_lines(types: Sequence[Facts], year: int) -> Iterator[str]:
    for kind in ("road", "tram"):
        yield from (f"{kind.capitalize()} types", "")
        yield from (line for each in types if each["kind"] == kind for line in _type(each, year))


def type_summary(facts: Facts) -> Iterator[str]:
    yield f"{facts['slots_used']} of {facts['slots']} slots are used."
    towns = f"towns build {facts['town_road']}" if facts["town_road"] else "no road type is for towns"
    yield f"In {facts['year']} ({facts['climate']}, {facts['target']}), {towns}."


def _type(each: Facts, year: int) -> Iterator[str]:
    yield f"  {each['label']}  {each['name']}{' (built in)' if each['built_in'] else ''}"
    speed = speed_text(each["speed_limit"]) if each["speed_limit"] else "no speed limit"
    yield f"        {speed}, construction cost {each['construction_cost']}, maintenance cost {each['maintenance_cost']}"
    yield f"        {_availability(each, year)}"
    if each["collision_mode"] != "normal":
        yield f"        collision mode: {each['collision_mode']}"
    for key, title in _LISTS.items():
        yield from wrapped(title, each[key])
    yield ""


def _availability(each: Facts, year: int) -> str:
    if each["available_from"] is None:
        return "never available"
    since = "the start" if each["available_from"] == "0000-01-01" else each["available_from"]
    source = f", with {each['introduced_by']}" if each["introduced_by"] else ""
    note = "; hidden from companies" if "hidden" in each["flags"] else "" if each["available"] else f"; not in {year}"
    return f"available from {since}{source}{note}"
