"""What a GRF says about itself in Actions 8 and 14, which the game reads before it loads anything."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from nfogen.grf.actions.extensions import Extensions, read_extensions
from nfogen.grf.actions.properties import STANDARD_PROPERTIES, PropertyTable
from nfogen.grf.actions.texts import BINARY, BRANCH, FORMAT_VERSION, TEXT, Chunk, Identity, Information
from nfogen.grf.places import Place
from nfogen.loader.strings import Text, add_translation
from nfogen.spec.operations import DEFAULT_LANGUAGE, PARAMETERS
from nfogen.spec.palettes import WINDOWS

_ALL_ONES = 0xFFFFFFFF


@dataclass(slots=True)
class Setting:
    """A value that the player can choose, in some bits of a parameter."""

    number: int
    place: Place
    parameter: int
    first_bit: int = 0
    bits: int = 32
    is_switch: bool = False
    minimum: int = 0
    maximum: int = _ALL_ONES
    default: int = 0
    name: Text = field(default_factory=dict)
    description: Text = field(default_factory=dict)
    value_names: dict[int, Text] = field(default_factory=dict)

    @property
    def mask(self) -> int:
        return (1 << self.bits) - 1 << self.first_bit & _ALL_ONES

    @property
    def values(self) -> range:
        """What the player can choose."""
        return range(2) if self.is_switch else range(self.minimum, min(self.maximum, (1 << self.bits) - 1) + 1)


@dataclass(slots=True)
class Header:
    place: Place | None = None  # Of Action 8.
    grf_id: bytes = bytes(4)
    format_version: int = FORMAT_VERSION
    name: Text = field(default_factory=dict)
    description: Text = field(default_factory=dict)
    url: Text = field(default_factory=dict)
    version: int = 0
    min_compatible_version: int = 0
    parameter_count: int = PARAMETERS
    palette: str = WINDOWS
    wants_32bpp: bool = False
    has_defaults: bool = False
    settings: dict[int, Setting] = field(default_factory=dict)
    properties: PropertyTable = STANDARD_PROPERTIES
    extensions: Extensions = field(default_factory=Extensions)

    def read_extensions(self, entries: Iterable[object]) -> None:
        self.extensions = read_extensions(entries)
        self.properties = self.extensions.properties

    def read_identity(self, action: Identity, place: Place) -> None:
        self.place, self.grf_id, self.format_version = place, action.grf_id, action.version
        add_translation(self.name, DEFAULT_LANGUAGE, action.name)
        if action.description is not None:
            add_translation(self.description, DEFAULT_LANGUAGE, action.description)

    def read_information(self, action: Information, place: Place) -> None:
        texts = {b"NAME": self.name, b"DESC": self.description, b"URL_": self.url}
        for node in (node for branch in _branches(action.nodes, b"INFO") for node in branch):
            _read_text(node, texts)
            if node.kind == BINARY and node.data:
                self._read_number(node.id, node.data)
            for children in _branches((node,), b"PARA"):
                for child in children:
                    self._read_setting(child, place)

    def _read_number(self, name: bytes, data: bytes) -> None:
        number = int.from_bytes(data, "little")
        match name, len(data):
            case b"NPAR", 1:
                self.parameter_count = min(number, PARAMETERS)
            case b"PALS", 1 if data in b"DWA*":
                self.palette = data.decode().replace("*", "A")
            case b"BLTR", 1 if data in b"83":
                self.wants_32bpp = data == b"3"
            case b"VRSN", 4:
                self.version = self.min_compatible_version = number
            case b"MINV", 4:
                self.min_compatible_version = min(number, self.version)

    def _read_setting(self, node: Chunk, place: Place) -> None:
        number = int.from_bytes(node.id, "little")
        if node.kind != BRANCH or number >= self.parameter_count:
            return
        setting = self.settings.setdefault(number, Setting(number, place, number))
        for child in node.children or ():
            _read_text(child, {b"NAME": setting.name, b"DESC": setting.description})
            if child.kind == BINARY and child.data:
                self._read_setting_number(setting, child.id, child.data)
            for names in _branches((child,), b"VALU"):
                for name in (name for name in names if name.kind == TEXT):
                    _read_text(name, {name.id: setting.value_names.setdefault(int.from_bytes(name.id, "little"), {})})

    def _read_setting_number(self, setting: Setting, name: bytes, data: bytes) -> None:
        match name, len(data):
            case b"TYPE", 1 if data[0] < 2:
                setting.is_switch = bool(data[0])
            case b"LIMI", 8 if not setting.is_switch:
                low, high = int.from_bytes(data[:4], "little"), int.from_bytes(data[4:], "little")
                if low <= high:
                    setting.minimum, setting.maximum = low, high
            case b"MASK", 1 | 2 | 3 if data[0] < PARAMETERS:
                setting.parameter = data[0]
                setting.first_bit = data[1] if len(data) > 1 else setting.first_bit
                setting.bits = data[2] if len(data) > 2 else setting.bits
            case b"DFLT", 4:
                setting.default, self.has_defaults = int.from_bytes(data, "little"), True


def _branches(nodes: Iterable[Chunk], name: bytes) -> Iterable[tuple[Chunk, ...]]:
    return (node.children for node in nodes if node.id == name and node.children)


def _read_text(node: Chunk, texts: dict[bytes, Text]) -> None:
    if node.id in texts and node.text is not None and node.language is not None:
        add_translation(texts[node.id], node.language, node.text)
