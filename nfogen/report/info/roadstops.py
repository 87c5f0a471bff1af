"""The lines of `info` about road stops and waypoints."""

from collections.abc import Iterator, Sequence

from nfogen.report.facts import Facts
from nfogen.report.info.lines import wrapped

_HEADINGS = {"stop": "Road stops", "waypoint": "Road waypoints"}
_ON_ROAD = {"bus": "buses", "truck": "trucks"}
_ON_TRAMWAY = {"bus": "passenger trams", "truck": "freight trams"}


def stop_lines(classes: Sequence[Facts]) -> Iterator[str]:
    for kind, heading in _HEADINGS.items():
        if listed := [each for each in classes if each["kind"] == kind]:
            yield from (heading, "")
            yield from (line for each in listed for line in _class(each))


def _class(stop_class: Facts) -> Iterator[str]:
    name = stop_class["name"] or ("(built in)" if stop_class["built_in"] else "(no name)")
    yield f"  {stop_class['label']}  {name}"
    for each in stop_class["stops"]:
        yield f"  {each['id']:>4}  {each['name'] or '(no name)'}"
        if each["absent"]:
            yield f"        not offered: {each['absent']}"
        else:
            yield from _allowed(each)
        yield from wrapped("badges", each["badges"])
    yield ""


def _allowed(stop: Facts) -> Iterator[str]:
    has_bays = any(view.startswith("bay") for view in stop["views"])
    yield f"        views: {'4 bays and 2 drive-through' if has_bays else '2 drive-through'}"
    ways = [(name, words) for name, words in (("road", _ON_ROAD), ("tram", _ON_TRAMWAY)) if stop[f"{name}_types"]]
    yield from wrapped("vehicles", [words[each] for _, words in ways for each in stop["vehicles"]])
    yield f"        built on: {', '.join(f'any {name} type' for name, _ in ways)}"
