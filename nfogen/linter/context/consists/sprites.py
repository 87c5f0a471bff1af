"""The sprite sets that a vehicle is drawn with."""

from collections.abc import Callable

from nfogen.chains.formulas import Symbolic
from nfogen.chains.nodes import Leaf, Loads, Node, SpriteSet, choices_from
from nfogen.grf.actions.groups import Switch
from nfogen.grf.content import Content, Sprite
from nfogen.linter.context.consists.cases import HandlerRun
from nfogen.linter.context.consists.runs import Run
from nfogen.linter.context.consists.uses import HandlerUse
from nfogen.linter.context.pixels import is_transparent
from nfogen.spec.operations import SwitchOp


def sets_drawn(leaf: Leaf, in_purchase_list: bool, carries: bool = True) -> tuple[Node, ...]:
    """What the game may take from a leaf, as in `VehicleResolverObject::ResolveReal`. None stands for no sprites."""
    if not isinstance(leaf, Loads):
        return (leaf,)
    if in_purchase_list:
        return (leaf.loading or leaf.loaded)[:1]
    return tuple(each for sets in (leaf.loaded, leaf.loading) for each in (sets if carries else sets[:1]) or (None,))


def may_draw(use: HandlerUse, is_wrong: Callable[[Node], bool]) -> bool:
    return any(is_wrong(each) for leaf in use.handler.leaves for each in sets_drawn(leaf, use.in_purchase_list))


def sets_in(case: HandlerRun, use: HandlerUse) -> tuple[Node, ...]:
    reader = case.reader
    return sets_drawn(case.leaf, use.in_purchase_list, reader.state.parts[reader.position].frame.carries)


def draws(run: Run, use: HandlerUse, is_wrong: Callable[[Node], bool]) -> Symbolic:
    """The condition under which a run draws something wrong."""
    return run.ends_in(lambda leaf: any(map(is_wrong, sets_drawn(leaf, use.in_purchase_list, run.carries))))


def stores_registers(use: HandlerUse) -> bool:
    """Whether any switch does. Otherwise the graphics are no stack."""
    actions = (each.action for each in choices_from(use.handler.node))
    return any(term.operator == SwitchOp.STORE for each in actions if isinstance(each, Switch) for term in each.terms)


def sprites_of(node: Node) -> tuple[Content, ...]:
    return node.sprites if isinstance(node, SpriteSet) else ()


def is_visible(sprite: Content) -> bool:
    """Whether it is more than a stand-in for a part that is not seen."""
    images = sprite.images if isinstance(sprite, Sprite) else ()
    return any(image.width * image.height > 1 and not is_transparent(image) for image in images)
