"""Actions 14 and 8 as the `grf` block."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from nfogen.compiler.operators import ALL_BITS
from nfogen.decompiler.analysis.records import Unit
from nfogen.decompiler.expressions.printer import number_text
from nfogen.decompiler.names import Names
from nfogen.decompiler.statement import block
from nfogen.decompiler.texts import Texts
from nfogen.grf.actions.texts import FORMAT_VERSION, Identity, Information
from nfogen.grf.content import Sprite
from nfogen.grf.images import ALPHA, RGB
from nfogen.grf.places import Place
from nfogen.loader.header import Header, Setting
from nfogen.spec.describe import quoted
from nfogen.spec.operations import DEFAULT_LANGUAGE, SETTING_PARAMETERS

_WHOLE = (0, 32)


def header_units(units: Sequence[Unit]) -> list[Unit]:
    """The Action 8 last. The game reads no Action 14 after it."""
    found = []
    for unit in units:
        if isinstance(unit.action, Information | Identity):
            found.append(unit)
        if isinstance(unit.action, Identity):
            break
    return found


def read_header(units: Sequence[Unit]) -> Header:
    header = Header()
    for unit in header_units(units):
        if isinstance(unit.action, Information):
            header.read_information(unit.action, Place(0, unit.entry))
        elif isinstance(unit.action, Identity):
            header.read_identity(unit.action, Place(0, unit.entry))
    return header


def fits_a_block(header: Header, units: Sequence[Unit]) -> bool:
    """Whether the `grf` block can say all that the records do. It also states the format, and what the sprites are."""
    actions = [unit.action for unit in header_units(units)]
    only_info = all(node.id == b"INFO" for each in actions if isinstance(each, Information) for node in each.nodes)
    sprites = (each for unit in units for each in unit.payload if isinstance(each, Sprite))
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


def grf_block(header: Header, names: Names, texts: Texts) -> list[str]:
    lines = [
        f"grfid: {quoted(header.grf_id)};",
        f"name: {texts.own(header.name, 'GRF_NAME')};",
        f"desc: {texts.own({DEFAULT_LANGUAGE: '', **header.description}, 'GRF_DESC')};",
        *([f"url: {texts.own(header.url, 'GRF_URL')};"] if header.url else []),
        f"version: {header.version};",
        f"min_compatible_version: {header.min_compatible_version};",
    ]
    for parameter, settings in groupby(header.settings.values(), key=lambda setting: setting.parameter):
        inner = []
        for setting in settings:
            name = names.settings[setting.number]
            inner += block(name, list(_fields(setting, name, header.has_defaults, texts)))
        lines += block(f"param {parameter}", inner)
    return block("grf", lines)


def _fields(setting: Setting, name: str, has_defaults: bool, texts: Texts) -> Iterator[str]:
    yield f"type: {'bool' if setting.is_switch else 'int'};"
    for field, text in (("name", setting.name), ("desc", setting.description)):
        if text:
            yield f"{field}: {texts.own(text, f'{name}_{field}')};"
    if setting.is_switch:
        yield f"bit: {setting.first_bit};"
    elif (setting.minimum, setting.maximum) != (0, ALL_BITS):
        yield f"min_value: {number_text(setting.minimum)};"
        yield from [f"max_value: {number_text(setting.maximum)};"] * (setting.maximum != ALL_BITS)
    if has_defaults:
        yield f"def_value: {number_text(setting.default)};"
    if setting.value_names and not setting.is_switch:
        values = [f"{value}: {texts.shared(text, f'{name}_{value}')};" for value, text in setting.value_names.items()]
        yield from block("names:", values, "};")
