"""How a stored image appears in the text and on a sheet. Decoding and rebuilding must agree on it."""

from typing import NamedTuple

from nfogen.grf.fields import FormatError
from nfogen.grf.images import INDEX, Image
from nfogen.nfo.framing import load_image
from nfogen.nfo.sidecar import Place
from nfogen.sheets.planes import Planes, planes_of
from nfogen.syntax.nfo_file import FLAGS, FULL_COLOUR, INDEXED, MASK, ZOOMS, PictureLine

_FLAG_BITS = sum(FLAGS.values())
_STAND_IN = Image(INDEX, 0, 1, 1, 0, 0, 1, b""), Planes(1, 1, None, b"\0")


class Shown(NamedTuple):
    """With a `fault`, one transparent pixel stands in for the image."""

    image: Image
    planes: Planes
    fault: str = ""

    def line(self, place: Place, mask_file: str | None) -> PictureLine:
        image, depth = self.image, INDEXED if self.planes.colour is None else FULL_COLOUR
        mask = PictureLine(0, mask_file, MASK, *place[1:]) if mask_file else None
        shape = image.width, image.height, image.x, image.y, image.zoom, image.info & _FLAG_BITS
        return PictureLine(0, place[0], depth, *place[1:], *shape, mask)


def show(stored: bytes | None, version: int) -> Shown:
    if stored is None:
        return Shown(*_STAND_IN, "the sprite has no image in the sprite section")
    try:
        image = load_image(stored, version)
        if image.zoom >= len(ZOOMS):
            raise FormatError(f"there is no zoom level {image.zoom}")
        return Shown(image, planes_of(image))
    except FormatError as error:
        return Shown(*_STAND_IN, str(error))
