"""`--watch`: running a build again whenever something that it read, or looked for, has changed."""

import gc
import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import click

from nfogen.cli.console import show
from nfogen.diagnostics import InputError
from nfogen.files.reader import MAX_BINARY_BYTES, Reader

Adapter = Callable[[Reader], Reader]

_POLL_SECONDS = 0.025
_REST_PER_LOOK = 20  # A set with very many files is looked at less often, so that a waiting watch takes little time.

watch_option = click.option("--watch", is_flag=True, help="Build again whenever a file of the set is saved.")


class Outdated(Exception):
    """A file has changed while a build was running, so the rest of it would be in vain."""


class FileQueries:
    """What a build asked of the file system, with the answers that it got."""

    def __init__(self) -> None:
        self._questions: dict[object, Callable[[], object]] = {}
        self._answers: dict[object, object] = {}
        self._next_look = 0.0

    def reader(self, like: Reader) -> Reader:
        return _RecordingReader(like.folders, self)

    def note(self, key: object, question: Callable[[], object]) -> None:
        """Remember a question and its answer. Call it before the read, so that a save during a build is not missed."""
        if key not in self._questions:
            self._questions[key], self._answers[key] = question, _answer(question)

    def refresh(self) -> bool:
        """Ask again, and tell whether any answer has changed."""
        earlier, self._answers = self._answers, {key: _answer(each) for key, each in self._questions.items()}
        return earlier != self._answers

    def has_changed(self) -> bool:
        """As `refresh`, but it looks only now and then. So it may be called often."""
        if time.monotonic() < self._next_look:
            return False
        start = time.process_time()
        is_changed = self.refresh()
        self._next_look = time.monotonic() + _REST_PER_LOOK * (time.process_time() - start)
        return is_changed

    def check(self) -> None:
        if self.has_changed():
            raise Outdated


def _answer(question: Callable[[], object]) -> object:
    try:
        return question()
    except OSError as error:
        return error.errno


def _state(path: str) -> object:
    status = os.stat(path)
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


class _RecordingReader(Reader):
    """Notes all that it is asked. A reader remembers folder listings, so each question is repeated to a new one."""

    def __init__(self, folders: tuple[str, ...], queries: FileQueries) -> None:
        super().__init__(folders)
        self._queries = queries

    def find(self, name: str) -> str:
        self._queries.note((self.folders, name), lambda: Reader(self.folders).find(name))
        return super().find(name)

    def suggest(self, name: str) -> str:
        return Reader(self.folders).suggest(name)  # A hint is no reason to watch a whole folder.

    def names_in(self, folder: str) -> list[str]:
        self._queries.note(("names", folder), lambda: Reader().names_in(folder))
        return super().names_in(folder)

    def read_bytes(self, path: str, limit: int = MAX_BINARY_BYTES) -> bytes:
        self._queries.note(path, partial(_state, path))
        return super().read_bytes(path, limit)


def watch(build: Callable[[FileQueries], None], quiet: bool = False) -> None:
    """Build after each change, until Ctrl+C.

    `build` reads through `FileQueries.reader`, and may raise `InputError`. A long one may `check` for changes.
    """
    with suppress(KeyboardInterrupt):
        while True:
            queries = FileQueries()
            outcome = _outcome(build, queries)
            if outcome and not quiet:
                click.echo(f"{outcome} at {time.strftime('%H:%M:%S')}. Watching for changes; Ctrl+C stops.", err=True)
            gc.collect()  # The command line runs with automatic collection off.
            if outcome:
                _wait_for_change(queries)
            time.sleep(_POLL_SECONDS)
            while queries.refresh():  # An editor may save in several steps.
                time.sleep(_POLL_SECONDS)


def _outcome(build: Callable[[FileQueries], None], queries: FileQueries) -> str | None:
    """None if a save has cut the build short."""
    try:
        build(queries)
    except InputError as error:
        show(error.diagnostics)
        return "Failed"
    except Outdated:
        return None
    return "Built"


def _wait_for_change(queries: FileQueries) -> None:
    while not queries.has_changed():
        time.sleep(_POLL_SECONDS)
