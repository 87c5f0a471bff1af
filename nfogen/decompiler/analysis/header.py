"""The records in which a GRF describes itself, and whether a `grf` block can say the same."""

from collections.abc import Sequence
from itertools import combinations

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


def why_no_block(header: Header, records: Sequence[GrfRecord]) -> str:
    """What the records say that a `grf` block cannot, if anything. It also states the format and the depth."""
    actions = [record.action for record in header_records(records)]
    nodes = (node for each in actions if isinstance(each, Information) for node in each.nodes)
    only_info = all(node.id == b"INFO" or is_extension(node) for node in nodes)
    sprites = (each for record in records for each in record.payload if isinstance(each, Sprite))
    has_32bpp = any(image.info & (RGB | ALPHA) for sprite in sprites for image in sprite.images)
    if header.place is None or header.format_version != FORMAT_VERSION:
        return f"a `grf` block always states format {FORMAT_VERSION}"
    if not only_info:
        return "an Action 14 has a chunk that a `grf` block cannot hold"
    if has_32bpp != header.wants_32bpp:
        return "a `grf` block asks for 32bpp just when there are such sprites"
    if list(header.settings) != list(range(header.parameter_count)):
        return "the GRF leaves parameters open to the player without describing them, which a `grf` block cannot"
    fit = _settings_fit(list(header.settings.values()))
    return "" if fit else "a setting has bits or a default that a `grf` block cannot give it"


def shares_bits(header: Header) -> bool:
    """Whether two settings have the same bit of a parameter. nmlc once took that, and now refuses it."""
    pairs = combinations(header.settings.values(), 2)
    return any(one.parameter == other.parameter and one.mask & other.mask for one, other in pairs)


def _settings_fit(settings: list[Setting]) -> bool:
    taken: set[int] = set()
    for setting in settings:
        fits = setting.bits == 1 if setting.is_switch else (setting.first_bit, setting.bits) == _WHOLE
        has_room = setting.parameter < SETTING_PARAMETERS and (setting.is_switch or setting.parameter not in taken)
        if not (fits and has_room and setting.mask and setting.default in setting.values):
            return False
        taken.add(setting.parameter)
    return True
