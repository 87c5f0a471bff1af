"""Connects the protocol's messages to the session."""

import gc
import logging
from collections.abc import Awaitable, Callable, Generator
from contextlib import suppress
from operator import attrgetter
from typing import Any

from lsprotocol import types
from pygls import uris
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from nfogen import __version__
from nfogen.server.answers.completion import IMAGE_ENDINGS
from nfogen.server.documents import Document
from nfogen.server.findings import FIX_ALL, Findings
from nfogen.server.model.paths import TEXT_ENDINGS, file_key
from nfogen.server.model.streams import take_standard_streams
from nfogen.server.requests import Refusal, Requests
from nfogen.server.session import Session

_WATCHED = (*TEXT_ENDINGS, ".txt", ".json", ".wav", *IMAGE_ENDINGS)
_TRIGGERS = ["(", '"', "/", "#", "{"]
_IN_TERMINALS = ("neovim", "vim", "helix")  # They would show a picture as pages of letters.


class _Protocol(LanguageServerProtocol):
    """Leaves the texts to `Documents`. pygls would end a line at a form feed too, and so misplace later edits."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        for method in (types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DID_CLOSE):
            del self.fm.builtin_features[method]

    @lsp_method(types.INITIALIZE)
    def lsp_initialize(self, params: types.InitializeParams) -> Generator[Any, Any, types.InitializeResult]:
        if params.capabilities.general:
            params.capabilities.general.position_encodings = None  # UTF-16, which every client has.
        return (yield from super().lsp_initialize(params))


class Server:
    def __init__(self) -> None:
        self._lsp = LanguageServer("nfogen", __version__, protocol_cls=_Protocol)
        self._session = Session(self._publish)
        self._documents = self._session.documents
        self._findings = Findings(self._session)
        self._requests = requests = Requests(self._session, self._warn)
        self._was_shut_down = False
        kinds = [types.CodeActionKind.QuickFix, FIX_ALL]
        handlers: list[tuple[str, Callable[[Any], object], object]] = [
            (types.INITIALIZE, self._initialize, None),
            (types.INITIALIZED, self._initialized, None),
            (types.SHUTDOWN, self._shut_down, None),
            (types.TEXT_DOCUMENT_DID_OPEN, self._opened, None),
            (types.TEXT_DOCUMENT_DID_CHANGE, self._changed, None),
            (types.TEXT_DOCUMENT_DID_SAVE, self._saved, None),
            (types.TEXT_DOCUMENT_DID_CLOSE, self._closed, None),
            (types.WORKSPACE_DID_CHANGE_WATCHED_FILES, self._changed_on_disk, None),
            (types.WORKSPACE_SYMBOL, requests.workspace_symbols, None),
            (types.TEXT_DOCUMENT_CODE_ACTION, self._actions, types.CodeActionOptions(kinds)),
        ]
        for method, handler, options in handlers:
            self._serve(method, handler, options)
        self._answer(types.TEXT_DOCUMENT_COMPLETION, requests.completion, types.CompletionOptions(_TRIGGERS))
        self._answer(types.TEXT_DOCUMENT_HOVER, requests.hover)
        self._answer(types.TEXT_DOCUMENT_DEFINITION, requests.definition)
        self._answer(types.TEXT_DOCUMENT_REFERENCES, requests.references)
        self._answer(types.TEXT_DOCUMENT_PREPARE_RENAME, requests.prepare_rename)
        self._answer(types.TEXT_DOCUMENT_RENAME, requests.rename)
        self._answer(types.TEXT_DOCUMENT_FORMATTING, requests.formatting)
        self._answer(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, requests.outline)

    def run(self) -> int:
        """Serve until the editor leaves. Returns the exit code that the protocol asks for."""
        logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_no_refusal)
        gc.freeze()
        gc.set_threshold(100_000)  # An index is many objects without a cycle.
        gc.enable()
        try:
            self._lsp.start_io(*take_standard_streams())
        finally:
            self._session.stop()
        return 0 if self._was_shut_down else 1

    def _serve(self, method: str, handler: Callable[[Any], object], options: object) -> None:
        self._lsp.feature(method, options)(lambda params: handler(params))  # pygls sets attributes on it.

    def _answer(
        self, method: str, answer: Callable[[Document, Any], Awaitable[object]], options: object = None
    ) -> None:
        async def for_open_file(params: Any) -> object:
            document = self._documents.get(params.text_document.uri)
            return await answer(document, params) if document else None

        self._lsp.feature(method, options)(for_open_file)

    def _initialize(self, params: types.InitializeParams) -> None:
        requests, options = self._requests, params.initialization_options
        formats = _capability(params.capabilities, "text_document.hover.content_format")
        client = params.client_info.name.lower() if params.client_info else ""
        wish = options.get("pictures") if isinstance(options, dict) else None
        nesting = "text_document.document_symbol.hierarchical_document_symbol_support"
        requests.is_markdown = not formats or types.MarkupKind.Markdown in formats
        requests.shows_pictures = requests.is_markdown and bool(client not in _IN_TERMINALS if wish is None else wish)
        requests.nests_symbols = bool(_capability(params.capabilities, nesting))
        self._session.start()

    def _initialized(self, _: types.InitializedParams) -> None:
        wanted = "workspace.did_change_watched_files.dynamic_registration"
        if _capability(self._lsp.client_capabilities, wanted):
            pattern = "**/*.{" + ",".join(each[1:] for each in _WATCHED) + "}"
            options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher(pattern)])
            watch = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            self._lsp.client_register_capability(types.RegistrationParams([watch]))

    def _shut_down(self, _: None) -> None:
        self._was_shut_down = True

    def _opened(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        file_key.cache_clear()
        document = self._documents.open(item.uri, item.text, getattr(item.language_id, "value", item.language_id))
        document.version = item.version
        self._session.opened(document)

    def _changed(self, params: types.DidChangeTextDocumentParams) -> None:
        if document := self._documents.get(params.text_document.uri):
            for change in params.content_changes:
                document.replace(getattr(change, "range", None), change.text)
            document.version = params.text_document.version
            self._session.changed(document.key)

    def _saved(self, params: types.DidSaveTextDocumentParams) -> None:
        if document := self._documents.get(params.text_document.uri):
            self._session.changed(document.key, is_saved=True)

    def _closed(self, params: types.DidCloseTextDocumentParams) -> None:
        if document := self._documents.close(params.text_document.uri):
            self._session.closed(document)

    def _changed_on_disk(self, params: types.DidChangeWatchedFilesParams) -> None:
        """A file that no project is known to read may be a new source, or the image that was missing."""
        for change in params.changes:
            if (path := uris.to_fs_path(change.uri)) and not self._documents.at(path):
                may_matter = path.lower().endswith(TEXT_ENDINGS) or self._session.has_errors
                self._session.changed(None if may_matter else file_key(path), is_saved=True)

    def _actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        document = self._documents.get(params.text_document.uri)
        return self._findings.actions(document, params.range, params.context.only) if document else []

    def _warn(self, message: str) -> None:
        self._lsp.window_show_message(types.ShowMessageParams(types.MessageType.Warning, message))

    def _publish(self) -> None:
        for news in self._findings.news():
            self._lsp.text_document_publish_diagnostics(news)


def _capability(capabilities: types.ClientCapabilities, path: str) -> Any:
    with suppress(AttributeError):  # A client leaves out what it lacks.
        return attrgetter(path)(capabilities)


def _is_no_refusal(record: logging.LogRecord) -> bool:
    """A refusal is an answer, so its traceback is kept out of the editor's log."""
    return not (record.exc_info and isinstance(record.exc_info[1], Refusal))
