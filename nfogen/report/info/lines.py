"""Pieces of text that the sections of `info` share."""

import textwrap
from collections.abc import Sequence

_WIDTH = 110


def wrapped(title: str, items: Sequence[str]) -> list[str]:
    text = f"{title}: {', '.join(items)}" if items else ""
    return textwrap.wrap(text, _WIDTH, initial_indent=" " * 8, subsequent_indent=" " * 10)
