"""Faults of a switch that, as with nmlc, are mistakes only if it gets into the GRF. The usual one is its feature."""

from nfogen.compiler.context import Context
from nfogen.compiler.declare import feature_of
from nfogen.compiler.expressions.values import Block, LayoutBlock, Reference, SwitchBlock
from nfogen.diagnostics import SourceError
from nfogen.spec.features import FEATURE_NAMES, LAYOUT_FEATURES, PRODUCTION_FEATURES, feature_at, lists_layouts
from nfogen.spec.rows import Feature, RandomScope
from nfogen.syntax import ast

_ANY_BITS = RandomScope(0, bits=32, triggers=True)
_ANY_SCOPE = dict.fromkeys(("SELF", "PARENT", "TILE"), _ANY_BITS) | dict.fromkeys(
    ("BACKWARD_SELF", "FORWARD_SELF", "BACKWARD_ENGINE", "BACKWARD_SAMEID"), _ANY_BITS._replace(direction=0)
)


def switch_feature(context: Context, expr: ast.Expr) -> Feature:
    """The feature of a switch. One that nfogen cannot compile has no rows, and no IDs for items."""
    number = context.resolver.constant(expr, "the feature", range(len(FEATURE_NAMES)))
    name, feature = FEATURE_NAMES[number], feature_at(number)
    if feature and feature.ids:
        context.target.check_feature(feature, expr.at)
        return feature
    if name in context.symbols.failed:  # An item of it has been refused already.
        return feature_of(context, expr)
    return Feature(number, name, "item", random_scopes=_ANY_SCOPE, has_parent=True)


def check_features(context: Context, feature: Feature, references: list[Reference]) -> None:
    """Report each block that an item's graphics reach and that is not for its feature, and raise if there is any."""
    waiting, seen, errors = references.copy(), set[Block](), []
    while waiting:
        reference = waiting.pop()
        block = reference.block
        if block and block.feature and block.feature is not feature:
            errors.append(_wrong_feature(reference, block, block.feature, feature))
        elif block and not block.feature and not _can_show(feature, block):
            errors.append(_wrong_graphics(reference, block, feature))
        elif isinstance(block, LayoutBlock):
            waiting += block.resolve(feature)
        elif block and not block.used and block not in seen:
            seen.add(block)
            waiting += block.references
    for error in errors[1:]:
        context.problems.add(error)
    if errors:
        raise errors[0]


def _can_show(feature: Feature, block: Block) -> bool:
    is_layout = isinstance(block, LayoutBlock)
    return feature.number not in PRODUCTION_FEATURES and is_layout == (feature.number in LAYOUT_FEATURES)


def _wrong_feature(reference: Reference, block: Block, own: Feature, wanted: Feature) -> SourceError:
    message = f"`{block.name}` is a switch for {own.name}, but this is {wanted.name}"
    return SourceError(message, reference.at, "Give each feature its own switch.").also(block.at, "defined here")


def _wrong_graphics(reference: Reference, block: Block, feature: Feature) -> SourceError:
    message, hint = f"{feature.a_noun} is not drawn with a `spritelayout`", "Use a `spriteset`."
    if lists_layouts(feature):
        message, hint = f"{feature.a_noun}'s graphics must end in sprite sets", "List it in `sprite_layouts`."
    if feature.number in PRODUCTION_FEATURES:
        message = f"{feature.a_noun} has no sprites of its own"
        hint = "Give them to its tiles, or name a `produce` block."
    if feature.number in LAYOUT_FEATURES:
        message = f"{feature.a_noun} is drawn with a `spritelayout`, and `{block.name}` is not one"
        hint = "Put a sprite set into a layout, as in `building { sprite: set(index); }`."
    return SourceError(message, reference.at, hint).also(block.at, "defined here")


def warn_of_strays(context: Context) -> None:
    """Warn of each switch whose feature would be a mistake, if it were in the GRF."""
    for block in context.symbols.blocks.values():
        if not isinstance(block, SwitchBlock):
            continue
        other = next((each for each in block.named_for.values() if each.ids and each is not block.feature), None)
        if other:
            message = f"`{block.name}` is a switch for {block.feature.name}, but is used for {other.name}"
            why = "It builds only because it always gives the same result, or the GRF does not need it there."
            context.problems.warn(message, block.at, f"Change its feature, or give each feature its own switch. {why}")
        elif not block.feature.ids:
            message = f"`{block.name}` is a switch for {block.feature.name}, which nfogen does not support"
            context.problems.warn(message, block.at, "Remove it. It builds only because the GRF does not need it.")


def report_unknown_arguments(context: Context) -> None:
    for block in context.symbols.blocks.values():
        if not isinstance(block, SwitchBlock):
            continue
        for error in block.unknown_arguments:
            if block.used or (block.named and block.alias is not None):
                context.problems.add(error)
            else:
                hint = f"Correct it, or remove `{block.name}`. It builds only because the GRF does not need it."
                context.problems.warn(error.message, error.at, hint)
