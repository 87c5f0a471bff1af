"""The lines of `info` about road vehicles."""

from collections.abc import Iterator, Sequence

from nfogen.report.facts import Facts
from nfogen.report.info.lines import wrapped
from nfogen.spec.units import speed_text


def vehicle_lines(vehicles: Sequence[Facts]) -> Iterator[str]:
    removed = [each for each in vehicles if each["original"] and each["absent"] and not each["name"]]
    if vehicles:
        yield from ("Road vehicles", "")
    if removed:
        yield f"  {len(removed)} of the game's own vehicles are changed and not sold."
    for each in vehicles:
        if not each["original"] or each["name"] or not each["absent"]:
            speed = f", {speed_text(each['speed'])}" if each["speed"] else ""
            kind = f"{each['kind']} type {each['type'] or '?'}"
            yield f"  {each['id']:>4}  {each['name'] or '(no name)'}: {kind}{speed}, from {each['introduction_date']}"
            if each["absent"]:
                yield f"        not sold: {each['absent']}"
            else:
                yield from wrapped("drives on", each["drives_on"])
    if vehicles:
        yield ""
