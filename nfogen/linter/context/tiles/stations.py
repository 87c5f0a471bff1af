"""A station's layouts, which are a property. Its chain fills their registers, and ends in their sprite set."""

from collections.abc import Iterator, Mapping, Sequence

from nfogen.chains.formulas import Symbolic
from nfogen.chains.nodes import Chain, Choice, Layout, Loads, Node, Read, SpriteSet
from nfogen.chains.symbolic import Registers
from nfogen.grf.actions.layouts import LayoutSprite, ListedLayout, SpriteLayout
from nfogen.grf.places import Place
from nfogen.linter.context.layouts import Example, LayoutUse, ReachedSprite, ReadVariable, reached_sprites
from nfogen.linter.context.linted_file import LintedFile
from nfogen.spec.features import FeatureId
from nfogen.spec.features.stations import FIRST_OF_SET
from nfogen.spec.layouts import FROM_SET, NUMBER_MASK
from nfogen.spec.operations import SwitchVariable

_AXES = 2


class StationUse(LayoutUse):
    """The sprites that a station's layouts take from its chain for one value of variable 10.

    `ground_var10` is the value for a ground sprite that names none.
    """

    def __init__(
        self,
        owner: str,
        chain: Chain,
        file: LintedFile,
        fixed: Mapping[Read, Symbolic],
        read: ReadVariable,
        layouts: Sequence[ListedLayout],
        place: Place,
        ground_var10: int,
    ) -> None:
        self._layouts, self._place, self._ground_var10 = layouts, place, ground_var10
        self._var10 = fixed[SwitchVariable.CALLBACK_INFO, 0]
        self._sets: dict[Layout, list[SpriteSet]] = {}
        self._ending_in_layouts: dict[Node, Node] = {}
        super().__init__(owner, chain._replace(root=self._with_layouts(chain.root)), file, fixed, read)

    def pieces(self, layout: Layout, registers: Registers) -> Iterator[ReachedSprite]:
        for sprites in self._sets[layout]:
            for listed in self._layouts:
                numbers = (number for part in listed.parts for number in (part.number, part.palette))
                drawn = Layout(self._place, _as_action(listed.parts), dict.fromkeys(numbers, sprites))
                yield from filter(None, map(self._with_this_set, reached_sprites(drawn, registers)))

    def example(self, condition: Symbolic) -> Example | None:
        """With more layouts than one for each axis, lint does not work out which is drawn in which state."""
        found = super().example(condition)
        return found and found._replace(is_sure=found.is_sure and len(self._layouts) <= _AXES)

    def _with_this_set(self, piece: ReachedSprite) -> ReachedSprite | None:
        part = piece.part
        if sprite_var10(part, piece.position, self._ground_var10) != self._var10:
            return None
        if (part.palette_var10 or 0) != self._var10 and (part.is_palette_from_set or "palette" in part.registers):
            # The palette belongs to another value of variable 10.
            part = part._replace(image=part.image & (NUMBER_MASK | FROM_SET), flags=0, palette_register=None)
        return piece._replace(part=part, first_of_set=FIRST_OF_SET)

    def _with_layouts(self, node: Node) -> Node:
        """The same chain, but with a layout that reads all the registers in place of each sprite set."""
        if node not in self._ending_in_layouts:
            self._ending_in_layouts[node] = self._rebuilt(node)
        return self._ending_in_layouts[node]

    def _rebuilt(self, node: Node) -> Node:
        if isinstance(node, Choice):
            return Choice(node.place, node.action, tuple(map(self._with_layouts, node.targets)), node.procedures)
        leaves = dict.fromkeys(node.loaded + node.loading if isinstance(node, Loads) else (node,))
        if not (sets := [each for each in leaves if isinstance(each, SpriteSet)]):
            return node
        layout = Layout(self._place, _as_action([part for each in self._layouts for part in each.parts]), {})
        self._sets[layout] = sets
        return layout


def sprite_var10(part: LayoutSprite, position: int, ground_var10: int) -> int:
    """The value of variable 10 with which the game asks the chain for a sprite of a layout."""
    return (0 if position else ground_var10) if part.sprite_var10 is None else part.sprite_var10


def _as_action(parts: Sequence[LayoutSprite]) -> SpriteLayout:
    ground, *others = parts
    return SpriteLayout(FeatureId.STATIONS, 0, 0, ground, tuple(others))
