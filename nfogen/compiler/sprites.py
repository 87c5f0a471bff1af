"""Blocks of sprites, and the expansion of their templates."""

from itertools import accumulate
from operator import contains
from typing import NamedTuple

from nfogen.compiler.expressions.checks import constant, defined_twice, expect_count, literal, name_of
from nfogen.compiler.expressions.resolve import Resolver, Scope
from nfogen.compiler.expressions.values import Block, Value
from nfogen.diagnostics import SourceError, did_you_mean
from nfogen.grf.fields import new_tuple
from nfogen.sheets.model import Picture
from nfogen.spec.sprites import SPRITE_FLAGS
from nfogen.syntax import ast

MAX_SPRITES = 500_000
_POSITION, _SIZE, _OFFSET = range(1 << 31), range(1, 1 << 16), range(-(1 << 15), 1 << 15)
_COLOURS = range(256)
_FIELDS = (("x", _POSITION), ("y", _POSITION), ("the width", _SIZE), ("the height", _SIZE))
_OFFSETS = (("the x offset", _OFFSET), ("the y offset", _OFFSET))
_RANGES = [allowed for _, allowed in _FIELDS + _OFFSETS]
_FORM = "[x, y, width, height, x offset, y offset, flags, file, mask]"


class ZoomAndDepth(NamedTuple):
    """A block's sprites at one zoom and depth."""

    zoom: int
    full_colour: bool
    file: str | None
    mask_file: str | None
    lines: list[ast.SpriteLine]
    labels: list[ast.SpriteLabel]
    at: int

    @property
    def key(self) -> tuple[int, bool]:
        return self.zoom, self.full_colour


class SpriteList(Block):
    """A `spriteset`, `replace`, `replacenew` or `font_glyph`, with its `alternative_sprites`."""

    def __init__(self, name: str, at: int) -> None:
        super().__init__(name, at)
        self.variants: dict[tuple[int, bool], ZoomAndDepth] = {}

    @property
    def first(self) -> ZoomAndDepth:
        """The sprites of the block itself, and not those of its alternatives."""
        return next(iter(self.variants.values()))


class RecolourTable(NamedTuple):
    indices: bytes  # In the DOS palette.
    at: int


class Blank(NamedTuple):
    at: int


class _ExpandedSprite(NamedTuple):
    """A sprite before it has its block's files. A mask of "" is none, even if the block has one."""

    numbers: tuple[int, ...]  # From `Picture.x` to `Picture.y_offset`.
    flags: int
    file: str | None
    mask_file: str | None
    at: int


class _LabelPlace(NamedTuple):
    sprite: int
    at: int


Entry = list[Picture] | RecolourTable | Blank
_Expanded = list[_ExpandedSprite | RecolourTable | Blank]


class Templates:
    """The set's templates, and the sprites that a block expands to."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self.defined: dict[str, ast.Template] = {}
        self._counts: dict[str, int | None] = {}
        self._expanded: dict[tuple[object, ...], _Expanded] = {}
        self._labels: dict[object, dict[str, _LabelPlace]] = {}  # By block, or by a template's name.
        self._indices: dict[SpriteList, dict[str, int]] = {}
        self._sprites = 0

    def define(self, template: ast.Template) -> None:
        name = template.name.name
        if name in self.defined:
            raise defined_twice(f"the template `{name}`", template.name.at, self.defined[name].name.at)
        self.defined[name] = template
        _parameter_names(template)

    def entries(self, block: SpriteList) -> list[Entry]:
        """A block's sprites, each in all its zooms and depths. The first variant decides which sprites are blank."""
        first, *others = (block.variants[key] for key in sorted(block.variants))
        entries: list[Entry] = [[each] if isinstance(each, Picture) else each for each in self._pictures(first)]
        for variant in others:
            pictures = self._pictures(variant)
            if len(pictures) != len(entries):
                message = f"`{block.name}` has {len(entries)} sprites, but these alternatives are {len(pictures)}"
                raise SourceError(message, variant.at, "Give one for each; `[]` is none.").also(first.at, "its sprites")
            for entry, picture in zip(entries, pictures, strict=True):
                if isinstance(entry, RecolourTable) or isinstance(picture, RecolourTable):
                    raise SourceError("a recolour table has no alternatives", variant.at, "Move it to its own block.")
                if isinstance(picture, Picture) and not isinstance(entry, Blank):
                    entry.append(picture)
        return entries

    def count(self, block: SpriteList) -> int:
        return self._count(block.first.lines)

    def labels(self, block: SpriteList) -> dict[str, int]:
        """The index of each sprite of a block that has a label, in the block itself or in a template."""
        if block not in self._indices:
            places = self._label_places(block, block.first.lines, block.first.labels)
            self._indices[block] = {name: place.sprite for name, place in places.items()}
        return self._indices[block]

    def _label_places(
        self, owner: object, lines: list[ast.SpriteLine], labels: list[ast.SpriteLabel]
    ) -> dict[str, _LabelPlace]:
        if owner in self._labels:
            return self._labels[owner]
        starts = [0, *accumulate(self._count([line]) for line in lines)]
        found = [(label.name, _LabelPlace(starts[label.line], label.at)) for label in labels]
        places: dict[str, _LabelPlace] = {}
        for line, start in zip(lines, starts, strict=False):
            if isinstance(line, ast.Call):
                template = self.defined[line.name]
                inner = self._label_places(line.name, template.sprites, template.labels)
                found += [(name, _LabelPlace(start + place.sprite, line.at)) for name, place in inner.items()]
        for name, place in sorted(found, key=lambda each: each[1].at):
            if name in places:
                raise defined_twice(f"the label `{name}`", place.at, places[name].at)
            places[name] = place
        self._labels[owner] = places
        return places

    def _pictures(self, variant: ZoomAndDepth) -> list[Picture | RecolourTable | Blank]:
        self._sprites += self._count(variant.lines)
        if self._sprites > MAX_SPRITES:
            self._sprites = 0
            hint = "Look for templates that multiply each other."
            raise SourceError(f"the set is over the limit of {MAX_SPRITES:,} sprites", variant.at, hint)
        scope = Scope(SPRITE_FLAGS)
        return [picture for line in variant.lines for picture in self._line_pictures(variant, line, scope)]

    def _line_pictures(
        self, variant: ZoomAndDepth, line: ast.SpriteLine, scope: Scope
    ) -> list[Picture | RecolourTable | Blank]:
        zoom, full_colour, block_at = variant.zoom, variant.full_colour, variant.at
        call_at = line.at if isinstance(line, ast.Call) else None
        pictures: list[Picture | RecolourTable | Blank] = []
        for shape in self._expand([line], scope):
            if not isinstance(shape, _ExpandedSprite):
                pictures.append(shape)
                continue
            numbers, flags, file, mask, at = shape
            file, mask = file or variant.file, variant.mask_file if mask is None else mask or None
            if file is None:
                error = SourceError("this sprite has no image file", at, "Name one in the block or the sprite.")
                raise error.also(block_at, "in this block")
            if mask and not full_colour:
                raise SourceError("only a 32bpp sprite can have a mask", at, "Remove it, or use `BIT_DEPTH_32BPP`.")
            pictures.append(new_tuple(Picture, (file, full_colour, mask, *numbers, zoom, flags, at, block_at, call_at)))
        return pictures

    def _count(self, lines: list[ast.SpriteLine]) -> int:
        """How many sprites the lines expand to.

        Counting first refuses a runaway template before any memory is spent on it.
        """
        total = 0
        for line in lines:
            if not isinstance(line, ast.Call):
                total += 1
                continue
            if line.name not in self.defined:
                hint = did_you_mean(line.name, self.defined, "Define it with `template`.")
                raise SourceError(f"unknown template `{line.name}`", line.at, hint)
            if line.name not in self._counts:
                self._counts[line.name] = None
                try:
                    self._counts[line.name] = min(self._count(self.defined[line.name].sprites), MAX_SPRITES + 1)
                except SourceError:
                    del self._counts[line.name]
                    raise
            if (count := self._counts[line.name]) is None:
                raise SourceError(f"the template `{line.name}` includes itself", line.at, "Remove this call.")
            total += count
        return total

    def _expand(self, lines: list[ast.SpriteLine], scope: Scope) -> _Expanded:
        shapes: _Expanded = []
        for line in lines:
            if isinstance(line, ast.Array):
                shapes.append(self._sprite(line, scope) if line.items else Blank(line.at))
            elif isinstance(line, ast.Call):
                shapes += self._call(line, scope)
            else:
                shapes.append(self._recolour(line, scope))
        return shapes

    def _call(self, call: ast.Call, scope: Scope) -> _Expanded:
        template = self.defined[call.name]
        values = [self._resolver.value(argument, scope) for argument in call.arguments]
        for value, argument in zip(values, call.arguments, strict=True):
            if type(value) is not int and not isinstance(value, str):
                constant(value, argument.at, "a template's argument")
        key = (call.name, *values)
        if key not in self._expanded:
            names = _parameter_names(template)
            expect_count(values, len(names), len(names), f"{call.name}({', '.join(names)})", call.at)
            local: dict[str, Value] = {**SPRITE_FLAGS, **dict(zip(names, values, strict=True))}
            try:
                self._expanded[key] = self._expand(template.sprites, Scope(local)) if self._counts[call.name] else []
            except SourceError as error:
                error.also(call.at, f"in this call of `{call.name}`")
                raise
        return self._expanded[key]

    def _sprite(self, line: ast.Array, scope: Scope) -> _ExpandedSprite:
        values = [item.value if type(item) is ast.Number else self._resolver.value(item, scope) for item in line.items]
        if len(values) == 6 and set(map(type, values)) == {int} and all(map(contains, _RANGES, values)):  # The usual.
            x, y, width, height, x_offset, y_offset = values
            return new_tuple(_ExpandedSprite, ((x, y, width, height, x, y, x_offset, y_offset), 0, None, None, line.at))
        return self._unusual_sprite(line, values)

    def _unusual_sprite(self, line: ast.Array, values: list[Value]) -> _ExpandedSprite:
        expect_count(values, 2, 9, _FORM, line.at)
        fields = _FIELDS + _OFFSETS if len(values) >= 6 else _OFFSETS
        numbers = [
            value if type(value) is int and value in allowed else constant(value, item.at, what, allowed)
            for value, item, (what, allowed) in zip(values, line.items, fields, strict=False)
        ]
        x, y, width, height, x_offset, y_offset = numbers if len(numbers) == 6 else (0, 0, 0, 0, *numbers)
        rest = values[len(fields) :]
        flags = constant(rest.pop(0), line.at, "the flags") if rest and not isinstance(rest[0], str | list) else 0
        file = literal(rest.pop(0), line.at, "the file") if rest and not isinstance(rest[0], list) else None
        mask_file, mask_position = _mask(rest.pop(0), (x, y), line.at) if rest else (None, (x, y))
        expect_count(values, 0, len(values) - len(rest), _FORM, line.at)
        return _ExpandedSprite(
            (x, y, width, height, *mask_position, x_offset, y_offset), flags, file, mask_file, line.at
        )

    def _recolour(self, recolour: ast.Recolour, scope: Scope) -> RecolourTable:
        def colour(expr: ast.Expr) -> int:
            return constant(self._resolver.value(expr, scope), expr.at, "a colour", _COLOURS)

        indices = bytearray(_COLOURS)
        for change in recolour.changes:
            low = colour(change.low)
            high, to_low = colour(change.high) if change.high else low, colour(change.to_low)
            to_high = colour(change.to_high) if change.to_high else to_low
            if change.to_high and to_high - to_low != high - low:
                raise SourceError("the two ranges differ in size", change.low.at, "Map a range to one as long.")
            for index in range(low, high + 1):
                indices[index] = to_low + index - low if change.to_high else to_low
        return RecolourTable(bytes(indices), recolour.at)


def _parameter_names(template: ast.Template) -> list[str]:
    return [name_of(parameter, "the name of a parameter") for parameter in template.parameters]


def _mask(mask: Value, position: tuple[int, int], at: int) -> tuple[str | None, tuple[int, int]]:
    parts = mask if isinstance(mask, list) else [mask]
    expect_count(parts, 0, 3, "[mask file, x, y]", at)
    if len(parts) >= 2:
        position = (
            constant(parts[-2], at, "the mask's x", _POSITION),
            constant(parts[-1], at, "the mask's y", _POSITION),
        )
    return literal(parts[0], at, "the mask") if len(parts) % 2 else None if parts else "", position
