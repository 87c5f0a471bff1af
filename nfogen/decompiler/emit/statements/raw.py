"""Records that stay as they are, written as annotated NFO."""

from collections.abc import Iterator, Sequence

from nfogen.decompiler.analysis.records import GrfRecord
from nfogen.decompiler.emit.resources.sounds import sound_file
from nfogen.grf.content import Content, Sound
from nfogen.nfo.image_forms import ImageForm
from nfogen.nfo.index import GrfIndex, pseudo_sprites
from nfogen.nfo.sidecar import SheetPosition
from nfogen.nfo.write import CommentedPicture, EntryBody, entry_lines
from nfogen.sheets.pack import SheetPacker
from nfogen.sheets.planes import planes_of
from nfogen.syntax.nfo import format_text

_MAX_EXPLAINED = 100_000  # Entries. Past it, the comments would make the source too long to compile.


class RawWriter:
    """Writes records as the lines of a `raw` block, and collects their sprites and sounds."""

    def __init__(self, contents: Sequence[Content], packer: SheetPacker) -> None:
        self._contents = contents
        self._packer = packer
        self._index: GrfIndex | None = None
        self.sounds: dict[str, bytes] = {}

    def lines(self, records: Sequence[GrfRecord]) -> list[str]:
        return [line for record in records for text in self._entries(record) for line in text.strip("\n").split("\n")]

    def _entries(self, record: GrfRecord) -> Iterator[str]:
        if record.data and record.data != self._contents[record.entry]:  # A part of the record.
            yield f"{record.entry:5} * {len(record.data):<3} {format_text(record.data)}"
            return
        self._index = self._index or GrfIndex(pseudo_sprites(self._contents))
        for entry in range(record.entry, record.end):
            yield from entry_lines(entry, self._body(entry), self._index, len(self._contents) < _MAX_EXPLAINED)

    def _body(self, entry: int) -> EntryBody:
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
            pictures.append(CommentedPicture(ImageForm(image, planes).line(SheetPosition(file, x, y), mask_file)))
        return pictures
