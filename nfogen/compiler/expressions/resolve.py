"""From an expression to its value: names are looked up, functions applied and constants folded."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from nfogen.compiler.expressions.arguments import ARGUMENT_FORMS
from nfogen.compiler.expressions.checks import constant, expect_count, four_bytes, literal, name_of
from nfogen.compiler.expressions.functions import BYTE, FUNCTIONS, SIGNED_BYTE, read_with, steps, within
from nfogen.compiler.expressions.operators import (
    choose,
    combine,
    is_pure,
    negate,
    number,
    operate,
    sequence,
    truth,
)
from nfogen.compiler.expressions.overflow import GROWING_OPERATORS, OverflowCheck
from nfogen.compiler.expressions.storage import load_permanent, store_permanent
from nfogen.compiler.expressions.symbols import NEWER_VALUES, Symbols
from nfogen.compiler.expressions.texts import with_string_ids
from nfogen.compiler.expressions.values import (
    Block,
    LayoutBlock,
    NamedParameter,
    Need,
    Node,
    Number,
    Operation,
    Read,
    Reference,
    String,
    SwitchBlock,
    Value,
)
from nfogen.compiler.jgrpp import check_test, feature_test, other_addition
from nfogen.diagnostics import SourceError, did_you_mean
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.jgrpp import TEST_FUNCTION
from nfogen.spec.operations import TEXT_STACK
from nfogen.spec.rows import Feature, Storage, Variable
from nfogen.spec.text import CODES
from nfogen.spec.variables import CARGO, GLOBAL_VARIABLES, TABLES, TILE_ARGUMENT, TILE_OFFSETS
from nfogen.spec.versions import FIRST
from nfogen.syntax import ast
from nfogen.syntax.extents import blame

MAX_OPERATIONS = 3_000_000
TABLE_FUNCTIONS = {table.function: kind for kind, table in TABLES.items()}
OWN_FUNCTIONS = ("string", "sound", "import_sound", TEST_FUNCTION, *TABLE_FUNCTIONS)
_PERMANENT = {"STORE_PERM": store_permanent, "LOAD_PERM": load_permanent}


class _UnknownName(SourceError):
    pass


class SoundUse(NamedTuple):
    """A sound at one volume. `source` is a file's name, or a GRF's ID and the number of one of its sounds."""

    source: str | tuple[bytes, int]
    volume: int


class NumberedSound(NamedTuple):
    number: int
    at: int  # Where it is first used.


class ValueChecks(NamedTuple):
    """What the resolver needs in order to warn about values."""

    overflow: OverflowCheck
    value_under_target: Callable[[Number], int | None]
    newer_codes: Mapping[str, str]  # By a string's name: a code in it that the target lacks.
    warn: Callable[[str, int, str], None] = lambda *_: None


_NO_CHECKS = ValueChecks(OverflowCheck(lambda *_: None), lambda _: None, {})


class Scope:
    """The names that hold only here, and what the expressions resolved here refer to."""

    is_layout = False
    unknown_arguments: list[SourceError] | None = None  # Only a `switch` has this list.

    def __init__(
        self, local: Mapping[str, Value] | None = None, feature: Feature | None = None, parent: bool = False
    ) -> None:
        self.local = local or {}
        self.feature = feature
        self.variables = _variables(feature.number, parent) if feature else {}
        owner = feature.parent if parent and feature and feature.parent else feature
        self.storage = owner.storage if owner else Storage.NONE
        self.references: list[Reference] = []
        self.needs: list[Need] = []


@cache
def _variables(feature: int, parent: bool = False) -> dict[str, Variable]:
    own = ITEM_FEATURES[feature].variables_of(parent) if feature in ITEM_FEATURES else ()
    provided = ITEM_FEATURES[feature].provided_variables if own and not parent else ()
    return {row.name: row for row in (*own, *provided, *GLOBAL_VARIABLES)}


def _written_argument(row: Variable) -> int:
    """The constant in a name such as `length(SECTION)`, which chooses among variables that are written alike."""
    return CONSTANTS[row.name.partition("(")[2].removesuffix(")")]


class Resolver:
    """Gives the value of an expression, and records the strings and sounds that it uses."""

    def __init__(self, symbols: Symbols, checks: ValueChecks = _NO_CHECKS) -> None:
        self.symbols = symbols
        self._checks = checks
        self.needs: list[Need] = []  # Of the expressions outside switches, until their statement is checked.
        self.stores: list[Operation] = []
        self.sounds: dict[SoundUse, NumberedSound] = {}
        self.strings: list[String] = []
        self._operations = 0
        self._outside = Scope()  # Of all switches and templates.

    def value(self, expr: ast.Expr, scope: Scope | None = None) -> Value:
        if type(expr) is ast.Number:
            return expr.value
        scope = scope or self._outside
        if type(expr) is ast.Name:
            return scope.local[expr.name] if expr.name in scope.local else self._name(expr, scope)
        self._operations += 1
        if self._operations > MAX_OPERATIONS:
            raise SourceError(f"the set is over the limit of {MAX_OPERATIONS:,} operations", expr.at, "Simplify it.")
        if type(expr) is ast.Binary:
            operator, left, right, at = expr
            if operator in ("&&", "||"):
                return self._logic(expr, scope)
            first, second = self.value(left, scope), self.value(right, scope)
            try:
                result = operate(operator, first, second, at)
            except SourceError as error:
                blame(error, expr)
                raise
            if type(result) is int and operator in GROWING_OPERATORS:
                self._checks.overflow.operation(expr, first, second)
            return result
        if isinstance(expr, ast.Call):
            try:
                return self._call(expr, scope)
            except SourceError as error:
                blame(error, expr)
                raise
        if isinstance(expr, ast.Text):
            return expr.text
        if isinstance(expr, ast.Array):
            return [self.value(item, scope) for item in expr.items]
        if isinstance(expr, ast.Ternary):
            return self._ternary(expr, scope)
        if isinstance(expr, ast.LargeNumber):
            self._checks.overflow.number(expr.written, expr.at)
            return expr.value
        assert isinstance(expr, ast.Unary)
        operand = self.value(expr.operand, scope)
        if expr.operator == "!":
            return negate(number(operand, expr.at), expr.at)
        if expr.operator == "-":
            self._checks.overflow.negation(expr)
        return operate("-", 0 if expr.operator == "-" else -1, operand, expr.at)

    def constant(self, expr: ast.Expr, what: str, allowed: range | None = None, scope: Scope | None = None) -> int:
        return constant(self.value(expr, scope), expr.at, what, allowed)

    def string(self, expr: ast.Expr, what: str) -> String:
        value = self.value(expr)
        if not isinstance(value, String):
            raise SourceError(f"{what} must be a string from a language file", expr.at, "Write `string(STR_NAME)`.")
        return value

    def table_index(self, kind: str, label: Value, at: int) -> int:
        table, name = self.symbols.tables[kind], literal(label, at, "the label")
        if name not in table:
            keyword = TABLES[kind].row.name
            raise SourceError(f'"{name}" is not in the `{keyword}`', at, did_you_mean(name, table, "Add it there."))
        return table[name]

    def _ternary(self, expr: ast.Ternary, scope: Scope) -> Value:
        """The value of a `?:`. Blocks that only the branch not taken names stay out of the GRF."""
        guard = self.value(expr.guard, scope)
        branches = []
        for branch, taken_if in ((expr.yes, True), (expr.no, False)):
            earlier, needs = len(scope.references), len(self._needs_of(scope))
            branches.append(self.value(branch, scope))
            self._drop_unreached_needs(scope, needs, guard, taken_if)
            if isinstance(guard, int) and bool(guard) != taken_if:
                del scope.references[earlier:]
        return choose(guard, branches[0], branches[1], expr.at)

    def _logic(self, expr: ast.Binary, scope: Scope) -> Number:
        left, needs = self._truth(expr.left, scope), len(self._needs_of(scope))
        right = self._truth(expr.right, scope)
        self._drop_unreached_needs(scope, needs, left, expr.operator == "&&")
        return combine(expr.operator[0], left, right, expr.at)

    def _needs_of(self, scope: Scope) -> list[Need]:
        return scope.needs if scope.feature else self.needs

    def _drop_unreached_needs(self, scope: Scope, first: int, guard: Value, matters_if: bool) -> None:
        """Forget what an operand needs, if a version test in `guard` makes the target ignore that operand."""
        needs = self._needs_of(scope)
        if len(needs) > first and isinstance(guard, int | Node):
            under_target = self._checks.value_under_target(guard)
            if under_target is not None and bool(under_target) != matters_if:
                needs[first:] = [need for need in needs[first:] if need.is_variable]

    def _truth(self, expr: ast.Expr, scope: Scope) -> Number:
        return truth(number(self.value(expr, scope), expr.at), expr.at)

    def _name(self, expr: ast.Name, scope: Scope) -> Value:
        if row := scope.variables.get(expr.name):
            return self._variable(row, None, scope, expr.at)
        found = self.symbols.find(expr.name)
        if found is None:
            return self._unlisted(expr.name, expr.at, scope)
        if isinstance(found, Block):
            return self._reference(found, None, scope, expr.at)
        if type(found) is NamedParameter:
            found.is_read = True
        elif expr.name in NEWER_VALUES and (version := self.symbols.version_of(expr.name, found)):
            self._needs_of(scope).append(Need(version, f"`{expr.name}`", expr.at))
        return found

    def _call(self, call: ast.Call, scope: Scope) -> Value:
        name, at = call.name, call.at
        if name == "string":
            expect_count(call.arguments, 1, 0x80, "string(NAME, arguments...)", at)
            string_name = name_of(call.arguments[0], "the name of a string")
            self.strings.append(String(string_name, [self.value(each, scope) for each in call.arguments[1:]], at))
            string = self.strings[-1]
            if code := self._checks.newer_codes.get(string_name):
                self._needs_of(scope).append(Need(CODES[code].since, f"`{{{code}}}` in `{string_name}`", at))
            return string
        if scope.unknown_arguments is not None and (name in scope.variables or name in self.symbols.blocks):
            arguments = [self._argument(each, scope, scope.unknown_arguments) for each in call.arguments]
        else:
            arguments = [self.value(argument, scope) for argument in call.arguments]
        if function := FUNCTIONS.get(name):
            expect_count(arguments, function.fewest, function.most, name + function.arguments, at)
            if name in _PERMANENT and scope.storage is not Storage.NONE:
                return _PERMANENT[name](scope.storage, arguments, at)
            return self._store(arguments, at) if name == "STORE_TEMP" else self._apply(name, arguments, at)
        if name in TABLE_FUNCTIONS:
            expect_count(arguments, 1, 1, f'{name}("LABL")', at)
            return self.table_index(TABLE_FUNCTIONS[name], arguments[0], at)
        if name == TEST_FUNCTION:
            return self._feature_test(arguments, at)
        if name in OWN_FUNCTIONS:
            return self._sound(name == "import_sound", arguments, at)
        if row := scope.variables.get(name):
            return self._variable(row, arguments, scope, at)
        if block := self.symbols.blocks.get(name):
            return self._reference(block, [sequence(argument, at) for argument in arguments], scope, at)
        if rows := [row for written, row in scope.variables.items() if written.startswith(f"{name}(")]:
            chosen = next((row for row in rows if arguments == [_written_argument(row)]), None)
            return self._variable(chosen, None, scope, at) if chosen else self._unlisted(name, at, scope)
        if self.symbols.find(name) is not None:
            raise SourceError(f"`{name}` is not a function", at, "Remove the brackets.")
        return self._unlisted(name, at, scope)

    def _argument(self, expr: ast.Expr, scope: Scope, unknown: list[SourceError]) -> Value:
        """An argument of a variable or a switch. As in nmlc, a switch that nothing uses may have unknown names here."""
        try:
            return self.value(expr, scope)
        except _UnknownName as error:
            unknown.append(error)
            return 0

    def _unlisted(self, name: str, at: int, scope: Scope) -> Read:
        """An unknown name. In a switch of a feature without rows, which is never written, it passes as a variable."""
        is_declared = name in self.symbols.failed or name in self.symbols.later_blocks
        if scope.feature and not scope.feature.ids and not is_declared:
            return Read(0)
        raise self._unknown(name, at, scope)

    def _feature_test(self, arguments: list[Value], at: int) -> Number:
        test = feature_test(arguments, at)
        check_test(test, at, self._checks.warn)
        return self.symbols.jgrpp.answer(test, at)

    def _apply(self, name: str, arguments: list[Value], at: int) -> Value:
        if name in ("int", "round") and isinstance(arguments[0], float):
            self._checks.overflow.number(int(arguments[0]), at)
        return FUNCTIONS[name].apply(arguments, at)

    def _store(self, arguments: list[Value], at: int) -> Value:
        value, register = arguments
        if isinstance(value, Node) and isinstance(register, int) and register in TEXT_STACK:
            value = with_string_ids(value, at)
        store = self._apply("STORE_TEMP", [value, register], at)
        assert isinstance(store, Operation)
        self.stores.append(store)
        return store

    def _variable(self, row: Variable, arguments: list[Value] | None, scope: Scope, at: int) -> Number:
        if row.argument in ARGUMENT_FORMS:
            return steps(ARGUMENT_FORMS[row.argument](row, arguments or [], at), at, *row.then)
        if len(arguments or ()) != (2 if row.argument == TILE_ARGUMENT else bool(row.argument)):
            form = f"{row.name}({row.argument})" if row.argument else row.name
            raise SourceError(f"wrong arguments for the variable `{row.name}`", at, f"Write `{form}`.")
        if row.since > FIRST:
            scope.needs.append(Need(row.since, f"the variable `{row.name}`", at, is_variable=True))
        if row.is_misnamed:
            self._checks.warn(f"`{row.name}` does not test what its name says, in nmlc or here", at, row.doc)
        if isinstance(row.implied, str):
            implied = self._variable(scope.variables[row.implied], None, scope, at)
            return steps(read_with(row.number, implied, row.shift, row.mask, at), at, *row.then)
        if not arguments:
            return steps(Read(row.number, row.implied, row.shift, row.mask), at, *row.then)
        if row.argument == TILE_ARGUMENT:
            x, y = (combine("&", within(each, at, "a tile's offset", TILE_OFFSETS), 0xF, at) for each in arguments)
            argument = steps(y, at, ("<<", 4), ("|", x))
        elif row.argument == CARGO and not isinstance(arguments[0], str):
            argument = within(arguments[0], at, "a cargo", BYTE)
        elif row.argument in TABLES:
            argument = self.table_index(row.argument, arguments[0], at)
        elif row.argument == "offset":
            argument = combine("&", within(arguments[0], at, "the offset", SIGNED_BYTE), 0xFF, at)
        else:
            argument = number(arguments[0], at)
        return steps(read_with(row.number, argument, row.shift, row.mask, at), at, *row.then)

    def _reference(self, block: Block, arguments: list[Number] | None, scope: Scope, at: int) -> Number:
        block.named = True
        if scope.feature:
            block.named_for.setdefault(scope.feature.number, scope.feature)
        if isinstance(block, SwitchBlock) and block.alias is not None and arguments is None:
            if not isinstance(block.alias, Reference) or block.alias.block is None:
                return block.alias
            block = block.alias.block
        if scope.is_layout and not isinstance(block, SwitchBlock):
            hint = "A sprite set can only be the whole `sprite` or `palette`, as in `sprite: set(index);`."
            raise SourceError(f"`{block.name}` cannot be part of a value in a layout", at, hint)
        parameters = block.arguments if isinstance(block, (SwitchBlock, LayoutBlock)) else []
        if len(arguments or ()) != len(parameters):
            error = SourceError(f"`{block.name}` takes {len(parameters)} arguments", at, "Match its definition.")
            raise error.also(block.at, "defined here")
        reference = Reference(block, arguments if isinstance(block, SwitchBlock) or parameters else None, at)
        reference.pure = block.pure
        if arguments:
            for parameter, argument in zip(parameters, arguments, strict=True):
                parameter.given.append(argument)
                reference.pure &= is_pure(argument)
        scope.references.append(reference)
        return reference

    def _sound(self, imported: bool, arguments: list[Value], at: int) -> int:
        from nfogen.spec.features.soundeffects import FIRST_CUSTOM_SOUND  # Most sets have no sounds.

        form = "import_sound(GRF ID, number, volume)" if imported else 'sound("file.wav", volume)'
        expect_count(arguments, 1 + imported, 2 + imported, form, at)
        volume = constant(arguments[-1], at, "the volume", range(101)) if len(arguments) > 1 + imported else 100
        source: str | tuple[bytes, int] = literal(arguments[0], at, "the first argument")
        if imported:
            source = four_bytes(arguments[0], at, "the GRF ID"), constant(arguments[1], at, "the sound", range(0x10000))
        new = NumberedSound(FIRST_CUSTOM_SOUND + len(self.sounds), at)
        return self.sounds.setdefault(SoundUse(source, volume), new).number

    def _unknown(self, name: str, at: int, scope: Scope) -> SourceError:
        if name in self.symbols.failed:
            return SourceError(f"`{name}` has a mistake in its definition", at, "Correct that first.").follow_on(True)
        if name in self.symbols.later_blocks:
            error = SourceError(f"`{name}` is used before it is defined", at, "Move its definition above this.")
            return error.also(self.symbols.later_blocks[name], "defined here")
        if scope.feature and (parent := scope.feature.parent):
            for is_parent, whose, word in ((True, parent.noun, "PARENT"), (False, scope.feature.noun, "SELF")):
                if name in _variables(scope.feature.number, is_parent):
                    hint = f"It belongs to the {whose}. Read it in a `{word}` switch, which can be called from here."
                    return SourceError(f"the variable `{name}` cannot be read here", at, hint)
        if owners := [feature.name for feature in ITEM_FEATURES.values() if name in _variables(feature.number)]:
            hint = f"It can be read in a switch for {' or '.join(owners)}."
            return SourceError(f"the variable `{name}` cannot be read here", at, hint)
        if calls := [f"`{written}`" for written in scope.variables if written.startswith(f"{name}(")]:
            return SourceError(f"wrong arguments for the variable `{name}`", at, f"Write {' or '.join(calls)}.")
        if addition := other_addition(name, at, "variable", "constant", "feature"):
            return addition
        if name in FUNCTIONS or name in OWN_FUNCTIONS:
            return SourceError(f"`{name}` is a function", at, f"Call it, as in `{name}(...)`.")

        def hint_for_name() -> str:
            known = [*scope.local, *scope.variables, *self.symbols.names(), *FUNCTIONS, *OWN_FUNCTIONS]
            if name.startswith("STR_"):
                return f"A string from a language file is written `string({name})`."
            if len(name) == 4 and name.isupper():
                return did_you_mean(name, known, "A label is a name once the `cargotable` or a type table lists it.")
            return did_you_mean(name, known, "Define it, or check its spelling.")

        return _UnknownName(f"unknown name `{name}`", at, hint_for_name)
