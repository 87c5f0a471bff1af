"""The real command, as an editor starts it."""

import asyncio
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

from nfogen.diagnostics import Severity
from nfogen.formatter.text import format_text
from nfogen.server import workers
from nfogen.server.model.messages import Checked, CheckJob, Failed

from support.editing import covered, position_at, with_edits

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.xdist_group("server")]
EXAMPLE = Path(__file__).parents[2] / "examples" / "trolleybus"
COMMAND = [sys.executable, "-m", "nfogen", "lsp", "--stdio", "--clientProcessId=1"]
CONFIG = ClientServerConfig(COMMAND, server_env={})
PATIENCE = 120  # Seconds.


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A set, and beside it the server's cache folder."""
    top = tmp_path_factory.mktemp("served")
    CONFIG.server_env |= os.environ | {"NFOGEN_CACHE_DIR": str(top / "cache")}
    return shutil.copytree(EXAMPLE, top / "my sét")


@pytest_lsp.fixture(config=CONFIG, scope="module")
async def started(lsp_client: LanguageClient):
    capabilities = client_capabilities("visual-studio-code")
    capabilities.general.position_encodings = ["utf-8", "utf-16"]
    lsp_client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
    result = await lsp_client.initialize_session(types.InitializeParams(capabilities))
    assert result.capabilities.position_encoding == "utf-16"
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def file(folder, started):
    opened = OpenFile(started, folder / "main.nml")
    yield opened
    started.text_document_did_close(types.DidCloseTextDocumentParams(opened.id))


class OpenFile:
    """The example's source, with CRLF and a character of two UTF-16 units on each line."""

    def __init__(self, client, path):
        self.client = client
        self.text = "".join(f"/*🚌*/{line}\r\n" for line in path.read_text().splitlines())
        self.id = types.TextDocumentIdentifier(path.as_uri())
        self.version = 1
        client.diagnostics.clear()
        client.text_document_did_open(
            types.DidOpenTextDocumentParams(types.TextDocumentItem(self.id.uri, "nml", 1, self.text))
        )

    def at(self, word):
        return {"text_document": self.id, "position": position_at(self.text, self.text.index(word) + len(word) - 1)}

    def type(self, old, new):
        start = self.text.index(old)
        range = types.Range(position_at(self.text, start), position_at(self.text, start + len(old)))
        self.text, self.version = self.text.replace(old, new, 1), self.version + 1
        versioned = types.VersionedTextDocumentIdentifier(self.version, self.id.uri)
        self.client.text_document_did_change(
            types.DidChangeTextDocumentParams(versioned, [types.TextDocumentContentChangePartial(range, new)])
        )

    async def diagnostic(self, marked):
        async with asyncio.timeout(PATIENCE):
            while not (
                found := [
                    each
                    for each in self.client.diagnostics.get(self.id.uri, ())
                    if marked in covered(self.text, each.range)
                ]
            ):
                await self.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        return found[0]


async def test_errors_follow_the_last_of_many_keys(file):
    for typed in ("n", "no", "not", "noth"):
        file.type(f"sort_order: {typed[:-1]}", f"sort_order: {typed}")
        await asyncio.sleep(0.04)  # Long enough for a check to start, which the next key stops.
    error = await file.diagnostic("noth10")
    assert (error.message.split("\n")[0], error.severity) == ("unknown name `noth10`", types.DiagnosticSeverity.Error)


async def test_each_request_is_answered(file):
    client = file.client
    completion = await client.text_document_completion_async(types.CompletionParams(**file.at("bitmask(R")))
    assert "ROADTYPE_FLAG_HIDDEN" in [each.label for each in completion.items]
    hover = await client.text_document_hover_async(types.HoverParams(**file.at("underlay: road_underlay")))
    assert "data:image/png" in hover.contents.value
    (definition,) = await client.text_document_definition_async(types.DefinitionParams(**file.at("(STR_TRAM")))
    assert (definition.uri, definition.range.start.line) == (file.id.uri.replace("main.nml", "lang/english.lng"), 13)
    context = types.ReferenceContext(include_declaration=True)
    uses = await client.text_document_references_async(
        types.ReferenceParams(context=context, **file.at("template west"))
    )
    assert [covered(file.text, each.range) for each in uses] == ["west"] * 3
    edit = await client.text_document_rename_async(types.RenameParams(new_name="left", **file.at("template west")))
    assert with_edits(file.text, edit.changes[file.id.uri]) == file.text.replace("west(", "left(")
    with pytest.raises(JsonRpcException, match="belongs to NML"):
        await client.text_document_prepare_rename_async(types.PrepareRenameParams(**file.at("FEAT_ROADVEHS")))
    outline = await client.text_document_document_symbol_async(types.DocumentSymbolParams(file.id))
    assert [each.name for each in outline[-1].children] == ["property", "graphics"]
    options = types.FormattingOptions(tab_size=3, insert_spaces=False)
    edits = await client.text_document_formatting_async(types.DocumentFormattingParams(file.id, options))
    assert with_edits(file.text, edits) == format_text(file.text) != file.text
    elsewhere = types.TextDocumentIdentifier("untitled:never-opened")
    assert await client.text_document_hover_async(types.HoverParams(elsewhere, types.Position(0, 0))) is None


async def test_saving_lints_and_nothing_is_written(folder, file):
    file.type("date(1930, 1, 1)", "1930")
    file.client.text_document_did_save(types.DidSaveTextDocumentParams(file.id))
    finding = await file.diagnostic("1930")
    params = types.CodeActionParams(file.id, finding.range, types.CodeActionContext([finding]))
    (action,) = await file.client.text_document_code_action_async(params)
    assert "date(1930, 1, 1)" in with_edits(file.text, action.edit.changes[file.id.uri])
    assert os.listdir(folder.parent) == [folder.name]
    assert files_in(folder) == files_in(EXAMPLE)


async def test_a_change_on_disk_is_followed(folder, file):
    await file.client.text_document_document_symbol_async(types.DocumentSymbolParams(file.id))
    image = folder / "gfx" / "vehicles.png"
    saved = image.rename(folder / "saved")
    try:
        event = types.FileEvent(image.as_uri(), types.FileChangeType.Deleted)
        file.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
        assert "no file `gfx/vehicles.png`" in (await file.diagnostic("vehicles.png")).message
    finally:
        saved.rename(image)


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


async def test_a_worker_that_has_ended_is_reported_and_replaced(folder):
    worker, replies = workers.Worker(), []
    process = worker.start()
    job = asyncio.create_task(worker.run(CheckJob(str(folder / "lang/english.lng"), {}), replies.append))
    await asyncio.sleep(0.01)
    process.popen.kill()
    await job
    assert [type(each) for each in replies] == [Failed]
    await worker.run(CheckJob(str(folder / "none.pnml"), {}), replies.append)
    worker.stop()
    assert isinstance(replies[1], Checked)
    assert replies[1].remarks[0].severity is Severity.ERROR


async def test_a_job_past_the_time_limit_is_stopped(folder, monkeypatch):
    monkeypatch.setattr(workers, "MAX_SECONDS", 0)
    worker, replies = workers.Worker(), []
    process = worker.start()
    await worker.run(CheckJob(str(folder / "main.nml"), {}), replies.append)
    assert replies == [Failed("it takes more than the limit of 0 seconds")]
    assert process.popen.wait(PATIENCE) != 0


async def test_no_other_command_loads_the_server():
    code = "import sys, nfogen.cli.lsp, nfogen.cli.compile, nfogen.server.analysis.worker; print(*sys.modules)"
    assert not {"pygls", "lsprotocol"} & set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
