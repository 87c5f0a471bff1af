"""The records in which a GRF describes itself, and whether a `grf` block can say the same."""

from collections.abc import Sequence

from nfogen.decompiler.analysis.records import GrfRecord
from nfogen.grf.actions.extensions import is_extension
from nfogen.grf.actions.texts import FORMAT_VERSION, Identity, Information
from nfogen.grf.content import Sprite
from nfogen.grf.images import ALPHA, RGB
from nfogen.loader.header import Header, Setting
from nfogen.spec.operations import SETTING_PARAMETERS

_WHOLE = (0, 32)


def header_records(records: Sequence[GrfRecord]) -> list[GrfRecord]:
    """The Actions 14, and then the Action 8. The game reads no Action 14 after it."""
    found = []
    for record in records:
        if isinstance(record.action, Information | Identity):
            found.append(record)
        if isinstance(record.action, Identity):
            break
    return found


def fits_a_block(header: Header, records: Sequence[GrfRecord]) -> bool:
    """Whether the `grf` block can say all that the records do. It also states the format, and what the sprites are."""
    actions = [record.action for record in header_records(records)]
    nodes = (node for each in actions if isinstance(each, Information) for node in each.nodes)
    only_info = all(node.id == b"INFO" or is_extension(node) for node in nodes)
    sprites = (each for record in records for each in record.payload if isinstance(each, Sprite))
    has_32bpp = any(image.info & (RGB | ALPHA) for sprite in sprites for image in sprite.images)
    is_usual = header.place is not None and header.format_version == FORMAT_VERSION and only_info
    is_listed = list(header.settings) == list(range(header.parameter_count))
    return is_usual and is_listed and has_32bpp == header.wants_32bpp and _settings_fit(list(header.settings.values()))


def _settings_fit(settings: list[Setting]) -> bool:
    taken: dict[int, int] = {}
    for setting in settings:
        fits = setting.bits == 1 if setting.is_switch else (setting.first_bit, setting.bits) == _WHOLE
        has_room = setting.parameter < SETTING_PARAMETERS and not taken.get(setting.parameter, 0) & setting.mask
        if not (fits and has_room and setting.mask and setting.default in setting.values):
            return False
        taken[setting.parameter] = taken.get(setting.parameter, 0) | setting.mask
    return True
