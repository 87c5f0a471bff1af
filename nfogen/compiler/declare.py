"""The first pass: names that can be used above their definition, and each statement's place."""

from collections.abc import Sequence
from functools import cache

from nfogen.compiler.context import Context, Item
from nfogen.compiler.expressions.checks import constant, defined_twice, expect_count, literal, name_of, one_of
from nfogen.compiler.expressions.operators import combine
from nfogen.compiler.expressions.values import NamedParameter, Parameter
from nfogen.compiler.jgrpp import may_make_tests, other_addition
from nfogen.compiler.sprites import SpriteList, ZoomAndDepth
from nfogen.diagnostics import SourceError
from nfogen.spec.constants import CONSTANTS, names_for
from nfogen.spec.features import EMPTY_ITEM_FEATURES, FEATURE_NAMES, ITEM_FEATURES
from nfogen.spec.jgrpp import GAME_BITS
from nfogen.spec.operations import LoadVariable
from nfogen.spec.rows import Feature
from nfogen.spec.sprites import BIT_DEPTHS, ZOOM_LEVELS
from nfogen.spec.variables import TABLES
from nfogen.syntax import ast

TABLE_KINDS = {table.row.name: kind for kind, table in TABLES.items()}
_PLATFORM = "ttd_platform"
SPRITE_BLOCK_FORMS = {
    "spriteset": (1, 5, "spriteset(name, zoom, depth, file, mask file)"),
    "alternative_sprites": (3, 5, "alternative_sprites(name, zoom, depth, file, mask file)"),
    "replace": (1, 2, "replace name(first sprite, file)"),
    "replacenew": (1, 3, "replacenew name(type, file, offset)"),
    "base_graphics": (0, 2, "base_graphics name(first sprite, file)"),
    "font_glyph": (2, 3, "font_glyph name(font, first character, file)"),
}


def feature_of(context: Context, expr: ast.Expr, is_empty_item: bool = False) -> Feature:
    number = context.resolver.constant(expr, "the feature", range(len(FEATURE_NAMES)))
    if is_empty_item and number in EMPTY_ITEM_FEATURES:
        return EMPTY_ITEM_FEATURES[number]
    if number not in ITEM_FEATURES:
        hint = "NML has no properties or graphics for it. Write its records in a `raw` block."
        name = FEATURE_NAMES[number]
        error = other_addition(name, expr.at, "feature") or SourceError(f"`{name}` is not supported", expr.at, hint)
        error = error.follow_on(name in context.symbols.failed)
        context.symbols.failed.add(name)
        raise error
    feature = ITEM_FEATURES[number]
    context.target.check_feature(feature, expr.at)
    return feature


def declare(context: Context, statements: Sequence[ast.Statement]) -> None:
    declarer = _Declarer(context)
    every_statement = list(ast.walk(statements))
    for statement in every_statement:
        try:
            declarer.declare(statement)
        except SourceError as error:
            report_failed(context, statement, error)
    for statement in every_statement:
        if isinstance(statement, ast.SpriteBlock) and statement.keyword == "alternative_sprites":
            with context.problems:
                declarer.add_alternative(statement)
    _hide_test_results(context, statements)


def _hide_test_results(context: Context, statements: Sequence[ast.Statement]) -> None:
    """Keep the answers to JGRPP's feature tests out of `ttd_platform`, unless `raw` blocks ask for them there."""

    def is_mapped(at: int, name: str) -> bool:
        return at in context.items and name in _mapped_names(context.items[at].feature.number)

    text, symbols = context.problems.source.text, context.symbols
    if _PLATFORM in text and not symbols.jgrpp.has_tests and may_make_tests(text, statements, is_mapped):
        symbols.own_built_ins[_PLATFORM] = combine("&", Parameter(int(LoadVariable.PLATFORM)), GAME_BITS, 0)


@cache
def _mapped_names(feature: int) -> frozenset[str]:
    return frozenset(row.name for row in ITEM_FEATURES[feature].properties if row.mapped_as)


def report_failed(context: Context, statement: ast.Statement, error: SourceError) -> None:
    """Report the mistake in a statement, and keep every use of the name that it defines from being another."""
    context.problems.add(error)
    names: Sequence[ast.Expr | None] = ()
    match statement:
        case ast.Switch() | ast.Item():
            names = statement.arguments[1:3]  # The mistake may be a missing argument.
        case ast.SpriteBlock():
            names = [statement.name, *statement.arguments[:1]] if statement.keyword == "spriteset" else [statement.name]
        case ast.Constant() | ast.SpriteGroup() | ast.SpriteLayout() | ast.Produce():
            names = [statement.name]
        case ast.GrfBlock():
            context.symbols.failed.add("GRFID")
    context.symbols.failed.update(name.name for name in names if isinstance(name, ast.Name))


class _Declarer:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._symbols = context.symbols
        self._first_at: dict[str, int] = {}
        self._taken_ids = context.out.claims.item_ids
        self._next_id: dict[int, int] = {}
        self._sized: dict[tuple[int, int], tuple[Item, int]] = {}  # By feature and ID: its item, and where.

    def declare(self, statement: ast.Statement) -> None:
        match statement:
            case ast.SpriteBlock() if statement.keyword != "alternative_sprites":
                self._sprite_block(statement)
            case ast.Switch() if len(statement.arguments) > 2 and isinstance(statement.arguments[2], ast.Name):
                self._symbols.later_blocks.setdefault(statement.arguments[2].name, statement.at)
            case ast.SpriteGroup() | ast.SpriteLayout() | ast.Produce():
                self._symbols.later_blocks.setdefault(statement.name.name, statement.at)
            case ast.TileLayout():
                self._once(f"the tile layout `{statement.name.name}`", statement.at)
                self._context.tile_layouts[statement.name.name] = statement
            case ast.Template():
                self._context.templates.define(statement)
            case ast.Item():
                self._item(statement)
            case ast.Constant():
                self._constant(statement)
            case ast.TableBlock():
                self._table(statement)
            case ast.GrfBlock():
                self._once("the `grf` block", statement.at)
            case ast.Assignment(target=ast.Name() as target) if self._symbols.find(target.name) is None:
                self._symbols.parameters[target.name] = NamedParameter(target.at)

    def _once(self, what: str, at: int) -> None:
        if self._first_at.setdefault(what, at) != at:
            raise defined_twice(what, at, self._first_at[what])

    def _constant(self, statement: ast.Constant) -> None:
        name = statement.name.name
        if name in CONSTANTS:
            raise SourceError(f"`{name}` is a built-in constant", statement.name.at, "Choose another name.")
        self._once(f"the constant `{name}`", statement.name.at)
        value = self._context.resolver.value(statement.value)
        is_constant = isinstance(value, str | float)
        self._symbols.constants[name] = value if is_constant else constant(value, statement.value.at, f"`{name}`")

    def _table(self, table: ast.TableBlock) -> None:
        self._once(f"the `{table.keyword}`", table.at)
        kind = TABLE_KINDS[table.keyword]
        indices = self._symbols.tables[kind]
        indices.clear()
        for index, (label, _) in enumerate(table.entries):
            name = label.name if isinstance(label, ast.Name) else label.text
            if TABLES[kind].fallbacks or name not in indices:  # nmlc's choice among repeats.
                indices[name] = index

    def _item(self, item: ast.Item) -> None:
        arguments = item.arguments
        if arguments and (feature := feature_of(self._context, arguments[0], not item.body)).sizes:
            expect_count(arguments, 1, 4, "item(feature, name, ID, size)", item.at)
        else:
            expect_count(arguments, 1, 3, "item(feature, name, ID)", item.at)
        size = self._size(feature, arguments[3]) if len(arguments) > 3 else 0
        count = feature.sizes.get(size, 1)
        name = name_of(arguments[1], "the item's name") if len(arguments) > 1 else ""
        limit = self._context.target.rules.ids_for(feature)
        given = self._context.resolver.constant(arguments[2], "the ID") if len(arguments) > 2 else -1
        if not -1 <= given < limit:
            message = f"{feature.a_noun}'s ID must be from 0 to {limit - 1}, not {given}"
            raise SourceError(message, arguments[2].at, f"A GRF has {limit} IDs for {feature.noun}s.")
        number = self._symbols.items.get(name, given)
        if given not in (-1, number):
            raise SourceError(f"`{name}` already has the ID {number}", arguments[2].at, "Leave the ID out here.")
        if number >= limit:
            message = f"`{name}` is already an item of another feature, with the ID {number}"
            raise SourceError(message, arguments[1].at, "Choose another name.")
        taken = self._taken_ids.setdefault(feature.number, set())
        if number == -1:
            start = self._next_id.get(feature.number, feature.first_free_id)
            start = self._next_id[feature.number] = next((n for n in range(start, limit) if n not in taken), limit)
            number = next((n for n in range(start, limit) if taken.isdisjoint(range(n, n + count))), limit)
            if meaning := feature.id_names and names_for(feature.id_names).get(number):
                hint = f"The ID says what it replaces. Give one of `{feature.id_names}*` after the name."
                self._context.problems.warn(f"this {feature.noun} has no ID, and gets `{meaning}`", item.at, hint)
        if number + count > limit:
            hint = "Remove one, or give alternatives the same ID and choose among them with `if`."
            raise SourceError(f"a GRF can have at most {limit} {feature.noun}s", item.at, hint)
        declared = Item(feature, number, size)
        if feature.sizes:
            self._check_overlap(declared, item.at)
        taken.update(range(number, number + count))
        if name:
            self._symbols.items[name] = number
            self._context.named_items.add((feature.number, name))
        self._context.items[item.at] = declared

    def _size(self, feature: Feature, expr: ast.Expr) -> int:
        size = self._context.resolver.constant(expr, "the size")
        if size not in feature.sizes:
            family = next(prefix for prefix in feature.constants if prefix.endswith("_SIZE_"))
            raise SourceError(f"{feature.a_noun} cannot have the size {size}", expr.at, f"Use one of `{family}*`.")
        return size

    def _check_overlap(self, item: Item, at: int) -> None:
        for number in range(item.id, item.id + item.ids):
            other, other_at = self._sized.setdefault((item.feature.number, number), (item, at))
            if (other.id, other.ids) != (item.id, item.ids):
                message = f"the ID {number} already belongs to {item.feature.a_noun} of another size or first ID"
                hint = "Each tile takes one ID. Choose another ID, or give the same size again."
                raise SourceError(message, at, hint).also(other_at, "defined here")

    def _sprite_block(self, block: ast.SpriteBlock) -> None:
        expect_count(block.arguments, *SPRITE_BLOCK_FORMS[block.keyword], block.at)
        is_set = block.keyword == "spriteset"
        name = name_of(block.arguments[0], "the set's name") if is_set else block.name.name if block.name else ""
        sprites = SpriteList(name or block.keyword, block.at)
        if name:
            self._once(f"the block `{name}`", block.at)
            self._context.named_sprite_lists[name] = sprites
        if is_set:
            self._symbols.blocks[name] = sprites
        file = {"font_glyph": 2, "base_graphics": max(len(block.arguments) - 1, 0)}.get(block.keyword, 1)
        variant = self._variant(block, block.arguments[1:] if is_set else block.arguments[file : file + 1])
        sprites.variants[variant.key] = variant
        self._context.sprite_lists[block.at] = sprites

    def add_alternative(self, block: ast.SpriteBlock) -> None:
        expect_count(block.arguments, *SPRITE_BLOCK_FORMS[block.keyword], block.at)
        variant, options = self._variant(block, block.arguments[1:]), self._context.options
        if (variant.full_colour and not options.keep_32bpp) or (variant.zoom and not options.keep_extra_zoom):
            return
        try:
            sprites = one_of(block.arguments[0], self._context.named_sprite_lists, "block of sprites")
        except SourceError as error:
            raise error.follow_on(name_of(block.arguments[0], "a block's name") in self._symbols.failed) from None
        if variant.key in sprites.variants:
            message = f"`{sprites.name}` already has sprites for this zoom and depth, and these replace them"
            self._context.problems.warn(message, block.at, "Remove one of the two, or change its zoom or depth.")
        sprites.variants[variant.key] = variant

    def _variant(self, block: ast.SpriteBlock, arguments: Sequence[ast.Expr]) -> ZoomAndDepth:
        if block.name and block.keyword in ("spriteset", "alternative_sprites"):
            raise SourceError(
                "the name goes inside the brackets", block.name.at, f"Write `{block.keyword}(name, ...)`."
            )
        zoom, depth = 0, 8
        if len(arguments) >= 2:
            zoom, depth = one_of(arguments[0], ZOOM_LEVELS, "zoom level"), one_of(arguments[1], BIT_DEPTHS, "depth")
            arguments = arguments[2:]
        file, mask_file, *_ = *(literal(self._context.resolver.value(a), a.at, "a file") for a in arguments), None, None
        self._context.has_32bpp |= depth == 32 and self._context.options.keep_32bpp
        return ZoomAndDepth(zoom, depth == 32, file, mask_file, block.sprites, block.labels, block.at)
