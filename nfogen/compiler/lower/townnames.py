"""`town_names`: Action F.

A town's name follows from a seed of 32 bits, of which each part uses some. The bits are given out as nmlc gives them,
so that a saved game keeps the names of its towns when a set changes compiler.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import NamedTuple

from nfogen.compiler.context import Context, Plan
from nfogen.compiler.expressions.checks import defined_twice, expect_count, literal, name_of
from nfogen.compiler.languages import encoded
from nfogen.compiler.output import Record
from nfogen.diagnostics import SourceError, did_you_mean
from nfogen.grf.actions.townnames import (
    GENERATOR_IDS,
    MAX_PARTS,
    MAX_PIECES,
    SEED_BITS,
    WEIGHTS,
    NamePart,
    NamePiece,
    StyleName,
    TownNames,
)
from nfogen.syntax import ast
from nfogen.syntax.lang import unescape


class _Piece(NamedTuple):
    weight: int
    content: "bytes | Generator"


@dataclass(eq=False)
class _Part:
    pieces: list[_Piece]
    bits: int
    first_bit: int = 0

    @property
    def width(self) -> int:
        """The bits that it keeps from other parts. With one piece, it has nothing to choose."""
        return self.bits if len(self.pieces) > 1 else 0


@dataclass(eq=False)
class Generator:
    """One Action F in the making. `users` are the generators that refer to it."""

    id: int
    parts: list[_Part]
    at: int
    styles: tuple[StyleName, ...] | None = None
    users: "list[Generator]" = field(default_factory=list)

    def action(self) -> TownNames:
        def piece(weight: int, content: "bytes | Generator") -> NamePiece:
            return NamePiece(weight, content) if isinstance(content, bytes) else NamePiece(weight, None, content.id)

        parts = (NamePart(each.first_bit, each.bits, tuple(piece(*p) for p in each.pieces)) for each in self.parts)
        return TownNames(self.id, self.styles, tuple(parts))


class Generators:
    """The `town_names` blocks of one set."""

    def __init__(self, context: Context, statements: Sequence[ast.Statement]) -> None:
        self._context = context
        self._known: dict[str | int, Generator] = {}
        blocks = (each for each in statements if isinstance(each, ast.TownNamesBlock))
        named = (each.arguments[0] for each in blocks if each.arguments)
        taken = {self._key(each) for each in named if not isinstance(each, ast.Name)}
        self._free = iter([number for number in GENERATOR_IDS if number not in taken])

    def prepare(self, block: ast.TownNamesBlock) -> Plan:
        expect_count(block.arguments, 0, 1, "town_names(name)", block.at)
        key = self._key(block.arguments[0]) if block.arguments else None
        if key is not None and key in self._known:
            raise defined_twice(f"the `town_names` block `{key}`", block.at, self._known[key].at)
        if not 0 < len(block.parts) <= MAX_PARTS:
            hint = 'A part looks like `{ text("Green", 1), text("Red", 1) }`.'
            raise SourceError(f"a `town_names` block needs from 1 to {MAX_PARTS} parts", block.at, hint)
        made: list[Generator] = []
        parts = [self._part(each, made) for each in block.parts]
        made.append(Generator(key if isinstance(key, int) else self._next_id(block.at), parts, block.at))
        if key is not None:
            self._known[key] = made[-1]
        made[-1].styles = self._styles(block.fields)
        _give_bits(made[-1])

        def plan() -> None:
            for each in made:
                self._context.out.add(Record(each.action(), block.at))

        return plan

    def _key(self, expr: ast.Expr) -> str | int:
        if isinstance(expr, ast.Name):
            return expr.name
        return self._context.resolver.constant(expr, "the number of a `town_names` block", GENERATOR_IDS)

    def _next_id(self, at: int) -> int:
        number = next(self._free, None)
        if number is None:
            hint = f"Use fewer blocks or names. A part with more than {MAX_PIECES} pieces takes several blocks."
            raise SourceError(f"a GRF can have at most {len(GENERATOR_IDS)} `town_names` blocks", at, hint)
        return number

    def _styles(self, fields: Sequence[ast.Field]) -> tuple[StyleName, ...] | None:
        styles = None
        for each in fields:
            if name_of(each.key, "`styles`") != "styles" or styles:
                raise SourceError("a `town_names` block has one field, `styles`", each.at, "Remove this.")
            string = self._context.resolver.string(each.value, "`styles`")
            self._context.languages.check(string)
            styles = tuple(StyleName(*text) for text in sorted(self._context.languages.texts(string).items()))
        return styles

    def _part(self, part: ast.NamePartBlock, made: list[Generator]) -> _Part:
        """A part that fits a record. The generators that its pieces had to move into are added to `made`."""
        pieces = []
        for call in part.pieces:
            with self._context.problems:
                pieces.append(self._piece(call))
                if not pieces[-1].weight:
                    self._context.problems.warn("this has the weight 0, so no town gets it", call.at, "Remove it.")
        if len(pieces) == len(part.pieces) and not any(each.weight for each in pieces):
            raise SourceError("every piece of this part has the weight 0", part.at, "Give one a weight.")
        pieces = [each for each in pieces if each.weight]
        if len(pieces) > MAX_PIECES:
            groups = _balanced(pieces)
            bits = max(map(_bits_for, groups))
            moved = [Generator(self._next_id(part.at), [_Part(group, bits)], part.at) for group in groups]
            for each in moved:
                _give_bits(each)
            made += moved
            pieces = [_Piece(1, each) for each in moved]
        return _Part(pieces, _bits_for(pieces))

    def _piece(self, call: ast.Call) -> _Piece:
        if call.name not in ("text", "town_names"):
            raise SourceError(f"`{call.name}` cannot be part of a name", call.at, "Write `text` or `town_names`.")
        expect_count(call.arguments, 2, 2, f"{call.name}({'text' if call.name == 'text' else 'name'}, weight)", call.at)
        first, resolver = call.arguments[0], self._context.resolver
        weight = resolver.constant(call.arguments[1], "the weight", WEIGHTS)
        if call.name == "text":
            return _Piece(
                weight, encoded(unescape(literal(resolver.value(first), first.at, "the text"), first.at + 1), first.at)
            )
        if (key := self._key(first)) not in self._known:
            hint = did_you_mean(str(key), map(str, self._known), "Define it above this.")
            raise SourceError(f"there is no `town_names` block `{key}` above this", first.at, hint)
        return _Piece(weight, self._known[key])


def _bits_for(pieces: Sequence[_Piece]) -> int:
    return max((sum(each.weight for each in pieces) - 1).bit_length(), 1)


def _balanced(pieces: Sequence[_Piece]) -> list[list[_Piece]]:
    """Too many pieces for one part, in a power of two of groups of about equal weight."""
    count = 1 << ((len(pieces) - 1) // MAX_PIECES).bit_length()
    groups: list[list[_Piece]] = [[] for _ in range(count)]
    lightest, full = [(0, index) for index in range(count)], []
    for piece in sorted(pieces, key=lambda each: each.weight)[::-1]:
        weight, index = heappop(lightest)
        while len(groups[index]) == MAX_PIECES:
            full.append(index)
            weight, index = heappop(lightest)
        groups[index].append(piece)
        heappush(lightest, (weight + piece.weight, index))
    return [groups[index] for index in (*full, *(index for _, index in lightest))]


def _give_bits(generator: Generator) -> None:
    """Puts the generators that one refers to side by side, part after part, and its own parts above them."""
    free = 0
    moved: set[tuple[Generator, int]] = set()
    for part in generator.parts:
        start = free
        referred = {each.content for each in part.pieces if isinstance(each.content, Generator)}
        for other in sorted(referred, key=lambda each: each.id):
            _move_up(other, start, moved)
            free = max(free, start + sum(each.width for each in other.parts))
            other.users += [] if generator in other.users else [generator]
    _move_up(generator, free, set())
    if (needed := free + sum(each.width for each in generator.parts)) > SEED_BITS:
        message = f"these names need {needed} random bits, but a town has {SEED_BITS}"
        raise SourceError(message, generator.at, "Use fewer parts, or smaller weights.")


def _move_up(generator: Generator, start: int, moved: set[tuple[Generator, int]]) -> None:
    """Moves a generator's parts to this bit or above, and those of its users above them."""
    if (generator, start) not in moved:
        moved.add((generator, start))
        for part in generator.parts:
            part.first_bit = max(part.first_bit, start)
            start += part.width
            for user in generator.users:
                _move_up(user, start, moved)
