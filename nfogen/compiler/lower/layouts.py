"""A `spritelayout` as records: the layout, and a switch that leads to it and fills its registers."""

from typing import NamedTuple

from nfogen.chains.arithmetic import signed
from nfogen.compiler.context import Context, Plan
from nfogen.compiler.expressions.functions import steps
from nfogen.compiler.expressions.values import (
    LayoutBlock,
    Number,
    Reference,
)
from nfogen.compiler.layouts import (
    BUILDING,
    CHILD,
    EXTENTS,
    GROUND,
    ResolvedLayout,
    ResolvedPart,
    SetSprite,
    resolved_layout,
    written_parts,
)
from nfogen.compiler.lower.groups import GroupWriter
from nfogen.compiler.lower.loadtime import PendingRecord
from nfogen.compiler.lower.registers import RecordRegisters
from nfogen.compiler.lower.spritesets import define_block, set_number
from nfogen.compiler.lower.switches import parameters_of
from nfogen.compiler.output import Field, Group, Link
from nfogen.compiler.sprites import SpriteList
from nfogen.diagnostics import SourceError
from nfogen.grf.actions.layouts import Extent, LayoutSprite, SpriteLayout, shortest_layout
from nfogen.spec.features import ITEM_FEATURES, STAGED_FEATURES
from nfogen.spec.layouts import (
    ALWAYS_DRAW,
    CHILD_Z,
    FROM_SET,
    NUMBER_MASK,
    PALETTE_SHIFT,
    RECOLOURING_SHIFT,
    LayoutFlag,
)
from nfogen.spec.rows import Feature
from nfogen.syntax import ast
from nfogen.syntax.lexer import to_int32

_FULL_EXTENT = 16
_REGISTER_FLAGS = {
    "hide_sprite": LayoutFlag.DRAW,
    "sprite": LayoutFlag.SPRITE,
    "palette": LayoutFlag.PALETTE,
    "xoffset": LayoutFlag.FIRST_OFFSET,
}
_VAR10_FLAGS = {"sprite": LayoutFlag.SPRITE_VAR10, "palette": LayoutFlag.PALETTE_VAR10}
_OFFSET_FLAGS = {
    GROUND: {},
    BUILDING: {"yoffset": LayoutFlag.FIRST_OFFSET, "zoffset": LayoutFlag.SECOND_OFFSET},
    CHILD: {"yoffset": LayoutFlag.SECOND_OFFSET},
}


def prepare_layout(context: Context, statement: ast.SpriteLayout) -> Plan:
    local, parts = parameters_of(statement.parameters), written_parts(context, statement)
    by_feature: dict[int, ResolvedLayout] = {}

    def resolve(feature: Feature) -> list[Reference]:
        if feature.number not in by_feature:
            by_feature[feature.number] = resolved_layout(context, block, local, parts, feature)
        return by_feature[feature.number].calls

    block = LayoutBlock(statement.name.name, statement.at, list(local.values()), resolve)
    block.parameter_names, block.parts = list(local), parts
    define_block(context, block)

    def plan() -> None:
        context.groups |= {(block, each): Group() for each in by_feature}  # So that a mistake is reported once.
        for number, layout in sorted(by_feature.items()):
            context.groups[block, number] = _LayoutWriter(context, ITEM_FEATURES[number], block, layout).write()

    return plan


class PlannedSprite(NamedTuple):
    """A sprite of the record, but for its `image`, which may come from a setting."""

    sprite: LayoutSprite
    image: Number
    at: int


class SpritePlanner:
    """Turns a layout's parts into the sprites of a record. A subclass says where their values go."""

    def plan_layout(self, layout: ResolvedLayout, at: int) -> list[PlannedSprite]:
        """The ground, and then the other sprites."""
        planned = [(part.keyword, self._plan(part)) for part in layout.parts]
        no_ground = PlannedSprite(LayoutSprite(0), 0, at)
        ground = next((each for keyword, each in planned if keyword == GROUND), no_ground)
        return [ground, *(each for keyword, each in planned if keyword != GROUND)]

    def split(self, name: str, value: Number | SetSprite) -> tuple[Number, Number | None]:
        """A field's value as what the record holds, and what a register adds to that."""
        assert not isinstance(value, SetSprite)
        is_fixed = isinstance(value, int) or (value.at_load and name in ("sprite", "palette"))
        return (value, None) if is_fixed else (0, value)

    def register(self, value: Number) -> int:
        """A register that holds the value when the game reads the layout."""
        raise NotImplementedError

    def var10(self, value: SetSprite, at: int) -> int | None:
        """The value of variable 10 with which the game asks the graphics for a sprite's set."""
        return None

    def _plan(self, part: ResolvedPart) -> PlannedSprite:
        fixed: dict[str, Number] = {}
        registers: dict[str, int] = {}
        for name, value in part.values.items():
            fixed[name], computed = self.split(name, value)
            if computed is not None:
                registers[name] = self.register(computed)
        if part.keyword == BUILDING and len(lacking := {"xoffset", "yoffset"} - registers.keys()) == 1:
            registers[lacking.pop()] = self.register(0)  # One flag stands for both.

        flags = 0
        for name in registers:
            flags |= (_REGISTER_FLAGS | _OFFSET_FLAGS[part.keyword])[name]
        if isinstance(part.values.get("palette"), SetSprite):
            flags |= LayoutFlag.PALETTE_FROM_SET
        var10 = {
            name: self.var10(value, part.at) for name, value in part.values.items() if isinstance(value, SetSprite)
        }
        for name in (name for name, value in var10.items() if value is not None):
            flags |= _VAR10_FLAGS[name]
        numbers = {name: value for name, value in fixed.items() if isinstance(value, int)}
        is_building = part.keyword == BUILDING
        sprite = LayoutSprite(
            0,
            flags,
            signed(numbers.get("xoffset", 0), 0xFF),
            signed(numbers.get("yoffset", 0), 0xFF),
            numbers.get("zoffset", 0) if is_building else CHILD_Z,
            Extent(*(numbers.get(name, _FULL_EXTENT) for name in EXTENTS)) if is_building else None,
            *map(registers.get, ("hide_sprite", "sprite", "palette", "xoffset", "yoffset", "zoffset")),
        )._replace(sprite_var10=var10.get("sprite"), palette_var10=var10.get("palette"))
        bits = numbers.get("recolour_mode", 0) << RECOLOURING_SHIFT | (ALWAYS_DRAW if numbers.get("always_draw") else 0)
        bits |= FROM_SET if isinstance(part.values["sprite"], SetSprite) else 0
        palette = steps(fixed.get("palette", 0), part.at, ("<<", PALETTE_SHIFT))
        return PlannedSprite(sprite, steps(fixed["sprite"], part.at, ("+", to_int32(bits)), ("+", palette)), part.at)


class _LayoutWriter(SpritePlanner):
    """Writes one layout for one feature."""

    def __init__(self, context: Context, feature: Feature, block: LayoutBlock, layout: ResolvedLayout) -> None:
        self._context = context
        self._feature = feature
        self._layout = layout
        self._at = block.at
        self._registers = RecordRegisters(GroupWriter(context, feature, layout.calls, block.at, len(block.arguments)))

    def write(self) -> Group:
        ordered = self.plan_layout(self._layout, self._at)
        group = Group()
        with PendingRecord(self._context.out, self._at) as pending:
            images: list[Field] = [pending.field(each.image, 4) for each in ordered]

            def make(link: Link) -> SpriteLayout:
                first, *others = (each.sprite._replace(image=link(n)) for each, n in zip(ordered, images, strict=True))
                return shortest_layout(self._feature.number, link(group), first, others)

            pending.add(make, group, {("sprite", index): each.at for index, each in enumerate(ordered)})
        return self._registers.leading_to(group)

    def split(self, name: str, value: Number | SetSprite) -> tuple[Number, Number | None]:
        if isinstance(value, SetSprite):
            assert isinstance(value.sprites, SpriteList)
            is_first = value.offset == 0 and self._feature.number not in STAGED_FEATURES
            return self._set_number(value.sprites), None if is_first else value.offset
        if name == "hide_sprite":
            return 0, None if value == 1 and not self._registers.may_have_ended else value
        return super().split(name, value)

    def _set_number(self, sprites: SpriteList) -> int:
        number = set_number(self._context, sprites, self._feature)
        if number > NUMBER_MASK:
            message = f"layouts can use only the first {NUMBER_MASK + 1:,} sprite sets of a feature"
            raise SourceError(message, sprites.at, "Join sets, and choose their sprites by index.")
        return number

    def register(self, value: Number) -> int:
        return self._registers.of(value)
