"""Pieces of text that the sections of `info` share."""

import textwrap
from collections.abc import Sequence

from nfogen.spec.units import UNITS, displayed_speed

_WIDTH = 110


def speed_text(steps: int) -> str:
    return f"{displayed_speed(steps, 2, UNITS['km/h'])} km/h ({displayed_speed(steps, 2, UNITS['mph'])} mph)"


def wrapped(title: str, items: Sequence[str]) -> list[str]:
    text = f"{title}: {', '.join(items)}" if items else ""
    return textwrap.wrap(text, _WIDTH, initial_indent=" " * 8, subsequent_indent=" " * 10)
