"""The jobs that the server gives to a worker, and the replies."""

from collections.abc import Mapping
from typing import NamedTuple

from nfogen.diagnostics import Severity
from nfogen.server.model.index import Index
from nfogen.server.model.positions import Change, Span

Unsaved = Mapping[str, str]  # The text of each open file, by `file_key`.


class CheckJob(NamedTuple):
    """Compile the project of a file. The replies are `Checked` and `Indexed`."""

    path: str
    unsaved: Unsaved


class LintJob(NamedTuple):
    """Lint the project of a file. The reply is `Checked`. There is none if the project does not compile."""

    path: str
    unsaved: Unsaved


class RenameJob(NamedTuple):
    """The reply is `Edited` or `Refused`."""

    path: str
    unsaved: Unsaved
    line: int
    column: int
    name: str


class FormatJob(NamedTuple):
    """The reply is `Edited` or `Refused`. Unlike the texts in `unsaved`, `text` has its byte order mark."""

    path: str
    unsaved: Unsaved
    text: str


Job = CheckJob | LintJob | RenameJob | FormatJob


class Cure(NamedTuple):
    """A `Fix`, with places as editors count them."""

    title: str
    changes: tuple[Change, ...]
    is_certain: bool


class Remark(NamedTuple):
    """A `Diagnostic`, with places as editors count them."""

    span: Span
    severity: Severity
    message: str
    rule: str = ""
    related: tuple[tuple[Span, str], ...] = ()
    cures: tuple[Cure, ...] = ()


class Checked(NamedTuple):
    """`project` is the key of the main source, and `files` has that of each file which the result depends on.

    `members` are those of them that need no check of their own.
    """

    project: str
    files: frozenset[str]
    members: frozenset[str]
    remarks: tuple[Remark, ...]


class Indexed(NamedTuple):
    project: str
    names: Index


class Edited(NamedTuple):
    changes: tuple[Change, ...]
    warning: str = ""


class Refused(NamedTuple):
    reason: str


class Failed(NamedTuple):
    """The job ended in a fault of nfogen's own."""

    reason: str


Reply = Checked | Indexed | Edited | Refused | Failed
