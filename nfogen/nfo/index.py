"""One pass over a GRF's records, for what a comment must know about the others."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence

from nfogen.grf.actions import Action, announced, parse_action
from nfogen.grf.actions.control import Label
from nfogen.grf.actions.groups import RandomSwitch, SetGroup, Switch
from nfogen.grf.actions.layouts import SpriteLayout
from nfogen.grf.actions.production import Production
from nfogen.grf.actions.properties import STANDARD_PROPERTIES, Properties, PropertyTable, Stored
from nfogen.grf.actions.texts import Identity, Information, Strings
from nfogen.grf.fields import Dword, FormatError
from nfogen.grf.places import Place
from nfogen.loader.header import Header
from nfogen.spec.features import FEATURES
from nfogen.spec.features.globalvars import GLOBALS
from nfogen.spec.operations import DEFAULT_LANGUAGE, PROPERTY_CALLBACK, SwitchVariable
from nfogen.spec.palettes import DOS, WINDOWS
from nfogen.spec.rows import Feature

RecordBytes = bytes | None  # None for an image or a sound.

_PREFERRED_LANGUAGES = {DEFAULT_LANGUAGE: 0, 0x01: 1, 0x00: 2}
_OTHER_LANGUAGE = len(_PREFERRED_LANGUAGES)
_IDENTITY, _INFORMATION = b"\x08", b"\x14"


def pseudo_sprites(entries: Iterable[object]) -> list[RecordBytes]:
    """The bytes of each entry that is a pseudo-sprite."""
    return [entry if isinstance(entry, bytes) else None for entry in entries]


def has_count(records: Sequence[RecordBytes]) -> bool:
    """Whether the first entry is a count. Every NewGRF starts with the number of its entries. Base graphics do not."""
    return bool(records) and len(records[0] or b"") == Dword.sizeof()


def declared_palette(records: Sequence[RecordBytes]) -> str:
    """The palette that the game reads the indices in. A NewGRF that names none has the Windows one."""
    if not has_count(records):
        return DOS
    for data in records[1:]:
        if data and data.startswith(_IDENTITY):
            break
        if data and data.startswith(_INFORMATION) and (named := _named_palette(data)):
            return WINDOWS if named.startswith(WINDOWS.encode()) else DOS
    return WINDOWS


def read_header(records: Sequence[RecordBytes]) -> Header:
    """What a GRF says about itself, such as its own table of properties. The game reads no further than Action 8."""
    header, entry = Header(), 1
    header.read_extensions(records)
    while entry < len(records) and header.place is None:
        data = records[entry]
        action = _parsed(data) if data else None
        if isinstance(action, Information):
            header.read_information(action, Place(0, entry))
        elif isinstance(action, Identity):
            header.read_identity(action, Place(0, entry))
        entry += 1 if action is None or isinstance(action, FormatError) else 1 + announced(action)
    return header


def reads_only(switch: Switch, variable: int) -> bool:
    return len(switch.terms) == 1 and switch.terms[0].variable == variable and not switch.terms[0].shift


def _named_palette(data: bytes) -> bytes | None:
    action = _parsed(data)
    nodes = action.nodes if isinstance(action, Information) else ()
    leaves = (leaf for node in nodes if node.id == b"INFO" for leaf in node.children or ())
    return next((leaf.data for leaf in leaves if leaf.id == b"PALS"), None)


def _parsed(data: bytes, properties: PropertyTable = STANDARD_PROPERTIES) -> Action | FormatError:
    try:
        return parse_action(data, properties)
    except FormatError as error:
        return FormatError(*error.args)  # Without the frames of its traceback.


class GrfIndex:
    """Looks up labels, groups, values and strings across a GRF.

    Entries are known by their index. Load-time code is not run, so the last value written stands for all.
    """

    def __init__(self, records: Sequence[RecordBytes], first_number: int = 0) -> None:
        self.records = records
        self.first_number = first_number
        header = read_header(records)
        self.properties, self.extensions = header.properties, header.extensions
        self.actions: dict[int, Action | FormatError] = {}
        self.announced_by: dict[int, int] = {}
        self.missing = 0  # Entries that the last action announces beyond the end.
        self.property_switches: set[int | None] = set()  # The groups that answer the property callback.
        self._labels: dict[int, list[int]] = {}
        self._groups: dict[int, list[int]] = {}
        self._values: dict[tuple[int, int, int], Stored] = {}
        self._texts: dict[tuple[int | None, int], tuple[int, bytes]] = {}
        self._walk()

    def feature(self, number: int) -> Feature | None:
        """The feature's rows, if it has any, with the properties that the GRF maps for itself."""
        return self.properties.feature(number) if number in FEATURES else None

    def announcer(self, index: int) -> Action | FormatError | None:
        return self.actions[self.announced_by[index]] if index in self.announced_by else None

    def number(self, index: int) -> int:
        return self.first_number + index

    def label_from(self, label: int, index: int) -> int | None:
        """Where a jump from this entry lands: at the next such label, or else the first."""
        places = self._labels.get(label)
        return places[bisect_right(places, index) % len(places)] if places else None

    def group_before(self, group: int, index: int) -> int | None:
        places = self._groups.get(group, ())
        before = bisect_right(places, index - 1)
        return places[before - 1] if before else None

    def value(self, feature: int, item: int, number: int) -> Stored | None:
        return self._values.get((feature, item, number))

    def table_entry(self, table: int, index: int) -> Stored | None:
        return self.value(GLOBALS.number, index, table)

    def text(self, feature: int | None, number: int) -> bytes | None:
        """A string in the default language: an item's name, or without a feature one that has its own ID."""
        _, text = self._texts.get((feature, number), (0, None))
        return text

    def _walk(self) -> None:
        parsed: dict[bytes, Action | FormatError] = {}
        owner = 0
        for index in range(has_count(self.records), len(self.records)):
            data = self.records[index]
            if self.missing:
                self.announced_by[index] = owner
                self.missing -= 1
            elif data is not None:
                action = self.actions[index] = parsed.get(data) or parsed.setdefault(
                    data, _parsed(data, self.properties)
                )
                if not isinstance(action, FormatError):
                    owner, self.missing = index, announced(action)
                    self._note(index, action)

    def _note(self, index: int, action: Action) -> None:
        if isinstance(action, Label):
            self._labels.setdefault(action.label, []).append(index)
        elif isinstance(action, SetGroup | SpriteLayout | Production | Switch | RandomSwitch):
            if isinstance(action, Switch) and reads_only(action, SwitchVariable.CALLBACK):
                results = (result for result, low, high in action.ranges if low == high == PROPERTY_CALLBACK)
                self.property_switches.update(self.group_before(result, index) for result in results)
            self._groups.setdefault(action.id, []).append(index)
        elif isinstance(action, Properties):
            for number, values, _ in action.properties:
                for item, value in enumerate(values, action.first):
                    self._values[action.feature, item, number] = value
        elif isinstance(action, Strings):
            self._note_texts(None if action.generic else action.feature, action, enumerate(action.texts, action.first))

    def _note_texts(self, feature: int | None, action: Strings, texts: Iterable[tuple[int, bytes]]) -> None:
        rank = _PREFERRED_LANGUAGES.get(action.language, _OTHER_LANGUAGE)
        for number, text in texts:
            if rank <= self._texts.get((feature, number), (rank,))[0]:
                self._texts[feature, number] = rank, text
