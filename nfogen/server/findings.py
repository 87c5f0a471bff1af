"""Shows the remarks of all projects in the editor, and offers their cures."""

from collections.abc import Iterator, Sequence

from lsprotocol import types

from nfogen.diagnostics import Severity
from nfogen.server.conversions import location_of, range_of, workspace_edit
from nfogen.server.documents import Document, Documents, Snapshot
from nfogen.server.model.messages import Cure, Remark
from nfogen.server.model.positions import Change, Span
from nfogen.server.session import Session

FIX_ALL = f"{types.CodeActionKind.SourceFixAll.value}.nfogen"
_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.NOTE: types.DiagnosticSeverity.Information,
}


class Findings:
    """A remark moves with its lines, and goes when one of them changes."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._documents = session.documents
        self._shown: dict[str, tuple[object, list[Remark]]] = {}  # By URI: the stamps of its lines, and its remarks.

    def news(self) -> Iterator[types.PublishDiagnosticsParams]:
        """The files whose diagnostics the editor does not have yet. A text that was checked gets an answer too."""
        by_uri: dict[str, list[Remark]] = {uri: [] for uri in self._shown}
        by_uri |= {each.uri: [] for each in self._documents if self._session.is_checked(each)}
        for remark in self._current():
            by_uri.setdefault(self._documents.uri_of(remark.span.path), []).append(remark)
        for uri, remarks in by_uri.items():
            document = self._documents.get(uri)
            is_open = document is not None and document.uri == uri
            if document and is_open and not self._session.is_checked(document) and uri in self._shown:
                continue  # Its check is under way.
            state = (document.stamps if document and is_open else None, remarks)
            if self._shown.get(uri) != state:
                version = document.version if document and is_open else None
                yield types.PublishDiagnosticsParams(uri, [self._diagnostic(each) for each in remarks], version)
            self._shown[uri] = state
            if not (remarks or is_open):
                del self._shown[uri]

    def actions(self, document: Document, range: types.Range, only: Sequence[str] | None) -> list[types.CodeAction]:
        own = [each for each in self._current() if self._documents.at(each.span.path) is document]
        actions = [
            types.CodeAction(
                cure.title,
                types.CodeActionKind.QuickFix,
                [self._diagnostic(remark)],
                is_preferred=cure.is_certain,
                edit=workspace_edit(cure.changes, self._documents),
            )
            for remark in own
            if remark.span.line <= range.end.line and range.start.line <= remark.span.end_line
            for cure in remark.cures
        ]
        if only and (changes := _without_overlaps([cure for each in own for cure in each.cures if cure.is_certain])):
            edit = workspace_edit(changes, self._documents)
            actions.append(types.CodeAction("Apply all certain fixes", FIX_ALL, edit=edit))
        return [each for each in actions if not only or _is_among(each.kind or "", only)]

    def _current(self) -> list[Remark]:
        """Each remark once, even if several projects share its file. Lint's own words win over the compiler's."""
        moved = (_moved(each, at, self._documents) for remarks, at in self._session.remarks() for each in remarks)
        distinct = list({(each.span, each.message): each for each in moved if each}.values())
        linted = {each.span for each in distinct if each.rule}
        return [each for each in distinct if each.rule or each.severity is Severity.ERROR or each.span not in linted]

    def _diagnostic(self, remark: Remark) -> types.Diagnostic:
        places = [
            types.DiagnosticRelatedInformation(location_of(at, self._documents), text) for at, text in remark.related
        ]
        return types.Diagnostic(
            range_of(remark.span),
            remark.message,
            _SEVERITIES[remark.severity],
            code=remark.rule or None,
            source="nfogen",
            related_information=places or None,
        )


def _is_among(kind: str, wanted: Sequence[str]) -> bool:
    return any(f"{getattr(kind, 'value', kind)}.".startswith(f"{getattr(each, 'value', each)}.") for each in wanted)


def _moved(remark: Remark, since: Snapshot, documents: Documents) -> Remark | None:
    def moved_cure(cure: Cure) -> Cure | None:
        changes = [Change(span, text) for old, text in cure.changes if (span := documents.unchanged(old, since))]
        return cure._replace(changes=tuple(changes)) if len(changes) == len(cure.changes) else None

    if not (span := documents.moved(remark.span, since)):
        return None
    related = tuple((at, text) for old, text in remark.related if (at := documents.moved(old, since)))
    return remark._replace(span=span, related=related, cures=tuple(filter(None, map(moved_cure, remark.cures))))


def _without_overlaps(cures: Sequence[Cure]) -> list[Change]:
    taken: list[Change] = []
    for cure in cures:
        if not any(_touch(new.span, old.span) for new in cure.changes for old in taken):
            taken += cure.changes
    return taken


def _touch(a: Span, b: Span) -> bool:
    return a.path == b.path and (a.line, a.start) <= (b.end_line, b.end) and (b.line, b.start) <= (a.end_line, a.end)
