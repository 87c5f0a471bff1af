"""Answers the editor's questions. Completion and hover take the index as it is; the others wait for a current one."""

import asyncio
import re
from collections.abc import Callable, Iterable, Sequence

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from nfogen.server import conversions
from nfogen.server.answers import navigation
from nfogen.server.answers.completion import IMAGE_ENDINGS, complete, matching
from nfogen.server.answers.cursor import Cursor
from nfogen.server.answers.hover import hover_by_place, hover_for
from nfogen.server.answers.language_files import complete_in_language, hover_in_language
from nfogen.server.answers.pictures import picture_of
from nfogen.server.answers.suggestions import Icon, Suggestion
from nfogen.server.documents import Document, line_in
from nfogen.server.model.index import Cut, Mention, OutlineEntry, renaming_obstacle
from nfogen.server.model.messages import Edited, Failed, FormatJob, Job, Refused, RenameJob
from nfogen.server.model.positions import Change, Span, units
from nfogen.server.session import Names, Session

MAX_SYMBOLS = 500


class Refusal(JsonRpcException):
    """A request that cannot be met. The editor shows the message."""

    CODE = types.LSPErrorCodes.RequestFailed


class Requests:
    """Each public method answers the request of its name, for an open file."""

    def __init__(self, session: Session, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self.is_markdown = self.shows_pictures = self.nests_symbols = True
        self._session = session
        self._documents = session.documents

    async def completion(self, document: Document, params: types.CompletionParams) -> types.CompletionList:
        index = (await self._session.first_names(document)).index
        line, column = document.place(params.position)
        before = document.lines[line][:column]
        if document.is_language:
            found = complete_in_language(before, document.text, index)
        else:
            found = complete(Cursor(document.path, document.text, document.offset(line, column), index))
        return conversions.completion_list(found, types.Position(line, units(before)), self.is_markdown)

    async def hover(self, document: Document, params: types.HoverParams) -> types.Hover | None:
        names = await self._session.first_names(document)
        line, column = document.place(params.position)
        written, index, pictures = document.lines[line], names.index, self.shows_pictures
        word = next((each for each in re.finditer(r"\w+", written) if each.start() <= column <= each.end()), None)
        start, end = word.span() if word else (column, column)
        if mentions := _mentions(document, params.position, names):
            text = await asyncio.to_thread(hover_for, mentions, index, pictures)
        elif document.is_language:
            text = hover_in_language(written[:start], word[0], index) if word else ""
        elif file := navigation.file_named(written, column, document.path, index):
            start, end, is_image = file.start, file.end, pictures and file.path.lower().endswith(IMAGE_ENDINGS)
            text = await asyncio.to_thread(picture_of, [Cut(file.path, 0, 0, 0, 0)] if is_image else [], [""])
        elif word:
            cursor = Cursor(document.path, document.text, document.offset(line, start), index)
            text = await asyncio.to_thread(hover_by_place, cursor, word[0], pictures)
        else:
            return None
        span = Span(document.path, line, units(written[:start]), line, units(written[:end]))
        return types.Hover(conversions.markup(text, self.is_markdown), conversions.range_of(span)) if text else None

    async def definition(self, document: Document, params: types.DefinitionParams) -> list[types.Location] | None:
        names = await self._session.current_names(document)
        line, column = document.place(params.position)
        if file := navigation.file_named(document.lines[line], column, document.path, names.index):
            return [conversions.location_of(Span(file.path, 0, 0, 0, 0), self._documents)]
        return self._locations(navigation.definitions(_mentions(document, params.position, names), names.index), names)

    async def references(self, document: Document, params: types.ReferenceParams) -> list[types.Location] | None:
        names = await self._session.current_names(document)
        mentions = _mentions(document, params.position, names)
        return self._locations(navigation.references(mentions, names.index, params.context.include_declaration), names)

    async def prepare_rename(self, document: Document, params: types.PrepareRenameParams) -> types.Range | None:
        mentions = _mentions(document, params.position, await self._session.current_names(document))
        if not mentions:
            return None
        if obstacle := renaming_obstacle(mentions):
            raise Refusal(obstacle)
        mention = next(each for each in mentions if each.is_spelled)._replace(line=params.position.line)
        return conversions.range_of(mention.span(document.path))

    async def rename(self, document: Document, params: types.RenameParams) -> types.WorkspaceEdit:
        at, unsaved = params.position, self._documents.snapshot().unsaved
        changes = await self._changes(RenameJob(document.path, unsaved, at.line, at.character, params.new_name))
        return conversions.workspace_edit(changes, self._documents)

    async def formatting(self, document: Document, _: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
        """The editor's own options are ignored, so that `nfogen fmt --check` agrees."""
        if document.is_language:
            return None
        job = FormatJob(document.path, self._documents.snapshot().unsaved, "\n".join(document.lines))
        try:
            return [conversions.text_edit(each, self._documents) for each in await self._changes(job)]
        except Refusal as refusal:
            if refusal.code != Refusal.CODE:
                raise
            self._warn(f"The file was left alone. {refusal.message}")  # As an error, it would stop some saves.
            return None

    async def outline(
        self, document: Document, _: types.DocumentSymbolParams
    ) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
        names = await self._session.current_names(document)
        file = names.index.files.get(document.key)
        entries = self._moved_entries(file.outline if file else (), names)
        if self.nests_symbols:
            return [conversions.document_symbol(each) for each in entries]
        return [self._symbol(each) for entry in entries for each in (entry, *entry.children)]

    def workspace_symbols(self, params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation]:
        indexes = {id(names.index): names for names in map(self._session.names, self._documents)}
        entries = [
            entry
            for names in indexes.values()
            for file in names.index.files.values()
            for entry in self._moved_entries(file.outline, names)
        ]
        found = matching(params.query, (Suggestion(each.name, Icon.Reference) for each in entries))
        wanted = {each.name for each in found.suggestions}
        return [self._symbol(each) for each in entries if each.name in wanted][:MAX_SYMBOLS]

    async def _changes(self, job: Job) -> Sequence[Change]:
        before = self._documents.snapshot()
        reply = await self._session.ask(job)
        if isinstance(reply, Refused | Failed):
            raise Refusal(reply.reason)
        if any(before.unsaved.get(each.key, each.text) != each.text for each in self._documents):
            raise Refusal("The text has changed meanwhile. Try again.", types.LSPErrorCodes.ContentModified)
        assert isinstance(reply, Edited)
        if reply.warning:
            self._warn(reply.warning)
        return reply.changes

    def _locations(self, spans: Iterable[Span], names: Names) -> list[types.Location] | None:
        moved = (self._documents.moved(each, names.snapshot) for each in spans)
        return [conversions.location_of(each, self._documents) for each in moved if each] or None

    def _moved_entries(self, entries: Iterable[OutlineEntry], names: Names) -> list[OutlineEntry]:
        """An index is older than the text even now, if a mistake stops the preprocessor."""
        found = []
        for entry in entries:
            whole, selection = (self._documents.moved(each, names.snapshot) for each in (entry.whole, entry.selection))
            if whole and selection:
                children = tuple(self._moved_entries(entry.children, names))
                found.append(entry._replace(whole=whole, selection=selection, children=children))
        return found

    def _symbol(self, entry: OutlineEntry) -> types.SymbolInformation:
        location = conversions.location_of(entry.selection, self._documents)
        return types.SymbolInformation(location=location, name=entry.name, kind=conversions.symbol_kind(entry))


def _mentions(document: Document, position: types.Position, names: Names) -> list[Mention]:
    file = names.index.files.get(document.key)
    line = line_in(names.snapshot, document, position.line) if position.line < len(document.lines) else None
    return file.mentions_at(line, position.character) if file and line is not None else []
