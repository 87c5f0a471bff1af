"""Records that stay as they are, written as NFO with the dump's comments."""

from collections.abc import Iterator, Sequence

from nfogen.decompiler.analysis.records import Unit
from nfogen.decompiler.sounds import sound_file
from nfogen.grf.content import Content, Sound
from nfogen.nfo.image_forms import Shown
from nfogen.nfo.index import Survey
from nfogen.nfo.write import Body, Drawn, entry_lines
from nfogen.sheets.pack import SheetPacker
from nfogen.sheets.planes import planes_of
from nfogen.syntax.nfo import format_text

_MAX_EXPLAINED = 100_000  # Entries. Past it, the comments would make the source too long to compile.


class RawWriter:
    def __init__(self, contents: Sequence[Content], packer: SheetPacker) -> None:
        self._contents = contents
        self._packer = packer
        self._survey: Survey | None = None
        self.sounds: dict[str, bytes] = {}

    def lines(self, units: Sequence[Unit]) -> list[str]:
        return [line for unit in units for text in self._entries(unit) for line in text.strip("\n").split("\n")]

    def _entries(self, unit: Unit) -> Iterator[str]:
        if unit.data and unit.data != self._contents[unit.entry]:  # A part of the record.
            yield f"{unit.entry:5} * {len(unit.data):<3} {format_text(unit.data)}"
            return
        self._survey = self._survey or Survey([each if isinstance(each, bytes) else None for each in self._contents])
        for entry in range(unit.entry, unit.end):
            yield from entry_lines(entry, self._body(entry), self._survey, len(self._contents) < _MAX_EXPLAINED)

    def _body(self, entry: int) -> Body:
        content = self._contents[entry]
        if isinstance(content, bytes):
            return content
        if isinstance(content, Sound):
            file = sound_file(content, len(self.sounds) + 1)
            self.sounds[file] = content.data
            return file
        pictures = []
        for image in content.images:
            planes = planes_of(image)
            file, mask_file, x, y = self._packer.add(planes)
            pictures.append(Drawn(Shown(image, planes).line((file, x, y), mask_file)))
        return pictures
