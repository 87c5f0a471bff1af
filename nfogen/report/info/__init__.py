"""What `nfogen info` prints. What it says of a feature is in the module of that name."""

from nfogen.diagnostics.words import counted
from nfogen.report.facts import Facts
from nfogen.report.info.grfs import grf_lines
from nfogen.report.info.roadstops import stop_lines
from nfogen.report.info.roadvehs import vehicle_lines
from nfogen.report.info.tracktypes import type_lines, type_summary
from nfogen.report.text import printable


def render_info(facts: Facts) -> str:
    lines = [line for grf in facts["grfs"] for line in grf_lines(grf)]
    lines += type_lines(facts["types"], facts["year"])
    lines += vehicle_lines(facts["vehicles"])
    lines += stop_lines(facts["stop_classes"])
    lines += type_summary(facts)
    lines += (f"Unknown: the result depends on {name}; its usual value is assumed." for name in facts["unknown"])
    if facts["not_modelled"]:
        counts = {name: f" ({counted(count, 'item')})" for name, count in facts["item_counts"].items()}
        names = (name + counts.get(name, "") for name in facts["not_modelled"])
        lines.append(f"Not modelled, and so not listed here: {', '.join(names)}.")
    return "\n".join(map(printable, lines))
