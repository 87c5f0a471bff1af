"""Action 1, and the groups that point at its sets."""

from collections.abc import Callable

from nfogen.compiler.context import Context, Plan, SetRun
from nfogen.compiler.expressions.checks import defined_twice, name_of, plain
from nfogen.compiler.expressions.resolve import Scope
from nfogen.compiler.expressions.values import Block, Reference
from nfogen.compiler.output import Group, Link, Payload, Record, Section
from nfogen.compiler.sprites import SpriteList
from nfogen.diagnostics import SourceError
from nfogen.grf.actions.graphics import SpriteSets
from nfogen.grf.actions.groups import SetGroup
from nfogen.spec.features import ITEM_FEATURES, VEHICLE_FEATURES
from nfogen.spec.rows import Feature
from nfogen.syntax import ast

_MAX_SETS = 0x8000
_MAX_SET_SIZE = 0xFFFF
_MAX_IN_VIEW = 0x7F
_USUAL_VIEWS = ("loaded", "loading")  # The names of the two lists of Action 2, where the rows give none.


class SpriteGroup(Block):
    """A `spritegroup` with its names resolved."""

    def __init__(self, name: str, at: int) -> None:
        super().__init__(name, at)
        self.views: list[tuple[str, list[SpriteList]]] = []
        self.features: set[int] = set()  # Those whose graphics reach it.


def define_block(context: Context, block: Block) -> None:
    if earlier := context.symbols.blocks.get(block.name):
        raise defined_twice(f"the block `{block.name}`", block.at, earlier.at)
    context.symbols.blocks[block.name] = block
    context.symbols.later_blocks.pop(block.name, None)


def set_number(context: Context, sprites: SpriteList, feature: Feature) -> int:
    """A sprite set's number, loading it if this is its first use.

    Sets load in nmlc's order, since one that is too short shows the sprites after it.

    A set joins its feature's latest Action 1 if it is as long as the others there.
    """
    key = (sprites, feature.number)
    if key not in context.set_numbers:
        context.set_numbers[key] = 0  # So that a mistake in it is reported once.
        entries = context.templates.entries(sprites)
        run = context.set_runs.get(feature.number)
        number = run.first + len(run.section.steps) - 1 if run else _first_set(context, feature)
        if number >= _MAX_SETS or len(entries) > _MAX_SET_SIZE:
            message = f"the game allows {_MAX_SETS:,} sprite sets for a feature, of {_MAX_SET_SIZE:,} sprites each"
            raise SourceError(message, sprites.at, "Share or split sets.")
        if run is None or run.size != len(entries):
            run = context.set_runs[feature.number] = SetRun(Section(), number, len(entries))
            run.section.steps.append(Record(_announce(run, feature), sprites.at))
            context.out.hoist(run.section)
        run.section.steps.append(Payload(entries, sprites.at))
        context.set_numbers[key] = number
    return context.set_numbers[key]


def _first_set(context: Context, feature: Feature) -> int:
    return context.out.claims.first_free_set.get(feature.number, 0)


def _announce(run: SetRun, feature: Feature) -> Callable[[Link], SpriteSets]:
    return lambda _: SpriteSets(feature.number, run.first, len(run.section.steps) - 1, run.size)


def set_group(context: Context, sprites: SpriteList | None, feature: Feature, at: int) -> Group:
    """The group for one set; with None, for any set. It is written again where the last one may have been skipped."""
    key = (sprites, feature.number)
    if key not in context.out.known_groups:
        if sprites is None and feature.number not in context.set_runs:
            context.out.hoist(Record(SpriteSets(feature.number, _first_set(context, feature), 1, 0), at))
        sets = (set_number(context, sprites, feature) if sprites else _first_set(context, feature),)
        loading = sets if feature.number in VEHICLE_FEATURES else ()
        context.out.known_groups[key] = _add_group(context, feature, sets, loading, sprites.at if sprites else at)
    return context.out.known_groups[key]


def _add_group(context: Context, feature: Feature, loaded: tuple[int, ...], loading: tuple[int, ...], at: int) -> Group:
    group = Group()
    context.out.add(Record(lambda link: SetGroup(feature.number, link(group), loaded, loading), at, defines=group))
    return group


def prepare_sprite_group(context: Context, statement: ast.SpriteGroup) -> Plan:
    block = SpriteGroup(statement.name.name, statement.at)
    define_block(context, block)
    for field in map(plain, statement.fields):
        value = context.resolver.value(field.value, Scope())
        found = [each.block if isinstance(each, Reference) else None for each in _listed(value)]
        sets = [each for each in found if isinstance(each, SpriteList)]
        if len(sets) != len(found) or not 0 < len(sets) <= _MAX_IN_VIEW:
            raise SourceError(f"expected from 1 to {_MAX_IN_VIEW} sprite sets", field.value.at, "Write `[set, set]`.")
        block.views.append((name_of(field.key, "the name of a list of sprite sets"), sets))

    def plan() -> None:
        context.groups |= {(block, each): Group() for each in block.features}  # So that a mistake is reported once.
        for number in sorted(block.features):
            context.groups[block, number] = _lower_sprite_group(context, block, ITEM_FEATURES[number])

    return plan


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _lower_sprite_group(context: Context, block: SpriteGroup, feature: Feature) -> Group:
    names, is_vehicle = sorted(name for name, _ in block.views), feature.number in VEHICLE_FEATURES
    if feature.views and names != sorted(feature.views) and (is_vehicle or names != [feature.views[-1]]):
        message = f"{feature.a_noun}'s sprite group needs one each of {' and '.join(feature.views)}"
        message += "" if is_vehicle else f", or only {feature.views[-1]}"
        raise SourceError(message, block.at, f"Write `{' '.join(f'{name}: [set];' for name in feature.views)}`.")
    _, second_view = feature.views or _USUAL_VIEWS
    numbers = [(name, set_number(context, each, feature)) for name, sets in block.views for each in sets]
    loaded = tuple(number for name, number in numbers if name != second_view)
    loading = tuple(number for name, number in numbers if name == second_view)
    if max(len(loaded), len(loading)) > _MAX_IN_VIEW:
        raise SourceError(f"the group has more than {_MAX_IN_VIEW} sprite sets", block.at, "Remove some.")
    return _add_group(context, feature, loaded, loading, block.at)
