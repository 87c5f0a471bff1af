"""From a GRF's bytes to NFO text, sheets, sounds and the side file."""

import re

from construct import ConstructError

from nfogen.diagnostics import Diagnostic, InputError, Location, Severity
from nfogen.files.reader import MAX_TEXT_BYTES
from nfogen.grf.actions.graphics import Sounds
from nfogen.grf.container import TOO_MANY, UNKNOWN_COMPRESSION, Container, read_container
from nfogen.grf.content import SOUND, SOUND_INFO, Sound
from nfogen.nfo.decoded import Decoded, DecodedReader
from nfogen.nfo.framing import StoredEntry, split
from nfogen.nfo.image_forms import form_of
from nfogen.nfo.index import GrfIndex, declared_palette, pseudo_sprites
from nfogen.nfo.limits import TOO_MANY_PIXELS, check_limits, entry_location
from nfogen.nfo.load_errors import load_errors
from nfogen.nfo.sidecar import SUFFIX, SheetPosition, Sidecar, write_sidecar
from nfogen.nfo.write import CommentedPicture, EntryBody, annotated
from nfogen.sheets.model import SheetOptions
from nfogen.sheets.pack import SheetPacker, TooManyPixels

MAIN = "main.nfo"
SIDECAR = "main" + SUFFIX
_MAX_WARNINGS = 20
_INTRODUCTION = (
    f"// Decoded by nfogen. Rebuild it with `nfogen compile {MAIN}`; with {SIDECAR}, the bytes are the same."
)
_SAFE_NAME = re.compile(rb"(?i)(?!(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|\Z))\w[\w ()+,.-]{0,100}(?<![ .])")


def decode_nfo(data: bytes, name: str, verify: bool) -> Decoded:
    """Decodes a GRF to NFO and its files.

    `name` is the GRF's, for messages. Raises `InputError` if nothing can be read, or past a limit.
    """
    container = read_container(data)
    found = _damage(container, name)
    entries, framing = split(container)
    check_limits(entries, container, name)
    grf = GrfIndex(pseudo_sprites(entries))
    with SheetPacker("sprites", declared_palette(grf.records)) as packer:
        unpacker = _Unpacker(grf, container.version, packer)
        try:
            bodies = [unpacker.body(number, entry) for number, entry in enumerate(entries)]
            text = annotated(bodies, grf, _INTRODUCTION).encode()
            sheets = packer.finish()
        except TooManyPixels:
            raise InputError.at(Location(name), TOO_MANY_PIXELS) from None
    sidecar = write_sidecar(Sidecar(framing, unpacker.images, unpacker.sound_names))
    if len(text) > MAX_TEXT_BYTES:
        raise InputError.at(Location(name), f"the text would be over the limit of {MAX_TEXT_BYTES >> 20} MiB")
    files = {MAIN: text, SIDECAR: sidecar, **sheets, **unpacker.sounds}
    found = found or _warnings([*load_errors(grf), *unpacker.faults], container, name)
    report = [f"Decoded {len(entries):,} sprites."]
    if verify and (failure := _verify(files, data, name)):
        found.append(failure)
    elif verify:
        report.append("Verified: the files rebuild the GRF byte for byte.")
    return Decoded(files, tuple(report), tuple(found))


def _damage(container: Container, name: str) -> list[Diagnostic]:
    if container.damage is None:
        return []
    message = container.damage.message
    place = Location(name, sprite=container.damage.sprite, offset=container.damage.offset)
    if message == UNKNOWN_COMPRESSION:  # The framing is whole.
        return [Diagnostic(Severity.WARNING, f"{message}, so the game will not load the file", place)]
    if not container.frames or message == TOO_MANY:
        raise InputError.at(place, message)
    hint = f"What could be read is saved. Delete {SIDECAR} to build a GRF from that alone."
    return [Diagnostic(Severity.ERROR, message, place, hint)]


class _Unpacker:
    """Moves images to sheets and sounds to files, and notes what the side file must keep."""

    def __init__(self, grf: GrfIndex, version: int, packer: SheetPacker) -> None:
        self._grf = grf
        self._version = version
        self._packer = packer
        self._taken: set[str] = set()
        self.images: dict[SheetPosition, bytes | None] = {}
        self.sounds: dict[str, bytes] = {}
        self.sound_names: dict[str, bytes] = {}
        self.faults: list[tuple[int, str]] = []

    def body(self, number: int, entry: StoredEntry) -> EntryBody:
        if sound := self._sound(number, entry):
            return self._save(number, sound)
        if isinstance(entry, bytes):
            return entry
        return [self._draw(number, stored) for stored in entry] or [self._draw(number, None)]

    def _sound(self, number: int, entry: StoredEntry) -> Sound | None:
        data = b""
        if self._version == 1 and isinstance(entry, bytes) and isinstance(self._grf.announcer(number), Sounds):
            data = entry
        elif self._version == 2 and isinstance(entry, list) and len(entry) == 1 and entry[0][:1] == SOUND_INFO:
            data = entry[0][1:]
        try:
            return SOUND.parse(data) if data else None
        except ConstructError:
            return None

    def _save(self, number: int, sound: Sound) -> str:
        """Saves a sound, and gives its path. A name from the GRF is used only if it is harmless on every system."""
        safe = _SAFE_NAME.fullmatch(sound.name)
        name = sound.name.decode() if safe else "sound.wav"
        file = f"sounds-{number}/{name}" if name.lower() in self._taken else f"sounds/{name}"
        self._taken.add(name.lower())
        self.sounds[file] = sound.data
        if not safe:
            self.sound_names[file] = sound.name
        return file

    def _draw(self, number: int, stored: bytes | None) -> CommentedPicture:
        form = form_of(stored, self._version)
        file, mask_file, x, y = self._packer.add(form.planes)
        position = SheetPosition(file, x, y)
        self.images[position] = stored
        if form.fault:
            self.faults.append((number, form.fault))
        return CommentedPicture(form.line(position, mask_file), form.fault and f"a blank stands in: {form.fault}")


def _warnings(faults: list[tuple[int, str]], container: Container, name: str) -> list[Diagnostic]:
    faults.sort(key=lambda fault: fault[0])
    found = [
        Diagnostic(Severity.WARNING, message, entry_location(name, container, number))
        for number, message in faults[:_MAX_WARNINGS]
    ]
    if len(faults) > _MAX_WARNINGS:
        found.append(Diagnostic(Severity.NOTE, f"{len(faults) - _MAX_WARNINGS:,} more warnings are left out"))
    return found


def _verify(files: dict[str, bytes], data: bytes, name: str) -> Diagnostic | None:
    from nfogen.nfo.read import read_nfo

    try:
        if read_nfo(MAIN, DecodedReader(files), SheetOptions()).data == data:
            return None
        reason = "they give other bytes"
    except InputError as error:
        reason = str(error).partition("\n")[0]
    return Diagnostic(Severity.ERROR, f"the decoded files do not rebuild the GRF: {reason}", Location(name))
