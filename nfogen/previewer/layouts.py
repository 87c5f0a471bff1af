"""Chains that end in sprite layouts, as facts that the page can follow and draw."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial

from nfogen.chains.nodes import Layout, Node, Result, SpriteSet
from nfogen.grf.actions.groups import Switch
from nfogen.grf.actions.layouts import LayoutSprite
from nfogen.loader.scenarios.dependence import Dependence
from nfogen.previewer.baseset.defaults import DEFAULTS
from nfogen.previewer.baseset.numbered import table_changes
from nfogen.previewer.dependencies import record_inputs
from nfogen.previewer.samples import Json, Samples
from nfogen.previewer.sprites.table import SpriteTable
from nfogen.previewer.switches import Reference, Switches
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.layouts import CHILD_Z, QUESTION_MARK, Recolouring
from nfogen.spec.operations import SwitchVariable
from nfogen.spec.sprites import BASE_SPRITES

_RUN = 19  # How many base sprites a layout may count on from one that it names: a ground has so many slopes.

LAYOUT_RULES = {
    "recolouring": {each.name: each.value for each in Recolouring},
    "childZ": CHILD_Z,
    "questionMark": QUESTION_MARK,
    "shadow": CONSTANTS["PALETTE_TRANSPARENT"],
    "standIns": {
        number: (name, index)
        for name, slots in DEFAULTS.items()
        for index, (kind, number) in enumerate(slots)
        if kind is None
    },
}


class LayoutSwitches(Switches):
    """Also numbers the layouts that the chains reach. A reference to one is "layout" and its number."""

    def __init__(self, dependence: Dependence) -> None:
        super().__init__(dependence)
        self._layouts: dict[Layout, int] = {}

    def inputs_of(self, nodes: Collection[Node]) -> int:
        inputs = super().inputs_of(nodes)
        for layout in (node for node in nodes if isinstance(node, Layout)):
            inputs |= record_inputs(self._dependence, [layout.place]) | super().inputs_of(layout.sets.values())
        return inputs

    def layouts_json(self, samples: Samples, sprites: SpriteTable) -> Json:
        """What the page's `Walk` and `resolveLayout` need. The base sprites go into `sprites.base_numbers`."""
        switches = self.tables(samples)
        parts = [(layout, part) for layout in self._layouts for part in layout.action.parts]
        recoloured = {_sprite_set(layout, part) for layout, part in parts if part.recolouring & Recolouring.REMAP}
        pictures = _numbered(_sprite_set(layout, part) for layout, part in parts)
        tables = _numbered(_palette_set(layout, part) for layout, part in parts)
        sprites.base_numbers.update(self._base_sprites([part for _, part in parts]))

        def sprite_at(owner: SpriteSet, index: int) -> int:
            return sprites.of_grf(owner.place.grf, owner.first + index, owner.palette, owner in recoloured)

        def part_json(layout: Layout, index: int, part: LayoutSprite) -> Json:
            sprite, palette = _sprite_set(layout, part), _palette_set(layout, part)
            return {
                "sprite": {"set": sprite and pictures[sprite]} if part.is_from_set else {"number": part.number},
                "palette": {"set": palette and tables[palette]}
                if part.is_palette_from_set
                else {"number": part.palette},
                "recolouring": part.recolouring,
                "offsets": (part.x, part.y, part.z),
                "extent": part.extent,
                "registers": part.registers,
                "line": sprites.text(sprites.line_at(layout.place_of(index))),
            }

        return switches | {
            "layouts": [[part_json(each, *part) for part in enumerate(each.action.parts)] for each in self._layouts],
            "sets": [list(map(partial(sprite_at, each), range(len(each.sprites)))) for each in pictures],
            "tables": [[table_changes(content, each.palette) for content in each.sprites] for each in tables],
        }

    def _reference(self, node: Node) -> Reference:
        if isinstance(node, Layout):
            return "layout", self._layouts.setdefault(node, len(self._layouts))
        return super()._reference(node)

    def _base_sprites(self, parts: Sequence[LayoutSprite]) -> set[int]:
        """Those that the layouts may draw. Where a register picks one, any number in the chains may be its start."""
        from_base = [part for part in parts if not part.is_from_set]
        found = {part.number for part in from_base} | ({QUESTION_MARK} if parts else set())
        if bases := {part.number for part in from_base if part.sprite_register is not None}:
            starts = {base + number for base in bases for number in (0, *self._constants())}
            found.update(start + step for start in starts for step in range(-1, _RUN))
        return {number for number in found if 0 < number < BASE_SPRITES}

    def _constants(self) -> Iterator[int]:
        for choice in self._reached():
            yield from (node.value or 0 for node in choice.targets if isinstance(node, Result))
            for term in choice.action.terms if isinstance(choice.action, Switch) else ():
                if term.variable == SwitchVariable.ALL_ONES:
                    yield term.mask
                elif term.variable == SwitchVariable.PARAMETER:
                    read = term.variable, term.argument or 0
                    yield from (fixed[choice.place.grf].get(read, 0) for fixed in self._variables.values())
                yield term.add or 0


def _filled(node: Node) -> SpriteSet | None:
    return node if isinstance(node, SpriteSet) and node.sprites else None


def _sprite_set(layout: Layout, part: LayoutSprite) -> SpriteSet | None:
    return _filled(layout.sets[part.number]) if part.is_from_set else None


def _palette_set(layout: Layout, part: LayoutSprite) -> SpriteSet | None:
    return _filled(layout.sets[part.palette]) if part.is_palette_from_set else None


def _numbered(sets: Iterable[SpriteSet | None]) -> dict[SpriteSet, int]:
    return {each: number for number, each in enumerate(dict.fromkeys(filter(None, sets)))}
