"""What the numbers of one GRF stand for. Two GRFs may number the same strings, sounds, labels and sprites otherwise."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import groupby
from math import gcd
from typing import NamedTuple

from nfogen.chains.formulas import Symbolic, each_case, extent, few_values, field, lookup, parts_of
from nfogen.chains.nodes import Layout, Leaf, Loads, Node, Produced, SpriteSet, first_set
from nfogen.compare.pixels import Pixels
from nfogen.compare.sounds import own_sounds, sound_of
from nfogen.compare.texts import ComparableText, comparable
from nfogen.grf.content import Content
from nfogen.loader.game import Grf
from nfogen.loader.strings import FIRST_GRF_STRING
from nfogen.spec.operations import CALLBACK_STRINGS
from nfogen.spec.originals import CARGOES
from nfogen.spec.variables import CARGO, TABLES
from nfogen.spec.versions import Version

_FIRST_TOKEN = 1 << 20  # Above every number that stands for itself.
_CALLBACK_TEXTS = len(CALLBACK_STRINGS[0])


class SharedTokens(dict[Hashable, int]):
    """Gives each thing a number, so that formulas can hold it."""

    def __init__(self) -> None:
        self._things: list[Hashable] = []

    def __missing__(self, thing: Hashable) -> int:
        token = self[thing] = _FIRST_TOKEN + len(self)
        self._things.append(thing)
        return token

    def thing(self, token: int) -> Hashable:
        return self._things[token - _FIRST_TOKEN]


class Numbering(NamedTuple):
    """A translation table against a shared one, which has the labels of both sides."""

    own: Mapping[int, int]  # By shared index.
    shared: Mapping[int, int]  # By own index.


class ResultText(NamedTuple):
    """A text that a callback gives. `added` is what its result adds to the text's number, to say how it is shown."""

    added: int
    text: ComparableText


class Meanings:
    """Turns the numbers of one side into tokens that both sides share. `side` is 0 for old and 1 for new."""

    def __init__(
        self, grfs: tuple[Grf, Grf], side: int, version: Version, tokens: SharedTokens, pixels: Pixels
    ) -> None:
        self.grf, self.side, self.version, self.tokens, self._pixels = grfs[side], side, version, tokens, pixels
        self.numberings = {kind: found for kind in TABLES if (found := _numbering(grfs, self.grf, kind))}
        self._done: dict[tuple[Hashable, Symbolic], Symbolic] = {}
        self._sprites: dict[int, int] = {}  # By identity. The GRF's entries outlive this.

    def string(self, number: int) -> object:
        """The text with an ID, or else the ID."""
        string = self.grf.strings.find(number, self.version)
        return comparable(self.grf.strings.expand(string.text, self.version)) if string else number

    def callback_text(self, result: int, first_texts: Sequence[int]) -> ResultText | int:
        """The text that a callback's result names, or else the result."""
        for first in first_texts:
            text = self.string(FIRST_GRF_STRING + result - first) if 0 <= result - first < _CALLBACK_TEXTS else None
            if isinstance(text, ComparableText):
                return ResultText(first, text)
        return result

    def of_string(self, number: Symbolic) -> Symbolic:
        return self._translated("string", number, self.string, self.grf.strings.by_id)

    def of_callback_text(self, result: Symbolic, first_texts: tuple[int, ...]) -> Symbolic:
        defined = (number - FIRST_GRF_STRING for number in self.grf.strings.by_id if number in CALLBACK_STRINGS[0])
        results = (first + number for number in defined for first in first_texts)
        return self._translated(first_texts, result, lambda each: self.callback_text(each, first_texts), results)

    def of_sound(self, number: Symbolic) -> Symbolic:
        return self._translated("sound", number, lambda each: sound_of(self.grf, each), own_sounds(self.grf))

    def of_index(self, table: str, index: Symbolic) -> Symbolic:
        labels = dict(enumerate(self.grf.table(TABLES[table].row.name)))
        return self._translated(table, index, lambda each: labels.get(each, each), labels)

    def of_cargo_bits(self, bits: Symbolic) -> Symbolic:
        """A mask with a bit for each index of the `cargotable`, by the table that both sides share."""
        numbering = self.numberings.get(CARGO)
        if numbering is None or bits == 0:
            return bits
        if isinstance(bits, int):
            return self.tokens[frozenset(shared for own, shared in numbering.shared.items() if bits >> own & 1)]
        return self.tokens[bits, self.side]

    def of_text_stack(self, register: Symbolic) -> list[Symbolic]:
        """The two words of a register. A word is a string if it is a string's ID, or is computed from one."""

        def word(value: Symbolic) -> Symbolic:
            constants = (each for part in parts_of(value) for each in part.operands if isinstance(each, int))
            halves = (half for constant in constants for half in divmod(constant, 1 << 16))
            is_string = isinstance(value, int) or any(half in self.grf.strings.by_id for half in halves)
            return self.of_string(value) if is_string else value

        def words(shift: int) -> Symbolic:
            return each_case(register, lambda value: each_case(field(value, shift, 0xFFFF), word))

        return [words(0), words(16)]

    def of_leaf(self, leaf: Leaf, sprites: int, by_load: bool) -> int:
        """A token for what a leaf shows. `sprites` is how many of a set are drawn, or 0 for all."""
        if isinstance(leaf, Layout | Produced):
            return self.tokens[type(leaf).__name__]
        if not by_load:
            return self._of_set(first_set(leaf), sprites)
        lists = (leaf.loaded, leaf.loading) if isinstance(leaf, Loads) else ((leaf,), (leaf,))
        return self.tokens[
            tuple(_shortest([self._of_set(each, sprites) for each in sets or (None,)]) for sets in lists)
        ]

    def of_sprite(self, sprite: Content) -> int:
        if id(sprite) not in self._sprites:
            self._sprites[id(sprite)] = self.tokens[self._pixels.digest(sprite, self.side)]
        return self._sprites[id(sprite)]

    def _of_set(self, node: Node, sprites: int) -> int:
        drawn = node.sprites[: sprites or None] if isinstance(node, SpriteSet) else ()
        return self.tokens[tuple(map(self.of_sprite, drawn))]

    def _translated(
        self, kind: Hashable, value: Symbolic, meaning: Callable[[int], object], known: Iterable[int]
    ) -> Symbolic:
        """`known` are the numbers that stand for something other than themselves."""

        def token(number: int) -> int:
            thing = meaning(number)
            return number if isinstance(thing, int) else self.tokens[thing]

        def translated(case: Symbolic) -> Symbolic:
            if isinstance(case, int):
                return token(case)
            low, high, _ = extent(case)
            possible = few_values(case) or range(low, high + 1)
            return lookup(case, {number: token(number) for number in numbers if number in possible}, case)

        if (kind, value) not in self._done:
            numbers = () if isinstance(value, int) else list(known)
            self._done[kind, value] = each_case(value, translated)
        return self._done[kind, value]


def _shortest(stages: list[int]) -> tuple[int, ...]:
    """The game spreads a list of sets evenly over the load, so [a, a, b, b] is [a, b]."""
    return tuple(stages[:: gcd(*(len(list(run)) for _, run in groupby(stages)))])


def _indices(grf: Grf, kind: str) -> dict[bytes, int]:
    """The index that the game gives a GRF for each label."""
    if labels := grf.table(TABLES[kind].row.name):
        return {label: labels.index(label) for label in labels}
    if kind == CARGO:
        return {each.label: each.bit for each in CARGOES}
    return {label.encode(): index for index, label in enumerate(TABLES[kind].assumed)}


def _numbering(grfs: tuple[Grf, Grf], grf: Grf, kind: str) -> Numbering | None:
    """How one side's table relates to the shared one, if the two sides' tables differ."""
    name = TABLES[kind].row.name
    if grfs[0].table(name) == grfs[1].table(name):
        return None
    shared = {label: index for index, label in enumerate({**_indices(grfs[0], kind), **_indices(grfs[1], kind)})}
    own = _indices(grf, kind)
    labels = dict(enumerate(grf.table(name))) or {index: label for label, index in own.items()}
    return Numbering(
        {shared[label]: index for label, index in own.items()},
        {index: shared[label] for index, label in labels.items()},
    )
