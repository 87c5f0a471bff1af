"""What `nfogen info` prints. It takes the facts as they stand in its JSON."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from nfogen.diagnostics import Location
from nfogen.report.text import printable
from nfogen.spec.units import UNITS, displayed_speed

Facts = Mapping[str, Any]

_WIDTH = 110
_LISTS = (("powered", "its vehicles drive on"), ("alternatives", "stands in for"), ("badges", "badges"))


def as_facts(value: Any) -> Any:
    """Named tuples as dictionaries, all the way down."""
    if isinstance(value, Location):
        return {name: each for name, each in value._asdict().items() if name != "text"}
    if hasattr(value, "_asdict"):
        return {name: as_facts(each) for name, each in value._asdict().items()}
    return [as_facts(each) for each in value] if isinstance(value, tuple) else value


def render_info(facts: Facts) -> str:
    lines = [line for grf in facts["grfs"] for line in _grf(grf)]
    for kind in ("road", "tram"):
        lines += (f"{kind.capitalize()} types", "")
        lines += (line for each in facts["types"] if each["kind"] == kind for line in _type(each, facts["year"]))
    lines += _vehicles(facts["vehicles"])
    lines.append(f"{facts['slots_used']} of {facts['slots']} slots are used.")
    towns = f"towns build {facts['town_road']}" if facts["town_road"] else "no road type is for towns"
    lines.append(f"In {facts['year']} ({facts['climate']}, {facts['target']}), {towns}.")
    lines += (f"Unknown: the result depends on {name}; its usual value is assumed." for name in facts["unknown"])
    return "\n".join(map(printable, lines))


def _grf(grf: Facts) -> Iterator[str]:
    yield f"{grf['name'] or '(no name)'} ({grf['file']})"
    yield f"  GRF ID {grf['grfid']}, version {grf['version']}, {grf['status']}"
    if grf["reason"]:
        yield f"  {Location(**grf['location'])}: {grf['reason']}"
    for message in grf["messages"]:
        yield f"  {message['severity']}: {message['text']}"
    for each in grf["settings"]:
        value = f"{each['value']} ({each['value_name']})" if each["value_name"] else each["value"]
        yield f"  parameter {each['parameter']}, {each['name'] or '(no name)'}: {value}"
    yield ""


def _type(each: Facts, year: int) -> Iterator[str]:
    yield f"  {each['label']}  {each['name']}{' (built in)' if each['built_in'] else ''}"
    speed = _speed(each["speed_limit"]) if each["speed_limit"] else "no speed limit"
    yield f"        {speed}, construction cost {each['construction_cost']}, maintenance cost {each['maintenance_cost']}"
    yield f"        {_availability(each, year)}"
    for key, title in (("flags", "flags"), ("layers", "layers"), *_LISTS):
        yield from _wrapped(title, each[key])
    yield ""


def _availability(each: Facts, year: int) -> str:
    if each["available_from"] is None:
        return "never available"
    since = "the start" if each["available_from"] == "0000-01-01" else each["available_from"]
    bringer = f", with {each['introduced_by']}" if each["introduced_by"] else ""
    note = "; hidden from companies" if "hidden" in each["flags"] else "" if each["available"] else f"; not in {year}"
    return f"available from {since}{bringer}{note}"


def _vehicles(vehicles: Sequence[Facts]) -> Iterator[str]:
    removed = [each for each in vehicles if each["original"] and each["absent"] and not each["name"]]
    if vehicles:
        yield from ("Road vehicles", "")
    if removed:
        yield f"  {len(removed)} of the game's own vehicles are changed and not sold."
    for each in vehicles:
        if not each["original"] or each["name"] or not each["absent"]:
            speed = f", {_speed(each['speed'])}" if each["speed"] else ""
            kind = f"{each['kind']} type {each['type'] or '?'}"
            yield f"  {each['id']:>4}  {each['name'] or '(no name)'}: {kind}{speed}, from {each['introduction_date']}"
            if each["absent"]:
                yield f"        not sold: {each['absent']}"
            else:
                yield from _wrapped("drives on", each["drives_on"])
    if vehicles:
        yield ""


def _speed(steps: int) -> str:
    return f"{displayed_speed(steps, 2, UNITS['km/h'])} km/h ({displayed_speed(steps, 2, UNITS['mph'])} mph)"


def _wrapped(title: str, items: Sequence[str]) -> list[str]:
    text = f"{title}: {', '.join(items)}" if items else ""
    return textwrap.wrap(text, _WIDTH, initial_indent=" " * 8, subsequent_indent=" " * 10)
