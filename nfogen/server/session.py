"""Decides what is checked and linted when, and keeps the latest results of each project."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from nfogen.diagnostics import Severity
from nfogen.server.documents import Document, Documents, Snapshot
from nfogen.server.model.index import Index
from nfogen.server.model.messages import Checked, CheckJob, Failed, Indexed, Job, LintJob, Remark, Reply
from nfogen.server.model.positions import Span
from nfogen.server.workers import Worker

PAUSE = 0.03  # Seconds without a key before a check starts. The next key stops it anyway.


class Remarks(NamedTuple):
    """What one check or lint said, and the texts that it saw."""

    remarks: tuple[Remark, ...] = ()
    snapshot: Snapshot = Snapshot()


@dataclass(frozen=True)
class Names:
    """An index, and the texts that it was made from."""

    index: Index
    snapshot: Snapshot


class _Results:
    def __init__(self) -> None:
        self.files = self.members = frozenset[str]()
        self.checked = self.linted = Remarks()
        self.names = Names(Index(), Snapshot())


class Session:
    """Calls `on_remarks` whenever a check or a lint has ended."""

    def __init__(self, on_remarks: Callable[[], None]) -> None:
        self.documents = Documents()
        self._on_remarks = on_remarks
        self._checker, self._linter = Worker(), Worker()
        self._projects: dict[str, _Results] = {}
        self._owners: dict[str, str] = {}  # The project of each open file.
        # Open files, by key: those to check, those whose index is out of date, and those to lint.
        self._unchecked: dict[str, Document] = {}
        self._unindexed: set[str] = set()
        self._unlinted: dict[str, Document] = {}
        self._out_of_date = asyncio.Event()  # Set when a text changes.
        self._news = asyncio.Event()
        self._tasks: dict[object, asyncio.Task[None]] = {}

    def start(self) -> None:
        self._checker.start()

    def stop(self) -> None:
        self._checker.stop()
        self._linter.stop()

    def changed(self, key: str | None, *, is_saved: bool = False) -> None:
        """Take note that a file has changed, or with None that any may have. A saved one is linted too."""
        for document in self.documents:
            if key in (None, document.key) or key in self._results_of(document).files:
                self._unchecked[document.key] = document
                self._unindexed.add(document.key)
                self._out_of_date.set()
                if is_saved:
                    self._unlinted[document.key] = document
        self._keep_running(self._check_all)

    def opened(self, document: Document) -> None:
        for project, results in self._projects.items():
            if document.key in results.members:
                self._owners.setdefault(document.key, project)
        self._unlinted[document.key] = document
        self.changed(document.key)

    def closed(self, document: Document) -> None:
        for waiting in (self._unchecked, self._unlinted, self._owners):
            waiting.pop(document.key, None)
        self._indexed({document.key})
        self.changed(document.key)  # What was not saved is gone.
        self._tell()

    def names(self, document: Document) -> Names:
        """The latest index of a file's project, which may be older than the text."""
        return self._results_of(document).names

    async def first_names(self, document: Document) -> Names:
        """The same, but a file that was just opened waits for its first one."""
        while document.key in self._unindexed and not self.names(document).index.files:
            await self._news.wait()
        return self.names(document)

    async def current_names(self, document: Document) -> Names:
        while document.key in self._unindexed:
            await self._news.wait()
        return self.names(document)

    async def ask(self, job: Job) -> Reply:
        """Do a job that has one reply."""
        replies: list[Reply] = []
        await self._checker.run(job, replies.append)
        return replies[0]

    def remarks(self) -> Iterator[Remarks]:
        for results in self._projects.values():
            yield from (results.checked, results.linted)

    @property
    def has_errors(self) -> bool:
        checks = (results.checked.remarks for results in self._projects.values())
        return any(each.severity is Severity.ERROR for remarks in checks for each in remarks)

    def is_checked(self, document: Document) -> bool:
        """Whether the remarks are about the text as it is."""
        return self._results_of(document).checked.snapshot.stamps.get(document.key) is document.stamps

    def _results_of(self, document: Document) -> _Results:
        return self._projects.get(self._owners.get(document.key, "")) or _Results()

    def _keep_running(self, work: Callable[[], Coroutine[None, None, None]]) -> None:
        if work not in self._tasks or self._tasks[work].done():
            self._tasks[work] = asyncio.create_task(work())

    async def _check_all(self) -> None:
        while self._unchecked:
            self._out_of_date.clear()
            await asyncio.sleep(PAUSE)
            if self._out_of_date.is_set() or not self._unchecked:
                continue
            document, snapshot = next(iter(self._unchecked.values())), self.documents.snapshot()
            served = {document.key}
            on_reply = partial(self._on_check, document, snapshot, served)
            await self._checker.run(CheckJob(document.path, snapshot.unsaved), on_reply, self._out_of_date)
            if not self._out_of_date.is_set():
                self._unchecked = {key: each for key, each in self._unchecked.items() if key not in served}
                self._indexed(served)
                self._keep_running(self._lint_all)

    def _on_check(self, document: Document, snapshot: Snapshot, served: set[str], reply: Reply) -> None:
        """`served` gets the keys of the open files that need no check of their own after this one."""
        if isinstance(reply, Indexed) and (results := self._projects.get(reply.project)):
            is_better = reply.names.is_whole or not results.names.index.files or not results.names.index.is_whole
            results.names = Names(reply.names, snapshot) if is_better else results.names
            self._indexed(set() if self._out_of_date.is_set() else served)
        elif self._out_of_date.is_set() or self.documents.at(document.path) is not document:
            return
        elif isinstance(reply, Checked):
            self._owners[document.key] = reply.project
            self._owners |= {
                each.key: reply.project
                for each in self.documents
                if each.key in reply.members and each.key not in self._owners
            }
            served.update(key for key, owner in self._owners.items() if owner == reply.project and key in reply.files)
            results = self._projects.setdefault(reply.project, _Results())
            self._check_again(reply.files - results.files - served)  # A fragment may have found its project.
            results.files, results.members = reply.files, reply.members
            results.checked = Remarks(reply.remarks, snapshot)
            self._tell()
        elif isinstance(reply, Failed):
            results = self._projects.setdefault(self._owners.setdefault(document.key, document.key), _Results())
            results.checked = Remarks(_failure(document, "check", reply), snapshot)
            self._tell()

    def _check_again(self, keys: frozenset[str]) -> None:
        self._unchecked |= {each.key: each for each in self.documents if each.key in keys}

    def _indexed(self, keys: set[str]) -> None:
        self._unindexed -= keys
        self._news.set()
        self._news = asyncio.Event()

    async def _lint_all(self) -> None:
        while document := next((each for key, each in self._unlinted.items() if key in self._owners), None):
            owner, snapshot = self._owners[document.key], self.documents.snapshot()
            self._unlinted = {key: each for key, each in self._unlinted.items() if self._owners.get(key) != owner}
            on_reply = partial(self._on_lint, document, self._projects[owner], snapshot)
            await self._linter.run(LintJob(document.path, snapshot.unsaved), on_reply)

    def _on_lint(self, document: Document, results: _Results, snapshot: Snapshot, reply: Reply) -> None:
        if isinstance(reply, Checked):
            results.linted = Remarks(reply.remarks, snapshot)
        elif isinstance(reply, Failed):
            results.linted = Remarks(_failure(document, "lint", reply), snapshot)
        self._tell()

    def _tell(self) -> None:
        self._projects = {key: each for key, each in self._projects.items() if key in self._owners.values()}
        self._on_remarks()


def _failure(document: Document, verb: str, failed: Failed) -> tuple[Remark]:
    message = f"nfogen could not {verb} this set: {failed.reason}"
    return (Remark(Span(document.path, 0, 0, 0, 0), Severity.ERROR, message),)
