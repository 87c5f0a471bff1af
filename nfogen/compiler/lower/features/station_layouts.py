"""A station's `sprite_layouts`: the property that lists them, and the procedure that fills their registers."""

from nfogen.compiler.context import Context
from nfogen.compiler.expressions.resolve import Scope
from nfogen.compiler.expressions.values import LayoutBlock, Number, Read, Reference, Value
from nfogen.compiler.layouts import ResolvedLayout, SetSprite, resolved_layout
from nfogen.compiler.lower.groups import GroupWriter
from nfogen.compiler.lower.layouts import PlannedSprite, SpritePlanner
from nfogen.compiler.lower.loadtime import PendingRecord
from nfogen.compiler.lower.registers import SharedRegisters
from nfogen.compiler.output import Group, Link
from nfogen.compiler.sprites import SpriteList
from nfogen.diagnostics import SourceError
from nfogen.grf.actions.layouts import ListedLayout, listed_layout
from nfogen.grf.actions.properties import Properties, PropertyValues
from nfogen.spec.features.stations import FEATURE, FIRST_OF_SET, SET_VAR10, StationProperty
from nfogen.spec.operations import FIRST_SCRATCH_REGISTER, LAST_SCRATCH_REGISTER, SwitchVariable
from nfogen.syntax import ast


class StationLayouts(SpritePlanner):
    """The layouts of one list. Other stations may share them.

    The graphics run after the registers are filled, and take scratch registers from below. So these come from above.
    """

    def __init__(self, context: Context, listed: ast.Array, scope: Scope) -> None:
        self._context, self._at = context, listed.at
        self.sets: dict[SpriteList | int, int] = {}  # Variable 10 for each set, or index of `custom_spritesets`.
        self._stores: list[tuple[Number, int]] = []
        self._shared = SharedRegisters(self._stored)
        self._lowest = LAST_SCRATCH_REGISTER + 1
        if len(listed.items) % 2:
            hint = "Each look needs two: one for track from north-east to south-west, then one for the other direction."
            raise SourceError("a station needs an even number of layouts", listed.at, hint)
        own = Scope(None, FEATURE)
        layouts = [self._resolved(each, own) for each in listed.items]
        self._planned = [self.plan_layout(layout, listed.at) for layout in layouts]
        self._calls = [each for each in own.references if not isinstance(each.block, LayoutBlock)]
        self._calls += [call for layout in layouts for call in layout.calls]
        scope.references += [*self._calls, *(Reference(each) for each in self.sets if isinstance(each, SpriteList))]
        scope.needs += own.needs

    def _resolved(self, expr: ast.Expr, scope: Scope) -> ResolvedLayout:
        use = self._context.resolver.value(expr, scope)
        if not isinstance(use, Reference) or not isinstance(block := use.block, LayoutBlock):
            hint = "To choose among layouts, list them all and use `select_sprite_layout`."
            raise SourceError("expected a `spritelayout`", expr.at, hint)
        block.used = True
        local: dict[str, Value] = {
            name: Read(SwitchVariable.REGISTER, self._stored(argument))
            for name, argument in zip(block.parameter_names, use.arguments or (), strict=True)
        }
        known = len(block.needs)
        layout = resolved_layout(self._context, block, local, block.parts, FEATURE)
        scope.needs += block.needs[known:]
        return layout

    def split(self, name: str, value: Number | SetSprite) -> tuple[Number, Number | None]:
        """Even a constant index takes a register. Without one, the game adds the rail type's offset to the ground."""
        if isinstance(value, SetSprite):
            return FIRST_OF_SET, value.offset
        return (0, value) if name == "hide_sprite" else super().split(name, value)

    def var10(self, value: SetSprite, at: int) -> int | None:
        if value.sprites is not None and value.sprites not in self.sets:
            if len(self.sets) == len(SET_VAR10):
                message = f"a station's layouts can use at most {len(SET_VAR10)} sprite sets besides `DEFAULT`"
                raise SourceError(message, at, "Join sets, and choose their sprites by index.")
            self.sets[value.sprites] = SET_VAR10[len(self.sets)]
        return None if value.sprites is None else self.sets[value.sprites]

    def register(self, value: Number) -> int:
        return self._shared.of(value)

    def _stored(self, value: Number) -> int:
        """A new register. A missing variable leaves all later ones at 0, so their order is nmlc's."""
        self._lowest -= 1
        self.check_registers(FIRST_SCRATCH_REGISTER, self._at)
        self._stores.append((value, self._lowest))
        return self._lowest

    def check_registers(self, first_free: int, at: int) -> None:
        if first_free > self._lowest:
            hint = "Let the layouts share values, or call fewer switches inside each other."
            raise SourceError("the station's layouts need more registers than the game has", at, hint)

    def add_property(self, station: int) -> None:
        with PendingRecord(self._context.out, self._at) as pending:
            images = [[pending.field(each.image, 4) for each in sprites] for sprites in self._planned]

            def make(link: Link) -> Properties:
                pairs = zip(self._planned, images, strict=True)
                layouts = tuple(_with_images(sprites, list(map(link, fields))) for sprites, fields in pairs)
                values = PropertyValues(StationProperty.SPRITE_LAYOUTS, (layouts,))
                return Properties(FEATURE.number, station, 1, (values,))

            pending.add(make)

    def filling(self) -> list[Group]:
        """The procedure that fills the registers, if there are any. It is written again if it may have been skipped."""
        known = self._context.out.known_groups
        if self._stores and self not in known:
            writer = GroupWriter(self._context, FEATURE, self._calls, self._at)
            known[self] = writer.finish(writer.storing(self._stores, None))
            self.check_registers(known[self].registers, self._at)
        return [known[self]] if self._stores else []


def _with_images(sprites: list[PlannedSprite], images: list[int]) -> ListedLayout:
    ground, *others = (each.sprite._replace(image=image) for each, image in zip(sprites, images, strict=True))
    return listed_layout(ground, others)
