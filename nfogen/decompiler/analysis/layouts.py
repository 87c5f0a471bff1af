"""A layout record as the parts and fields of a `spritelayout`, with the values of its registers put in."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from nfogen.compiler.expressions.operators import ALL_BITS
from nfogen.compiler.layouts import BUILDING, CHILD, EXTENTS, GROUND
from nfogen.decompiler.analysis.graph import GraphNode
from nfogen.decompiler.analysis.images import split_sprite
from nfogen.decompiler.expressions.algebra import operate, truth
from nfogen.decompiler.expressions.expr import READ, Expr, Inexpressible, Value, negate
from nfogen.grf.actions.layouts import LayoutSprite
from nfogen.spec.layouts import GROUND_FLAGS, TILE_FLAGS, Recolouring
from nfogen.spec.operations import SwitchVariable

_OFFSETS = {"xoffset": "x", "yoffset": "y", "zoffset": "z"}


class LayoutField(NamedTuple):
    """One line of a part. With `sprites`, its value is an index into that set, or None for the set as a whole."""

    name: str
    value: Value | None
    register: int | None = None
    sprites: GraphNode | None = None


class DecodedPart(NamedTuple):
    """A `ground`, `building` or `childsprite`."""

    keyword: str
    fields: list[LayoutField]


def layout_parts(layout: GraphNode, stores: Mapping[int, Value]) -> list[DecodedPart]:
    """The parts of a layout. `stores` has the values that are known for its registers, in the order of their stores.

    A compiler stores them in the order of the source, so the computed fields and the ground are put in that order.
    """
    action, places = layout.step.action, {register: place for place, register in enumerate(stores)}
    others = [DecodedPart(BUILDING if each.extent else CHILD, []) for each in action.sprites]
    ground = DecodedPart(GROUND, [])
    for part, sprite in zip((ground, *others), action.parts, strict=True):
        fields = list(_FieldReader(layout, sprite, stores).fields(part.keyword))
        stored = iter(
            sorted((each for each in fields if each.register in places), key=lambda f: places[f.register or 0])
        )
        part.fields.extend(next(stored) if each.register in places else each for each in fields)
    if others and ground.fields == [LayoutField("sprite", 0)]:
        return others
    first = min((places[each] for each in _registers([ground]) if each in places), default=0)
    earlier = set(list(stores)[:first])
    index = next(
        index for index in range(len(others) + 1) if earlier <= set(_registers(others[:index])) or index == len(others)
    )
    return [*others[:index], ground, *others[index:]]


def keeps_order(parts: Sequence[DecodedPart], stores: Mapping[int, Value]) -> bool:
    """Whether a compiler would make just these stores, in their order.

    That matters because a variable that is not there ends the switch, and leaves the later registers at 0.
    """
    wanted = [register for register, value in stores.items() if value != 0]
    return [register for register in dict.fromkeys(_registers(parts)) if stores.get(register, 0) != 0] == wanted


def register_read(register: int) -> Expr:
    return Expr(READ, SwitchVariable.REGISTER, register, 0, ALL_BITS)


def _registers(parts: Sequence[DecodedPart]) -> list[int]:
    return [field.register for part in parts for field in part.fields if field.register is not None]


class _FieldReader:
    """Reads the fields of one sprite of a layout."""

    def __init__(self, layout: GraphNode, sprite: LayoutSprite, stores: Mapping[int, Value]) -> None:
        self._layout = layout
        self._split = split_sprite(sprite)
        self._sprite = self._split.fixed
        self._registers = self._sprite.registers
        self._stores = stores

    def fields(self, keyword: str) -> Iterator[LayoutField]:
        sprite, split = self._sprite, self._split
        if sprite.flags & ~(GROUND_FLAGS if keyword == GROUND else TILE_FLAGS):
            raise Inexpressible("a layout's sprite has a flag that NML has no field for")
        if sprite.recolouring is Recolouring.BOTH:
            raise Inexpressible("a layout's sprite is both transparent and recoloured")
        yield self._image("sprite", sprite.number, sprite.is_from_set, split.sprite_step)
        if sprite.recolouring is not Recolouring.NONE:
            yield LayoutField("recolour_mode", int(sprite.recolouring))
            yield self._image("palette", sprite.palette, sprite.is_palette_from_set, split.palette_step)
        if sprite.always_draw and keyword != GROUND:
            yield LayoutField("always_draw", 1)
        if "draw" in self._registers:
            yield LayoutField("hide_sprite", negate(truth(self._added("draw"))), self._registers["draw"])
        for name, axis in _OFFSETS.items() if keyword != GROUND else ():
            if (keyword == BUILDING or axis != "z") and (offset := self._offset(axis, keyword)) != 0:
                yield LayoutField(name, offset, self._registers.get(axis))
        yield from map(LayoutField, EXTENTS, sprite.extent or ())

    def _added(self, name: str) -> Value:
        """What a register adds to a field."""
        if name not in self._registers:
            return 0
        register = self._registers[name]
        return self._stores.get(register, register_read(register))

    def _offset(self, axis: str, keyword: str) -> Value:
        start = getattr(self._sprite, axis)
        offset = operate("+", self._added(axis), start if keyword == BUILDING else start & 0xFF)
        if not isinstance(offset, int):
            return offset
        return (offset & 0xFF ^ 0x80) - 0x80 if keyword == BUILDING else offset & 0xFF

    def _image(self, name: str, number: int, is_from_set: bool, step: Value) -> LayoutField:
        register, added = self._registers.get(name), self._added(name)
        if not is_from_set:
            return LayoutField(name, operate("+", added if step == 0 else operate("+", step, added), number), register)
        sprites = self._layout.uses[number]
        if step != 0:
            raise Inexpressible("a parameter chooses a layout's sprite set")
        if not sprites.sprites or (isinstance(added, int) and not 0 <= added < len(sprites.sprites)):
            raise Inexpressible("a layout takes a sprite that its set lacks")
        return LayoutField(name, None if register is None else added, register, sprites)
