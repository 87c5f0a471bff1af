"""The lines of `info` about each GRF."""

from collections.abc import Iterator

from nfogen.diagnostics import Location
from nfogen.report.facts import Facts


def grf_lines(grf: Facts) -> Iterator[str]:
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
