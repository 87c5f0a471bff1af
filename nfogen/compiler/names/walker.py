"""Goes through the statements and gives each name its meaning, even in code that the compiler never reaches."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from nfogen.compiler.context import Context
from nfogen.compiler.declare import TABLE_KINDS
from nfogen.compiler.expressions.resolve import TABLE_FUNCTIONS
from nfogen.compiler.lower.graphics import entry_names
from nfogen.compiler.names.lookup import TABLE_NUMBERS, Lookup, Surroundings, variable
from nfogen.compiler.names.meanings import NO_OWNER, Meaning, NameKind, Occurrence
from nfogen.compiler.sprites import SpriteList
from nfogen.diagnostics import SourceError
from nfogen.spec.features import ITEM_FEATURES, FeatureId
from nfogen.spec.operations import BUILT_IN_MESSAGES, MESSAGE_SEVERITIES
from nfogen.spec.rows import Feature, Kind
from nfogen.spec.sprites import FONTS, SPRITE_FLAGS
from nfogen.spec.variables import CARGO, LOAD_VARIABLES
from nfogen.syntax import ast

_AT_LOAD, _EARLY = Surroundings(), Surroundings(is_early=True)
_VALUE_KINDS = (NameKind.CONSTANT, NameKind.SETTING, NameKind.PARAMETER, NameKind.ITEM, NameKind.BLOCK)


def _words(names: Iterable[str]) -> dict[str, Meaning]:
    return {name: Meaning(NameKind.WORD, name) for name in names}


def occurrences(context: Context, statements: Sequence[ast.Statement]) -> list[Occurrence]:
    """Every name of the statements, in order. The context has been through `declare` and `prepare_all`."""
    walker = _Walker(context)
    for statement in ast.walk(statements):
        walker.statement(statement)
    return sorted(map(walker.settled, walker.found), key=lambda each: each.at)


class _Walker:
    def __init__(self, context: Context) -> None:
        self.found: list[Occurrence] = []
        self._context = context
        self._defined: set[Meaning] = set()
        self._lookup = Lookup(context, self._defined)
        self._item: Feature | None = None  # That of the latest item.
        self._features: dict[int, Feature] = {}  # All that the source names.

    def settled(self, occurrence: Occurrence) -> Occurrence:
        """Give a meaning to a name whose definition has a mistake, or that stands in a layout which nothing uses."""
        if occurrence.meaning.kind is not NameKind.UNKNOWN:
            return occurrence
        name = occurrence.meaning.name
        declared = next((each for kind in _VALUE_KINDS if (each := Meaning(kind, name)) in self._defined), None)
        meaning = declared or variable(name, Surroundings(features=list(self._features.values())))
        return occurrence._replace(meaning=meaning or occurrence.meaning)

    def statement(self, statement: ast.Statement) -> None:
        match statement:
            case ast.Switch():
                self._switch(statement)
            case ast.SpriteBlock():
                self._sprite_block(statement)
            case ast.Template(name, parameters, sprites, labels, at):
                self._define(name, NameKind.TEMPLATE, at)
                self._sprites(sprites, labels, self._arguments(parameters, at), at)
            case ast.Item(arguments, _, at):
                self._item = self._feature(arguments[:1])
                self._values((*arguments[:1], *arguments[2:]), _EARLY)
                self._define(_argument(arguments, 1), NameKind.ITEM, at)
            case ast.Properties(fields):
                for field in fields:
                    self._property(field)
            case ast.Graphics():
                self._graphics(statement)
            case ast.GrfBlock():
                self._grf(statement)
            case ast.SpriteGroup(name, fields, at):
                self._define(name, NameKind.BLOCK, at)
                self._fields(fields)
            case ast.SpriteLayout():
                self._layout(statement)
            case ast.Produce():
                self._produce(statement)
            case ast.TileLayout():
                self._tile_layout(statement)
            case ast.TableBlock():
                self._table(statement)
            case ast.TownNamesBlock():
                self._town_names(statement)
            case ast.BaseCost(fields):
                prices = (each.key.name for each in fields if isinstance(each.key, ast.Name))
                words = _words(name for name in prices if self._context.symbols.find(name) is None)
                self._pairs(fields, Surroundings(words))
            case ast.SnowLine(arguments, fields):
                self._plain_words(arguments)
                self._pairs(fields, _AT_LOAD)
            case ast.Conditional(branches):
                self._values(branch.condition for branch in branches)
            case ast.Loop(condition):
                self._values([condition])
            case ast.Command(keyword="error", arguments=arguments):
                self._values(arguments[:1], Surroundings(_words(MESSAGE_SEVERITIES)))
                self._values(arguments[1:2], Surroundings(_words(BUILT_IN_MESSAGES)))
                self._values(arguments[2:])
            case ast.Command(arguments=arguments):
                self._values(arguments)
            case ast.Constant(name, value, at):
                self._values([value], _EARLY)
                self._define(name, NameKind.CONSTANT, at)
            case ast.Assignment(target, value, at):
                self._values([value])
                name_written = target.name if isinstance(target, ast.Name) else ""
                if name_written in self._context.symbols.parameters and name_written not in LOAD_VARIABLES:
                    self._define(target, NameKind.PARAMETER, at)
                else:
                    self._values([target])

    def _use(self, name: ast.Expr | None, kind: NameKind, owner: int = NO_OWNER) -> None:
        """Record a name whose place decides its kind. Anything else that stands there is a value."""
        if isinstance(name, ast.Name):
            self.found.append(Occurrence(name.at, Meaning(kind, name.name, owner)))
        else:
            self._values([name])

    def _define(self, name: ast.Expr | None, kind: NameKind, statement: int, owner: int = NO_OWNER) -> None:
        if isinstance(name, ast.Name):
            self.found.append(Occurrence(name.at, Meaning(kind, name.name, owner), statement))
            self._defined.add(self.found[-1].meaning)
        else:
            self._values([name])

    def _values(self, values: Iterable[ast.Expr | None], around: Surroundings = _AT_LOAD) -> None:
        waiting = list(values)
        while waiting:
            match expr := waiting.pop():
                case ast.Name():
                    self.found.append(Occurrence(expr.at, self._lookup.name(expr.name, around)))
                case ast.Number():
                    pass
                case ast.Binary():
                    waiting += expr.left, expr.right
                case ast.Call():
                    waiting += self._call(expr, around)
                case ast.Array():
                    waiting += expr.items
                case ast.Ternary():
                    waiting += expr.guard, expr.yes, expr.no
                case ast.Unary():
                    waiting.append(expr.operand)

    def _call(self, call: ast.Call, around: Surroundings) -> list[ast.Expr]:
        """Record a call, and return the arguments that are plain values."""
        meaning = self._lookup.call(call.name, around)
        self.found.append(Occurrence(call.at, meaning))
        block = self._context.symbols.blocks.get(call.name) if meaning.kind is NameKind.BLOCK else None
        if call.name == "string":
            self._use(_argument(call.arguments, 0), NameKind.STRING)
            return call.arguments[1:]
        if call.name in TABLE_FUNCTIONS:
            self._quoted_labels(call.arguments, TABLE_FUNCTIONS[call.name])
        elif isinstance(block, SpriteList) and block.variants:
            self._values(call.arguments, around._replace(local={**self._sprite_labels(block), **around.local}))
            return []
        return call.arguments

    def _quoted_labels(self, values: Iterable[ast.Expr], table: str) -> None:
        labels = (_quoted(each) for each in values if isinstance(each, ast.Text))
        for label in labels:
            self._use(label, NameKind.LABEL, TABLE_NUMBERS[table])

    def _plain_words(self, words: Iterable[ast.Expr]) -> None:
        for word in words:
            self._use(word, NameKind.WORD)

    def _arguments(self, names: Iterable[ast.Expr], statement: int) -> dict[str, Meaning]:
        local = {}
        for name in names:
            self._define(name, NameKind.ARGUMENT, statement, statement)
            if isinstance(name, ast.Name):
                local[name.name] = self.found[-1].meaning
        return local

    def _fields(self, fields: Iterable[ast.Field | ast.NestedField], around: Surroundings = _AT_LOAD) -> None:
        """Lines whose keys are words of the language."""
        for field in fields:
            self._use(field.key, NameKind.WORD)
            if isinstance(field, ast.NestedField):
                self._pairs(field.fields, around)
            elif isinstance(field.key, ast.Name) and field.key.name == "type":
                self._use(field.value, NameKind.WORD)
            else:
                self._values([field.value], around)

    def _pairs(self, fields: ast.Fields, keys: Surroundings) -> None:
        """Lines whose keys are values too."""
        for field in fields:
            self._values([field.key], keys)
            self._values([field.value] if isinstance(field, ast.Field) else ())

    def _feature(self, arguments: Sequence[ast.Expr]) -> Feature | None:
        with suppress(SourceError, RecursionError):
            if arguments and (feature := ITEM_FEATURES.get(self._context.resolver.constant(arguments[0], ""))):
                return self._features.setdefault(feature.number, feature)
        return None

    def _grf(self, block: ast.GrfBlock) -> None:
        for group in block.groups:
            self._values([group.number])
            for setting in group.settings:
                self._define(setting.name, NameKind.SETTING, setting.name.at)
                self._fields(setting.fields)
        self._fields(block.fields)

    def _switch(self, switch: ast.Switch) -> None:
        arguments, feature = switch.arguments, self._feature(switch.arguments)
        scope, rest = _argument(arguments, 1), arguments[3:]
        is_parent = isinstance(scope, ast.Name | ast.Call) and scope.name == "PARENT"
        local = {} if switch.random else self._arguments(rest[:-1], switch.at)
        around = Surroundings(local, [feature] if feature else [], is_parent)
        self._values(arguments[:1])
        if isinstance(scope, ast.Call):
            self._values(scope.arguments, around)
            scope = ast.Name(scope.name, scope.at)
        self._use(scope, NameKind.WORD)
        if switch.random:
            self._values(rest)
        else:
            self._values(rest[-1:], around)
        words = ("dependent", "independent") if switch.random else ("default",)
        for case in switch.cases:
            is_word = isinstance(case.low, ast.Name) and case.low.name in words
            self._values((case.low, case.high), Surroundings(_words(words)) if is_word else _AT_LOAD)
            if is_word and switch.random:
                self._use(case.result, NameKind.BLOCK)
            else:
                self._values([case.result], around)
        self._define(_argument(arguments, 2), NameKind.BLOCK, switch.at)

    def _property(self, field: ast.Field | ast.NestedField) -> None:
        self._use(field.key, NameKind.PROPERTY, self._item.number if self._item else NO_OWNER)
        if isinstance(field, ast.NestedField):
            return
        if isinstance(field.value, ast.Array) and self._item:
            key = field.key.name if isinstance(field.key, ast.Name) else getattr(field.key, "value", None)
            row = next((row for row in self._item.properties if key in (row.name, row.number)), None)
            if row and row.value.kind is Kind.TILE_LAYOUTS:
                for name in field.value.items:
                    self._use(name, NameKind.TILE_LAYOUT)
                return
            if row and row.value.kind is Kind.LABEL_INDICES:
                self._quoted_labels(field.value.items, row.value.table)
        self._values([field.value])

    def _graphics(self, graphics: ast.Graphics) -> None:
        feature = self._item
        names = ["default", *(entry_names(feature) if feature else ())]
        self._values([graphics.wagon])
        for case in graphics.cases:
            if isinstance(case.low, ast.Name) and case.low.name in names:
                self._use(case.low, NameKind.ENTRY, feature.number if feature else NO_OWNER)
            else:
                self._values((case.low, case.high))
            self._values([case.result], Surroundings(features=[feature] if feature else []))

    def _sprite_block(self, block: ast.SpriteBlock) -> None:
        first, rest = _argument(block.arguments, 0), block.arguments[1:]
        self._define(block.name, NameKind.REPLACEMENT, block.at)
        if block.keyword == "spriteset":
            self._define(first, NameKind.BLOCK, block.at)
        elif block.keyword == "alternative_sprites":
            name, context = first.name if isinstance(first, ast.Name) else "", self._context
            is_set = context.named_sprite_lists.get(name) is context.symbols.blocks.get(name)
            self._use(first, NameKind.BLOCK if is_set else NameKind.REPLACEMENT)
        elif block.keyword == "replacenew":
            self._use(first, NameKind.WORD)
        else:
            self._values([first], Surroundings(_words(FONTS if block.keyword == "font_glyph" else ())))
        if block.keyword in ("spriteset", "alternative_sprites") and len(rest) >= 2:
            for zoom_or_depth in rest[:2]:
                self._use(zoom_or_depth, NameKind.BUILT_IN)
            rest = rest[2:]
        self._values(rest, _EARLY)
        self._sprites(block.sprites, block.labels, {}, block.at)

    def _sprites(
        self, lines: list[ast.SpriteLine], labels: list[ast.SpriteLabel], local: dict[str, Meaning], statement: int
    ) -> None:
        around = Surroundings(_words(SPRITE_FLAGS) | local)
        for label in labels:
            self._define(ast.Name(label.name, label.at), NameKind.SPRITE_LABEL, label.at, statement)
        for line in lines:
            if isinstance(line, ast.Call):
                self._use(ast.Name(line.name, line.at), NameKind.TEMPLATE)
                self._values(line.arguments, around)
            elif isinstance(line, ast.Array):
                self._values(line.items, around)
            else:
                self._values((bound for change in line.changes for bound in change), around)

    def _sprite_labels(self, sprites: SpriteList) -> dict[str, Meaning]:
        """The labels of a sprite set, which it writes itself or gets from templates."""
        found: dict[str, Meaning] = {}
        templates, seen = self._context.templates.defined, set()
        waiting = [(sprites.first.lines, sprites.first.labels, sprites.at)]
        while waiting:
            lines, labels, statement = waiting.pop()
            found |= {each.name: Meaning(NameKind.SPRITE_LABEL, each.name, statement) for each in labels}
            for line in lines:
                if isinstance(line, ast.Call) and line.name not in seen and (template := templates.get(line.name)):
                    seen.add(line.name)
                    waiting.append((template.sprites, template.labels, template.at))
        return found

    def _layout(self, layout: ast.SpriteLayout) -> None:
        block = self._context.symbols.blocks.get(layout.name.name)
        features = list(block.named_for.values()) if block else []
        around = Surroundings(self._arguments(layout.parameters, layout.at), features)
        self._define(layout.name, NameKind.BLOCK, layout.at)
        for part in layout.parts:
            self._use(part.keyword, NameKind.WORD)
            self._fields(part.fields, around)

    def _produce(self, produce: ast.Produce) -> None:
        around = Surroundings(features=[ITEM_FEATURES[FeatureId.INDUSTRIES]])
        self._define(produce.name, NameKind.BLOCK, produce.at)
        self._values(produce.arguments, around)
        for field in (field for fields in produce.by_cargo for field in fields if isinstance(field, ast.Field)):
            self._use(field.key, NameKind.LABEL, TABLE_NUMBERS[CARGO])
            self._values([field.value], around)

    def _tile_layout(self, layout: ast.TileLayout) -> None:
        self._define(layout.name, NameKind.TILE_LAYOUT, layout.at)
        self._fields(layout.fields)
        for x, y, tile in layout.tiles:
            name = tile.name if isinstance(tile, ast.Name) else ""
            self._values((x, y))
            if name == "clear" or name in self._context.symbols.items:
                self._use(tile, NameKind.WORD if name == "clear" else NameKind.ITEM)
            else:
                self._values([tile])

    def _table(self, table: ast.TableBlock) -> None:
        for label, fallbacks in table.entries:
            name = _quoted(label) if isinstance(label, ast.Text) else label
            self._define(name, NameKind.LABEL, table.at, TABLE_NUMBERS[TABLE_KINDS[table.keyword]])
            self._plain_words(fallbacks.items if fallbacks else ())

    def _town_names(self, block: ast.TownNamesBlock) -> None:
        self._define(_argument(block.arguments, 0), NameKind.TOWN_NAMES, block.at)
        self._fields(block.fields)
        for piece in (piece for part in block.parts for piece in part.pieces):
            self._use(ast.Name(piece.name, piece.at), NameKind.WORD)
            if piece.name == "town_names":
                self._use(_argument(piece.arguments, 0), NameKind.TOWN_NAMES)
            self._values(piece.arguments[piece.name == "town_names" :])


def _argument(arguments: Sequence[ast.Expr], index: int) -> ast.Expr | None:
    return arguments[index] if index < len(arguments) else None


def _quoted(label: ast.Text) -> ast.Name:
    return ast.Name(label.text, label.at + 1)
