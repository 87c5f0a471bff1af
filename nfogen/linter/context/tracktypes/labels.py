"""Labels: those that a file defines or names, and whether one is a slip for another."""

from collections.abc import Collection

from nfogen.linter.context.linted_file import LintedFile, labels_in
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.loader.features.tracktypes.model import TrackType
from nfogen.spec.features.globalvars import GLOBALS, ROAD_TABLE, TRAM_TABLE
from nfogen.spec.originals import BUILT_IN_LABELS

# Early designs had these built in, and many sets define or use them.
CUSTOMARY = (b"ELRD", b"RAIL")
STANDARD = (*CUSTOMARY, b"HAUL")  # Those that sets of different authors agree on, beside the built-in ones.
_FEW = 2
_LOOKALIKES = bytes.maketrans(b"01 -", b"OI__")


def is_for_other_vehicles(owner: TrackType) -> bool:
    """Whether vehicles of other GRFs can be expected to ask for this type."""
    return owner.label in CUSTOMARY or bool(owner.lists["alternative"])


class KnownLabels:
    """The labels of one file in all its branches. `own` has the built-in ones too."""

    def __init__(self, file: LintedFile) -> None:
        self.own = {label for labels in BUILT_IN_LABELS.values() for label in labels}
        self.alternates: set[bytes] = set()
        named: set[bytes] = set()
        for entry, action in file.properties:
            if action.feature in BUILT_IN_LABELS or action.feature == GLOBALS.number:
                for value in file.program.values(entry, file.program.records[entry], action):
                    if action.feature in BUILT_IN_LABELS or value.row in (ROAD_TABLE, TRAM_TABLE):
                        found = {"label": self.own, "alternative": self.alternates}.get(value.key, named)
                        found.update(labels_in(value))
        self._by_pattern: dict[tuple[bytes, bytes], set[bytes]] = {}
        for label in self.own | self.alternates | named:
            for pattern in _patterns(label):
                self._by_pattern.setdefault(pattern, set()).add(label)
        self._by_look = {_look(label): label for label in (*STANDARD, *sorted(self.own))}

    def meant(self, label: bytes, beside: Collection[bytes] = ()) -> bytes | None:
        """The own or standard label that this one narrowly misses, unless that one stands beside it."""
        if label in self.own or label in self.alternates or label in STANDARD:
            return None
        if _look(label) in self._by_look:
            return None if self._by_look[_look(label)] in beside else self._by_look[_look(label)]
        neighbours = set[bytes]().union(*(self._by_pattern.get(each, ()) for each in _patterns(label))) - {label}
        swapped = {label[:at] + label[at : at + 2][::-1] + label[at + 2 :] for at in range(3)}
        if standard := swapped.intersection(STANDARD).difference(beside):
            return standard.pop()
        close = neighbours | (swapped & self.own)
        if len(close) != 1:  # Labels of a scheme or a series are all close to each other.
            return None
        (other,) = close
        # Among many labels of other sets, one letter's difference is chance.
        is_chance = other not in swapped and len(set(beside) - self.own - set(CUSTOMARY)) > _FEW
        return None if other not in self.own or other in beside or is_chance or _in_series(label, other) else other


def known_labels(loaded: LoadedGame, grf: int) -> KnownLabels:
    return loaded.order.memo.of(KnownLabels, loaded.order.files[grf])


def _look(label: bytes) -> bytes:
    return label.upper().translate(_LOOKALIKES)


def _patterns(label: bytes) -> list[tuple[bytes, bytes]]:
    return [(label[:at], label[at + 1 :]) for at in range(len(label))]


def _in_series(label: bytes, other: bytes) -> bool:
    return all(bytes((ours, theirs)).isdigit() for ours, theirs in zip(label, other, strict=True) if ours != theirs)
