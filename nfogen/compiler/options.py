"""What a build can be asked to do differently."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nfogen.sheets.model import SheetOptions
from nfogen.spec.targets import DEFAULT_TARGET


class Options(NamedTuple):
    target: str = DEFAULT_TARGET
    exact_units: bool = False
    lang_dir: str = "lang"
    default_lang: str = "english.lng"
    custom_tags: str = "custom_tags.txt"
    defines: Mapping[str, str] = {}
    include_dirs: Sequence[str] = ()
    keep_32bpp: bool = True
    keep_extra_zoom: bool = True
    sheets: SheetOptions = SheetOptions()
    read_images: bool = True  # Without, the entries are all there, but sprites have no images.
