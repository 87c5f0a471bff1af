"""Comments for Actions 2 and 3: groups, switches, and the items that use them."""

from functools import lru_cache

from nfogen.diagnostics.words import counted
from nfogen.grf.actions.graphics import Graphics
from nfogen.grf.actions.groups import ADD_DIVIDE, SWITCH_WIDTHS, RandomSwitch, SetGroup, Switch, Term
from nfogen.grf.actions.production import BY_CARGO, CONSTANT_AMOUNTS, Production
from nfogen.nfo.comments.lines import RecordLines, feature_name, item_name, table_entry
from nfogen.nfo.index import reads_only
from nfogen.spec.features import FEATURES
from nfogen.spec.operations import CALLBACK_RESULT, SwitchOp, SwitchVariable
from nfogen.spec.rows import Feature, Variable
from nfogen.spec.variables import CARGO, GLOBAL_VARIABLES, TILE_ARGUMENT, tile_offsets

_OPERATORS: dict[int, str] = {operator: operator.name.lower().replace("_", " ") for operator in SwitchOp} | {
    SwitchOp.ADD: "+",
    SwitchOp.SUBTRACT: "-",
    SwitchOp.MULTIPLY: "*",
    SwitchOp.DIVIDE: "/",
    SwitchOp.MODULO: "%",
    SwitchOp.AND: "&",
    SwitchOp.OR: "|",
    SwitchOp.XOR: "^",
    SwitchOp.SHIFT_LEFT: "<<",
    SwitchOp.SHIFT_RIGHT: ">>",
    SwitchOp.UNSIGNED_SHIFT_RIGHT: ">>>",
    SwitchOp.STORE: "STORE_TEMP in register",
    SwitchOp.STORE_PERMANENT: "STORE_PERM in register",
    SwitchOp.TAKE: "start again with",
}
_SPECIAL_VARIABLES: dict[int, str] = {
    SwitchVariable.PARAMETER: "param[{}]",
    SwitchVariable.REGISTER: "LOAD_TEMP({})",
    SwitchVariable.PERMANENT: "LOAD_PERM({})",
    SwitchVariable.PROCEDURE: "the result of group 0x{:02X}",
    SwitchVariable.INDIRECT: "var[0x{:02X}], with the value so far as its argument",
}
_UNKNOWN = Feature(-1, "", "item")
_HEAD_SIZE, _WORD = 4, 2
_ALL_BITS = 0xFFFFFFFF
_DIRECTION, _ALL_TRIGGERS = 0xC0, 0x80


def set_group(action: SetGroup, lines: RecordLines) -> str:
    views = FEATURES.get(action.feature, _UNKNOWN).views
    if views:
        lines.take(_HEAD_SIZE + 1)
        for view, sets in zip(views, (action.loaded, action.loading), strict=True):
            lines.take(_WORD * len(sets), f"{view}: {_sets(sets)}")
    else:
        sets = action.loaded + action.loading
        lines.take(_HEAD_SIZE + 1 + _WORD * len(sets), _sets(sets))
    return f"spritegroup 0x{action.id:02X}, {feature_name(action.feature)}"


def switch(action: Switch, lines: RecordLines) -> str:
    width = SWITCH_WIDTHS[action.kind]
    lines.take(_HEAD_SIZE)
    for position, term in enumerate(action.terms):
        size = bool(position) + _WORD + (term.argument is not None) + width * (3 if term.adjust else 1)
        operator = f"{_OPERATORS.get(term.operator, 'an unknown operator')} " if position else ""
        lines.take(size, operator + _term(action.feature, not action.kind & 1, term))
    lines.take(1, counted(len(action.ranges), "range") if action.ranges else "no ranges: return the value")
    names = _value_names(action, lines)
    for result, low, high in action.ranges:
        values = f"{low}..{high}" if low != high else names.get(low, str(low))
        lines.take(_WORD + 2 * width, f"{values}: {_result(result, lines)}")
    lines.take(_WORD, f"default: {_result(action.default, lines)}" if action.ranges else "the default, for graphics")
    scope = "SELF" if action.kind & 1 else "PARENT"
    return f"switch 0x{action.id:02X}, {feature_name(action.feature)}, {scope}"


def random_switch(action: RandomSwitch, lines: RecordLines) -> str:
    direction = None if action.distance is None else action.distance & _DIRECTION
    scope = FEATURES.get(action.feature, _UNKNOWN).random_scope_name(action.kind, direction, action.first_bit)
    if action.distance is not None and scope:
        scope += f"({action.distance & ~_DIRECTION or 'register 256'})"
    triggers = action.triggers & ~_ALL_TRIGGERS
    again = f"; chosen again on {'all' if action.triggers & _ALL_TRIGGERS else 'any'} of triggers 0x{triggers:02X}"
    summary = f"{counted(len(action.results), 'choice')}, by random bits from bit {action.first_bit}"
    lines.take(_HEAD_SIZE + (action.distance is not None) + 3, summary + (again if triggers else ""))
    for choice, result in enumerate(action.results):
        lines.take(_WORD, f"{choice}: {_result(result, lines)}")
    return f"random_switch 0x{action.id:02X}, {feature_name(action.feature)}, {scope or f'type {action.kind:02X}'}"


def graphics(action: Graphics, lines: RecordLines) -> str:
    feature = FEATURES.get(action.feature, _UNKNOWN)
    size = 3
    for _ in action.ids:
        size = lines.after_extended(size)
    lines.take(size + 1)
    for number, group in action.layers:
        layer = feature.layer_at(number)
        other = f"cargo {table_entry(CARGO, number, lines.grf)}" if feature.by_cargo else f"entry {number:02X}"
        lines.take(1 + _WORD, f"{layer.name if layer else other}: {_result(group, lines)}")
    used = feature.has_default or feature is _UNKNOWN
    lines.take(_WORD, f"default: {_result(action.default, lines)}" if used else "the default, which is not used")
    items = ", ".join(item_name(action.feature, item, lines.grf) for item in action.ids) or "the whole feature"
    return f"{'livery_override' if action.livery_override else 'graphics'} of {items}, {feature_name(action.feature)}"


def _sets(sets: tuple[int, ...]) -> str:
    named = (f"return {each - CALLBACK_RESULT}" if each & CALLBACK_RESULT else f"spriteset {each}" for each in sets)
    return ", ".join(named) or "no sprites, so a callback fails"


def _result(result: int, lines: RecordLines) -> str:
    if result & CALLBACK_RESULT:
        return f"return {result - CALLBACK_RESULT}"
    index = lines.grf.group_before(result, lines.index)
    return f"group 0x{result:02X}" + ("" if index is None else f", from sprite {lines.grf.number(index)}")


def _value_names(action: Switch, lines: RecordLines) -> dict[int, str]:
    """Names for the values of a switch.

    Some switches have callbacks for values, or the properties that a callback changes.
    """
    callbacks = FEATURES.get(action.feature, _UNKNOWN).callbacks[::-1]
    names = {}
    if reads_only(action, SwitchVariable.CALLBACK):
        names = {row.number: row.name if row.changes is None else "a property" for row in callbacks} | {0: "graphics"}
    elif reads_only(action, SwitchVariable.CALLBACK_INFO) and lines.index in lines.grf.property_switches:
        names = {row.changes: row.name for row in callbacks if row.changes is not None}
    return {number: f"0x{number:02X} ({name})" for number, name in names.items()}


@lru_cache(maxsize=4096)  # A set repeats few terms very often.
def _term(feature: int, parent: bool, term: Term) -> str:
    text = _reading(FEATURES.get(feature, _UNKNOWN).variables_of(parent), term)
    return f"({text} + {term.add}) {'/' if term.adjust & ADD_DIVIDE else '%'} {term.divisor}" if term.adjust else text


def _reading(variables: tuple[Variable, ...], term: Term) -> str:
    if term.variable == SwitchVariable.ALL_ONES:
        value = _ALL_BITS >> term.shift & term.mask
        return str(value - (_ALL_BITS + 1) * (value >> 31))
    if term.variable in _SPECIAL_VARIABLES:
        return _bits_of(_SPECIAL_VARIABLES[term.variable].format(term.argument), term.shift, term.mask, _ALL_BITS)
    rows = [row for row in (*variables, *GLOBAL_VARIABLES) if row.number == term.variable]
    argument = "" if term.argument is None else f"({term.argument})"
    if term.argument is not None and rows and rows[0].argument == TILE_ARGUMENT:
        argument = str(tile_offsets(term.argument))
    if exact := [row.name for row in rows if (row.shift, (1 << row.size) - 1) == (term.shift, term.mask)]:
        return " or ".join(name + argument for name in exact)
    for row in rows:
        if row.shift <= term.shift and term.mask << term.shift < 1 << row.shift + row.size:
            return _bits_of(row.name + argument, term.shift - row.shift, term.mask, (1 << row.size) - 1)
    last = "" if term.argument is None else f", {term.argument}"
    return f"var[0x{term.variable:02X}, {term.shift}, 0x{term.mask:X}{last}]"


def _bits_of(name: str, shift: int, mask: int, whole: int) -> str:
    text = name + (f" >> {shift}" if shift else "") + ("" if mask == whole else f" & 0x{mask:X}")
    return name if text == name else f"({text})"


def production(action: Production, lines: RecordLines) -> str:
    def written(value: int) -> str:
        return str(value) if action.version == CONSTANT_AMOUNTS else f"LOAD_TEMP({value})"

    lines.take(4)
    for verb, amounts in (("uses", action.inputs), ("makes", action.outputs)):
        if action.version == BY_CARGO:
            lines.take(1, f"how many cargoes it {verb}")
        for place, (cargo, value) in enumerate(amounts, 1):
            whose = f"its cargo number {place}" if cargo is None else f"entry {cargo} of the cargotable"
            lines.take(
                2 if action.version in (CONSTANT_AMOUNTS, BY_CARGO) else 1, f"{verb} {written(value)} of {whose}"
            )
    lines.take(1, f"asked again unless {written(action.again)} is 0")
    return f"produce 0x{action.id:02X}"
