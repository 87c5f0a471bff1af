"""How a stored image appears in the text and on a sheet. Decoding and rebuilding must agree on it."""

from typing import NamedTuple

from nfogen.grf.fields import FormatError
from nfogen.grf.images import INDEX, Image
from nfogen.nfo.framing import load_image
from nfogen.nfo.sidecar import SheetPosition
from nfogen.sheets.planes import Planes, planes_of
from nfogen.syntax.nfo_file import FLAGS, FULL_COLOUR, INDEXED, MASK, ZOOMS, PictureLine

_FLAG_BITS = sum(FLAGS.values())
_STAND_IN = Image(INDEX, 0, 1, 1, 0, 0, 1, b""), Planes(1, 1, None, b"\0")


class ImageForm(NamedTuple):
    """An image as the text and a sheet show it. With a `fault`, one transparent pixel stands in for the image."""

    image: Image
    planes: Planes
    fault: str = ""

    def line(self, place: SheetPosition, mask_file: str | None) -> PictureLine:
        image, depth = self.image, INDEXED if self.planes.colour is None else FULL_COLOUR
        mask = PictureLine(0, mask_file, MASK, place.x, place.y) if mask_file else None
        shape = image.width, image.height, image.x, image.y, image.zoom, image.info & _FLAG_BITS
        return PictureLine(0, place.sheet, depth, place.x, place.y, *shape, mask)


def form_of(stored: bytes | None, version: int) -> ImageForm:
    if stored is None:
        return ImageForm(*_STAND_IN, "the sprite has no image in the sprite section")
    try:
        image = load_image(stored, version)
        if image.zoom >= len(ZOOMS):
            raise FormatError(f"there is no zoom level {image.zoom}")
        return ImageForm(image, planes_of(image))
    except FormatError as error:
        return ImageForm(*_STAND_IN, str(error))
