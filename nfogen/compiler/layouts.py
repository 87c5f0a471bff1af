"""`spritelayout`: its sprites, checked and resolved.

A layout names no feature, yet its values can read variables. So they are resolved when graphics first reach it, once
for each feature.
"""

from collections.abc import Mapping
from typing import NamedTuple

from nfogen.compiler.context import Context
from nfogen.compiler.expressions.checks import constant, defined_twice, expect_count, name_of, one_of, plain
from nfogen.compiler.expressions.functions import BYTE, SIGNED_BYTE, within
from nfogen.compiler.expressions.operators import combine, negate, sequence
from nfogen.compiler.expressions.resolve import Scope
from nfogen.compiler.expressions.values import LayoutBlock, Number, Reference, Value, WrittenPart
from nfogen.compiler.sprites import SpriteList
from nfogen.diagnostics import SourceError, did_you_mean
from nfogen.spec.features import LAYOUT_FEATURES
from nfogen.spec.layouts import CHILD_Z, MAX_LAYOUT_SPRITES, NUMBER_MASK, Recolouring
from nfogen.spec.rows import Feature
from nfogen.syntax import ast

GROUND, BUILDING, CHILD = "ground", "building", "childsprite"
EXTENTS = ("xextent", "yextent", "zextent")
_OF_ALL = ("sprite", "hide_sprite", "recolour_mode", "palette")
PART_FIELDS = {
    GROUND: _OF_ALL,
    CHILD: (*_OF_ALL, "always_draw", "xoffset", "yoffset"),
    BUILDING: (*_OF_ALL, "always_draw", "xoffset", "yoffset", "zoffset", *EXTENTS),
}
_CONSTANTS = {"recolour_mode": range(Recolouring.BOTH), "always_draw": range(2)} | dict.fromkeys(EXTENTS, BYTE)
_BUILDING_OFFSETS = {"xoffset": SIGNED_BYTE, "yoffset": SIGNED_BYTE, "zoffset": range(CHILD_Z + 1, SIGNED_BYTE.stop)}


class SetSprite(NamedTuple):
    """A sprite of a sprite set. `offset` is None if the source gives none.

    Where the graphics give the set, `sprites` is None for `DEFAULT`, or the index that follows `CUSTOM`.
    """

    sprites: SpriteList | int | None
    offset: Number | None


class ResolvedPart(NamedTuple):
    """A `WrittenPart` with values. `hide_sprite` is turned round, since the game's register says when to draw."""

    keyword: str
    values: dict[str, Number | SetSprite]
    at: int


class ResolvedLayout(NamedTuple):
    parts: list[ResolvedPart]
    calls: list[Reference]


class _LayoutScope(Scope):
    is_layout = True


def written_parts(context: Context, statement: ast.SpriteLayout) -> list[WrittenPart]:
    """A layout's parts, after every check that needs no feature. Those with a mistake are left out."""
    if not statement.parts:
        raise SourceError("the layout has no sprites", statement.at, "Write `ground { sprite: ...; }`.")
    parts = []
    for part in statement.parts:
        with context.problems:
            parts.append(_written_part(context, part))
    grounds = [part for part in parts if part.keyword == GROUND]
    if len(grounds) > 1:
        hint = "To draw more on the ground, put a `childsprite` before the first `building`."
        raise SourceError("the layout has two `ground` sprites", grounds[1].at, hint).also(grounds[0].at, "the first")
    others = [part for part in parts if part.keyword != GROUND]
    if len(others) > MAX_LAYOUT_SPRITES:
        message = f"a layout can have at most {MAX_LAYOUT_SPRITES} sprites besides its ground, not {len(others)}"
        raise SourceError(message, others[MAX_LAYOUT_SPRITES].at, "Join sprites, or let a switch choose among layouts.")
    return parts


def _written_part(context: Context, part: ast.LayoutPart) -> WrittenPart:
    one_of(part.keyword, PART_FIELDS, "kind of sprite")
    keyword, at = part.keyword.name, part.keyword.at
    fields: dict[str, ast.Field] = {}
    is_sound = True
    for field in part.fields:
        try:
            name = _field_name(keyword, field)
            if name in fields:
                raise defined_twice(f"`{name}`", field.at, fields[name].at)
            fields[name] = plain(field)
        except SourceError as error:
            context.problems.add(error)
            is_sound = False
    if "sprite" not in fields or not is_sound:
        hint = "Write `sprite: set(index);`, or the number of a base sprite."
        raise SourceError(f"this `{keyword}` has no `sprite`", at, hint).follow_on(not is_sound)
    return WrittenPart(keyword, fields, at)


def _field_name(keyword: str, field: ast.Field | ast.NestedField) -> str:
    name, known = name_of(field.key, "the name of a field"), PART_FIELDS[keyword]
    if name not in known:
        owners = " or ".join(f"a `{each}`" for each, names in PART_FIELDS.items() if name in names)
        hint = f"Only {owners} has it." if owners else did_you_mean(name, known, f"It has {', '.join(known)}.")
        raise SourceError(f"a `{keyword}` has no `{name}`", field.at, hint)
    return name


def resolved_layout(
    context: Context, block: LayoutBlock, local: Mapping[str, Value], parts: list[WrittenPart], feature: Feature
) -> ResolvedLayout:
    """A layout's values for one feature. `local` has its parameters. Parts with a mistake are left out."""
    scope, problems = _LayoutScope(local, feature), context.problems
    was_dead, problems.in_dead_code = problems.in_dead_code, False  # Live code may reach the layout later.
    resolved = [each for part in parts if (each := _resolved_part(context, block, part, scope))]
    problems.in_dead_code = was_dead
    block.references += scope.references
    block.needs += scope.needs
    return ResolvedLayout(resolved, scope.references)


def _resolved_part(context: Context, block: LayoutBlock, part: WrittenPart, scope: Scope) -> ResolvedPart | None:
    values: dict[str, Number | SetSprite] = {}
    for name, field in part.fields.items():
        try:
            known = len(scope.references)
            values[name] = _value(context, part.keyword, name, field.value, scope)
            if len(scope.references) > known:
                _check_order(block, scope.references[known:], field.value.at)
        except SourceError as error:
            context.problems.add(error)
    if len(values) < len(part.fields):
        return None
    with context.problems:
        _check_recolouring(part, values.get("recolour_mode", Recolouring.NONE) != Recolouring.NONE)
    return ResolvedPart(part.keyword, values, part.at)


def _check_order(block: LayoutBlock, calls: list[Reference], at: int) -> None:
    for called in (each.block for each in calls):
        if called and called.at > block.at:
            error = SourceError(f"`{called.name}` is used before it is defined", at, "Move its definition above this.")
            raise error.also(called.at, "defined here")


def _check_recolouring(part: WrittenPart, recolours: bool) -> None:
    if recolours and "palette" not in part.fields:
        hint = "Add `palette: PALETTE_USE_DEFAULT;` for the owner's colour, or another palette."
        raise SourceError("this `recolour_mode` needs a `palette`", part.fields["recolour_mode"].at, hint)
    if not recolours and "palette" in part.fields:
        hint = "Add `recolour_mode: RECOLOUR_REMAP;`, or remove the palette."
        raise SourceError("a `palette` does nothing without a `recolour_mode`", part.fields["palette"].at, hint)


def _value(context: Context, keyword: str, name: str, expr: ast.Expr, scope: Scope) -> Number | SetSprite:
    if name in ("sprite", "palette"):
        return _sprite(context, name, expr, scope)
    value, what = sequence(context.resolver.value(expr, scope), expr.at), f"`{name}`"
    if name in _CONSTANTS:
        return constant(value, expr.at, what, _CONSTANTS[name])
    if name == "hide_sprite":
        return _when_drawn(value, expr.at)
    return within(value, expr.at, f"a {keyword}'s {what}", _BUILDING_OFFSETS[name] if keyword == BUILDING else BYTE)


def _when_drawn(hidden: Number, at: int) -> Number:
    """The opposite of `hide_sprite`. As in nmlc, a computed value hides the sprite only when it is exactly 1."""
    return negate(hidden, at) if isinstance(hidden, int) else combine("^", hidden, 1, at)


def _sprite(context: Context, name: str, expr: ast.Expr, scope: Scope) -> Number | SetSprite:
    """A sprite of a set, or the number of a base sprite."""
    resolver = context.resolver
    if isinstance(expr, ast.Ternary):
        guard = resolver.value(expr.guard, _LayoutScope(scope.local, scope.feature))
        if isinstance(guard, int):
            return _sprite(context, name, expr.yes if guard else expr.no, scope)
    if isinstance(expr, ast.Call) and expr.name in ("DEFAULT", "CUSTOM") and expr.name not in context.symbols.blocks:
        return _given_sprite(context, expr, scope)
    if isinstance(expr, ast.Name | ast.Call) and expr.name not in scope.local and expr.name not in scope.variables:
        found = context.symbols.find(expr.name) if isinstance(expr, ast.Name) else context.symbols.blocks.get(expr.name)
        if isinstance(found, SpriteList):
            found.named = found.used = True
            return _set_sprite(context, found, expr, scope)
    value = sequence(resolver.value(expr, scope), expr.at)
    return within(value, expr.at, f"the number of a base {name}", range(NUMBER_MASK + 1))


def _given_sprite(context: Context, call: ast.Call, scope: Scope) -> SetSprite:
    """A sprite of a set that the item's graphics give."""
    if scope.feature and scope.feature.number in LAYOUT_FEATURES:
        message = f"{scope.feature.a_noun}'s layout cannot use `{call.name}`"
        raise SourceError(message, call.at, "Name a sprite set, as in `sprite: set(index);`.")
    arguments, which = call.arguments, None
    if call.name == "CUSTOM":
        expect_count(arguments, 1, 2, "CUSTOM(set, index)", call.at)
        which, arguments = context.resolver.constant(arguments[0], "the set's place in the list", BYTE), arguments[1:]
    expect_count(arguments, 0, 1, "DEFAULT(index)", call.at)
    return SetSprite(which, sequence(context.resolver.value(arguments[0], scope), call.at) if arguments else None)


def _set_sprite(context: Context, sprites: SpriteList, expr: ast.Name | ast.Call, scope: Scope) -> SetSprite:
    arguments = expr.arguments if isinstance(expr, ast.Call) else []
    expect_count(arguments, 0, 1, f"{sprites.name}(index)", expr.at)
    count = context.templates.count(sprites) if sprites.variants else 0  # A set with a mistake has none.
    if not count:
        error = SourceError(f"`{sprites.name}` has no sprites", expr.at, "The game would draw a question mark.")
        raise error.also(sprites.at, "defined here").follow_on(not sprites.variants)
    if not arguments:
        return SetSprite(sprites, None)
    labelled = _LayoutScope({**context.templates.labels(sprites), **scope.local}, scope.feature)
    labelled.references, labelled.needs = scope.references, scope.needs
    index = sequence(context.resolver.value(arguments[0], labelled), arguments[0].at)
    if isinstance(index, int) and index not in range(count):
        message = f"`{sprites.name}` has no sprite {index}"
        error = SourceError(message, arguments[0].at, f"Its sprites are numbered from 0 to {count - 1}.")
        raise error.also(sprites.at, "defined here")
    return SetSprite(sprites, index)
