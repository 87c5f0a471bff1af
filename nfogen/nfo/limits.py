"""How large a GRF may be for decoding, to NFO or to NML."""

from collections.abc import Sequence
from contextlib import suppress

from nfogen.diagnostics import InputError, Location
from nfogen.grf.container import MAX_ENTRIES, TOO_MANY, Container
from nfogen.grf.fields import FormatError
from nfogen.nfo.framing import StoredEntry, load_image
from nfogen.sheets.pack import MAX_DECODED_PIXELS
from nfogen.sheets.planes import fits_a_sheet
from nfogen.syntax.nfo_file import ZOOMS

MAX_STORED_BYTES = 400 << 20
MAX_RECORD_BYTES = 16 << 20
TOO_MANY_PIXELS = f"the sheets would be over the limit of {MAX_DECODED_PIXELS:,} pixels"


def entry_location(name: str, container: Container, number: int) -> Location:
    return Location(name, sprite=number, offset=container.frames[number].offset if container.frames else 0)


def check_limits(entries: Sequence[StoredEntry], container: Container, name: str) -> None:
    """Refuses a GRF that is too large to decode.

    Many entries may share the same images, and a few bytes may claim a large one.
    """
    parts = records = size = pixels = 0
    for number, entry in enumerate(entries):
        if isinstance(entry, bytes):
            parts, records = parts + 1, records + len(entry)
        else:
            parts, size = parts + max(len(entry), 1), size + sum(map(len, entry))
            pixels += sum(_area(stored, container.version) for stored in entry)
        if parts > MAX_ENTRIES:
            message = TOO_MANY
        elif records > MAX_RECORD_BYTES:
            message = f"the pseudo-sprites are over the limit of {MAX_RECORD_BYTES >> 20} MiB in all"
        elif size > MAX_STORED_BYTES:
            message = f"the images and sounds are over the limit of {MAX_STORED_BYTES >> 20} MiB in all"
        elif pixels > MAX_DECODED_PIXELS:
            message = TOO_MANY_PIXELS
        else:
            continue
        raise InputError.at(entry_location(name, container, number), message)


def _area(stored: bytes, version: int) -> int:
    with suppress(FormatError):
        image = load_image(stored, version)
        if fits_a_sheet(image) and image.zoom < len(ZOOMS):
            return image.width * image.height
    return 0
