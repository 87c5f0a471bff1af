"""The changes to a file, as a patch."""

import difflib
import re

from nfogen.files.editing import SavedText
from nfogen.report.text import printable

_LINE = re.compile(r"[^\n]*\n|[^\n]+")


def patch(path: str, old: bytes, new: bytes) -> bytes:
    """A unified diff with the file's own bytes, so that `patch` takes it. UTF-16 is shown as UTF-8."""
    name = printable(path.replace("\\", "/"))
    lines = difflib.unified_diff(_lines(path, old), _lines(path, new), name, name)
    text = "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)
    return text.encode(errors="surrogateescape")


def _lines(path: str, data: bytes) -> list[str]:
    mark = "\ufeff" if data.startswith("\ufeff".encode()) else ""
    return _LINE.findall(mark + SavedText(path, data).text)
