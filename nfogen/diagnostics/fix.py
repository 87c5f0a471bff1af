"""Changes to a user's files that cure a finding."""

from typing import NamedTuple


class Edit(NamedTuple):
    """Puts `new` in place of `old`. Lines and columns count from 1, and the end is just past `old`.

    `file` is the path that was read. Columns count characters, and a line end in either text is a line feed.
    """

    file: str
    line: int
    column: int
    end_line: int
    end_column: int
    old: str
    new: str


class Fix(NamedTuple):
    """Edits that belong together. A fix that is not certain guesses what was meant, so only an editor offers it."""

    title: str
    edits: tuple[Edit, ...]
    is_certain: bool = False
