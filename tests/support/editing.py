"""An editor that holds the language server's session in its own process, so that a test needs no start of one."""

import asyncio
import re
from pathlib import Path

from lsprotocol import types
from pygls import uris

from nfogen.server.analysis.jobs import Jobs
from nfogen.server.analysis.sprite_cache import MemoryCache
from nfogen.server.findings import Findings
from nfogen.server.requests import Requests
from nfogen.server.session import Session

CURSOR = "¦"
LINE_END = re.compile(r"(\r\n?|\n)")


def position_at(text, offset):
    *lines, last = LINE_END.split(text[:offset])[::2]
    return types.Position(len(lines), len(last.encode("utf-16-le", "surrogatepass")) // 2)


def offset_at(text, position):
    pieces = LINE_END.split(text)
    line = pieces[2 * position.line].encode("utf-16-le", "surrogatepass")
    assert 2 * position.character <= len(line)
    before = line[: 2 * position.character].decode("utf-16-le", "surrogatepass")
    return sum(map(len, pieces[: 2 * position.line])) + len(before)


def covered(text, range):
    return text[offset_at(text, range.start) : offset_at(text, range.end)]


def with_edits(text, edits):
    for edit in sorted(edits, key=lambda each: each.range.start, reverse=True):
        text = text[: offset_at(text, edit.range.start)] + edit.new_text + text[offset_at(text, edit.range.end) :]
    return text


class InlineWorker:
    """Does each job at once. A fault in it fails the test."""

    def __init__(self):
        self._jobs = Jobs(MemoryCache("no-such-folder"))

    async def run(self, job, on_reply, out_of_date=None):
        for reply in self._jobs.replies(job):
            on_reply(reply)


class Editor:
    """Files go by their names in `folder`. A place is some text of the open file, with `CURSOR` in it."""

    def __init__(self, folder, runner):
        self.folder = folder
        self.texts = {}
        self.shown = {}
        self.warnings = []
        self.session = Session(self._publish)
        self.findings = Findings(self.session)
        self.requests = Requests(self.session, self.warnings.append)
        self._run = runner.run

    def uri(self, name):
        return uris.from_fs_path(str(self.folder / name))

    def name_of(self, uri):
        return Path(uris.to_fs_path(uri)).relative_to(self.folder).as_posix()

    def text_of(self, name):
        return self.texts[name] if name in self.texts else (self.folder / name).read_bytes().decode("utf-8-sig")

    def document(self, name):
        return self.session.documents.get(self.uri(name))

    def open(self, name, text=None, lint=False):
        self.texts[name] = self.text_of(name) if text is None else text
        document = self.session.documents.open(self.uri(name), self.texts[name])
        self._settle(self.session.opened if lint else lambda each: self.session.changed(each.key), document)

    def type(self, name, old, new, wait=True):
        """Replace the first `old`. Without `wait`, the session does not hear of it, as if its check were under way."""
        text, document = self.texts[name], self.document(name)
        start = text.index(old)
        document.replace(types.Range(position_at(text, start), position_at(text, start + len(old))), new)
        self.texts[name] = text.replace(old, new, 1)
        if wait:
            self._settle(self.session.changed, document.key)

    def save(self, name):
        (self.folder / name).write_bytes(self.texts[name].encode())
        self._settle(lambda key: self.session.changed(key, is_saved=True), self.document(name).key)

    def close(self, name):
        del self.texts[name]
        self._settle(self.session.closed, self.session.documents.close(self.uri(name)))

    def problems(self, name):
        """The text that each diagnostic marks, and its first line."""
        return [(covered(self.text_of(name), each.range), each.message.split("\n")[0]) for each in self.shown[name]]

    def position(self, name, place):
        text = self.texts[name]
        return position_at(text, text.index(place.replace(CURSOR, "")) + place.index(CURSOR))

    def ask(self, request, name, place, **fields):
        position = place if isinstance(place, types.Position) else self.position(name, place)
        params = type("Params", (), {"position": position, **fields})
        return self._run(getattr(self.requests, request)(self.document(name), params))

    def hover(self, name, place):
        found = self.ask("hover", name, place)
        return found and found.contents.value

    def definitions(self, name, place):
        return self._lines(self.ask("definition", name, place))

    def references(self, name, place, with_definitions=True):
        return self._lines(self.ask("references", name, place, context=types.ReferenceContext(with_definitions)))

    def renamed(self, name, place, new):
        """The new text of each file that changes."""
        return self.edited(self.ask("rename", name, place, new_name=new))

    def formatted(self, name):
        edits = self.ask("formatting", name, types.Position(0, 0))
        return None if edits is None else with_edits(self.texts[name], edits)

    def edited(self, edit):
        changes = {self.name_of(uri): edits for uri, edits in edit.changes.items()}
        return {name: with_edits(self.text_of(name), edits) for name, edits in changes.items()}

    def _lines(self, locations):
        """Each place as `file:line:text`, in order."""
        named = [(self.name_of(each.uri), each.range) for each in locations or ()]
        return sorted(f"{name}:{at.start.line + 1}:{self._marked(name, at)}" for name, at in named)

    def _marked(self, name, range):
        return covered(self.text_of(name), range) if range.start != range.end else ""

    def _publish(self):
        self.shown |= {self.name_of(each.uri): each.diagnostics for each in self.findings.news()}

    def _settle(self, tell, about):
        async def until_idle():
            tell(about)
            while others := asyncio.all_tasks() - {asyncio.current_task()}:
                await asyncio.gather(*others)

        self._run(until_idle())
