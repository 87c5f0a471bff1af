"""Preprocessing for editors: the expanded text, and where exactly each part of it was written."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from nfogen.diagnostics import InputError, SourceError
from nfogen.files.reader import Reader
from nfogen.syntax.preprocess.directives import Preprocessor
from nfogen.syntax.preprocess.output import ExpandedSource, ExpandedText, MacroCall
from nfogen.syntax.preprocess.places import COMMAND_LINE, File, Places


class Written(NamedTuple):
    """An offset in the text of a file."""

    path: str
    offset: int


class WrittenCall(NamedTuple):
    """A macro's call in a file. `definition` is None for a macro that no file defines."""

    name: str
    at: Written
    end: int
    definition: Written | None
    expansion: str


class Trace:
    """The way from a source's text back to its files. This one is for a text that is its own file."""

    def __init__(self, path: str, text: str, *, is_whole: bool = True) -> None:
        self.text = text
        self.files = {path: text}
        self.is_whole = is_whole  # False if a mistake stopped the preprocessor.
        self.inclusions: list[tuple[str, int]] = []  # Each included file, and the offset at which its text starts.
        self._path = path

    def written(self, offset: int) -> Written:
        """Where a character was written: in plain text, in a macro's body or in an argument."""
        return Written(self._path, offset)

    def call_around(self, offset: int) -> WrittenCall | None:
        """The outermost call that a character came from."""
        return None

    def calls(self) -> Iterator[WrittenCall]:
        return iter(())


class _ExpandedTrace(Trace, ExpandedSource):
    def __init__(self, path: str, output: ExpandedText, places: Places, entered: list[tuple[str, int]]) -> None:
        ExpandedSource.__init__(self, path, output, places)
        Trace.__init__(self, path, self.text)
        self.files = {each.name: each.text for each in places.written_files() if each.name != COMMAND_LINE}
        self.inclusions = [(name, self._starts[piece]) for name, piece in entered if piece < len(self._starts)]
        self._calls = {
            index: self._written_call(index, origin, output.pieces[index])
            for index, origin in enumerate(output.origins)
            if isinstance(origin, MacroCall)
        }

    def written(self, offset: int) -> Written:
        return Written(*self._places.as_written(self._position(offset)))

    def call_around(self, offset: int) -> WrittenCall | None:
        return self._calls.get(self._piece_at(offset))

    def calls(self) -> Iterator[WrittenCall]:
        return iter(self._calls.values())

    def _written_call(self, index: int, call: MacroCall, expansion: str) -> WrittenCall:
        at, definition = (Written(*self._places.as_written(each)) for each in (call.at, call.macro.at))
        after = self._origins[index + 1] if index + 1 < len(self._origins) else None
        end = self._places.as_written(after - 1)[1] + 1 if isinstance(after, int) else at.offset
        is_in_file = call.macro.at > 0 and definition.path != COMMAND_LINE
        return WrittenCall(call.macro.name, at, end, definition if is_in_file else None, expansion)


class _Tracer(Preprocessor):
    def __init__(self, reader: Reader, include_folders: Sequence[str]) -> None:
        super().__init__(reader, include_folders)
        self._entered: list[tuple[str, int]] = []

    def trace(self, path: str, text: str, defines: Mapping[str, str]) -> Trace:
        is_whole = True
        try:
            for head, body in defines.items():
                self.predefine(head, body)
            self.run(path, text)
        except (SourceError, InputError):
            is_whole = False
        if not self._output.pieces:
            return Trace(path, text, is_whole=is_whole)
        traced = _ExpandedTrace(path, self._output, self._places, self._entered)
        traced.is_whole = is_whole
        return traced

    def _enter(self, file: File, included_at: int | None) -> None:
        super()._enter(file, included_at)
        if included_at is not None:
            self._entered.append((file.path, len(self._output.pieces)))


def trace(path: str, text: str, reader: Reader, defines: Mapping[str, str], include_folders: Sequence[str]) -> Trace:
    """Expand a text as `preprocess` does. After a mistake, the result has what came before it."""
    return _Tracer(reader, include_folders).trace(path, text, defines)
