"""Comments for Actions 6, 7, 9, D, E and 10: the code that runs while a GRF loads."""

from nfogen.diagnostics.words import counted
from nfogen.grf.actions.control import Assign, Deactivate, Label, Patch, Skip
from nfogen.grf.actions.properties import Properties
from nfogen.nfo.comments.lines import RecordLines
from nfogen.spec.describe import feature_test_text, quoted
from nfogen.spec.operations import (
    GAME_SETTING_DATA,
    IMMEDIATE,
    PARAMETERS,
    RESERVE_SPRITES_DATA,
    SPECIAL,
    AssignOp,
    Condition,
    LoadVariable,
)
from nfogen.spec.variables import FEATURE_BITS, GAME_SETTINGS, LOAD_BITS, LOAD_VARIABLES

_VARIABLES: dict[int, str] = {variable: variable.name.lower() for variable in LoadVariable}
_VARIABLES |= {number: name for name, number in LOAD_VARIABLES.items()} | {LoadVariable.ALL_ONES: "-1"}
_BITS: dict[tuple[int, int], str] = {place: name for name, place in LOAD_BITS.items()}
_BITS |= {(LoadVariable.FEATURE_BITS, bit): name for name, bits in FEATURE_BITS.items() for bit in bits}
_SETTINGS = {setting.number: name for name, setting in reversed(GAME_SETTINGS.items())}
_COMPARISONS: dict[int, str] = {
    Condition.EQUAL: "==",
    Condition.UNEQUAL: "!=",
    Condition.LESS: "<",
    Condition.GREATER: ">",
}
_LABEL_TESTS: dict[int, str] = {
    Condition.GRF_ACTIVE: "GRF {} is active",
    Condition.GRF_NOT_ACTIVE: "GRF {} is not active",
    Condition.GRF_WILL_BE_ACTIVE: "GRF {} is not active yet, but will be",
    Condition.GRF_IS_OR_WILL_BE_ACTIVE: "GRF {} is or will be active",
    Condition.GRF_NEVER_ACTIVE: "GRF {} is not and will not be active",
    Condition.NO_CARGO: "!cargotype_available({})",
    Condition.HAS_CARGO: "cargotype_available({})",
    Condition.NO_RAIL_TYPE: "!railtype_available({})",
    Condition.HAS_RAIL_TYPE: "railtype_available({})",
    Condition.NO_ROAD_TYPE: "!roadtype_available({})",
    Condition.HAS_ROAD_TYPE: "roadtype_available({})",
    Condition.NO_TRAM_TYPE: "!tramtype_available({})",
    Condition.HAS_TRAM_TYPE: "tramtype_available({})",
}
_OPERATIONS: dict[int, str] = {
    AssignOp.COPY: "{0}",
    AssignOp.ADD: "{} + {}",
    AssignOp.SUBTRACT: "{} - {}",
    AssignOp.UNSIGNED_MULTIPLY: "{} * {}, unsigned",
    AssignOp.MULTIPLY: "{} * {}",
    AssignOp.UNSIGNED_SHIFT: "{} << {}, unsigned",
    AssignOp.SHIFT: "{} << {}",
    AssignOp.AND: "{} & {}",
    AssignOp.OR: "{} | {}",
    AssignOp.UNSIGNED_DIVIDE: "{} / {}, unsigned",
    AssignOp.DIVIDE: "{} / {}",
    AssignOp.UNSIGNED_MODULO: "{} % {}, unsigned",
    AssignOp.MODULO: "{} % {}",
}
_ID_SIZE = 4


def patch(action: Patch, lines: RecordLines) -> str:
    lines.take(1)
    for parameter, size, offset, adds in action.changes:
        verb = f"add {_variable(parameter)} to" if adds else f"write {_variable(parameter)} over"
        lines.take(lines.after_extended(2), f"{verb} {counted(size, 'byte')} at offset {offset}{_field(offset, lines)}")
    lines.take(1)
    return f"change sprite {lines.grf.number(lines.index + 1)} while loading"


def skip(action: Skip, lines: RecordLines) -> str:
    lines.take_rest()
    grf = lines.grf
    label = grf.label_from(action.target, lines.index)
    after = lines.index + action.target + 1
    if label is not None:
        landing = f"jump to label 0x{action.target:02X}, at sprite {grf.number(label)}"
    elif action.target and after < len(grf.records):
        landing = f"skip {counted(action.target, 'sprite')}, to sprite {grf.number(after)}"
    else:
        landing = "skip the rest of the file"
    return f"if {_feature_test(action, lines) or _condition(action)}, {landing}"


def assign(action: Assign, lines: RecordLines) -> str:
    lines.take_rest()
    data = action.data or 0
    if action.right == SPECIAL:
        value = _special(action.left, data)
    else:
        number = str(data - (data >> 31 << 32))
        sources = (number if source == IMMEDIATE else _variable(source) for source in (action.left, action.right))
        value = _OPERATIONS.get(action.operation, "an unknown operation on {} and {}").format(*sources)
    return f"{_variable(action.target)} = {value}{', unless it is set' if action.if_unset else ''}"


def deactivate(action: Deactivate, lines: RecordLines) -> str:
    lines.take_text(2, _ID_SIZE * len(action.grf_ids))
    return f"deactivate({', '.join(map(quoted, action.grf_ids))})"


def label(action: Label, lines: RecordLines) -> str:
    lines.take_text(2, len(action.comment))
    return f"label 0x{action.label:02X}"


def _variable(number: int) -> str:
    return f"param[{number}]" if number < PARAMETERS else _VARIABLES.get(number, f"variable 0x{number:02X}")


def _label(value: int) -> str:
    return quoted(value.to_bytes(_ID_SIZE, "little"))


def _field(offset: int, lines: RecordLines) -> str:
    """The property that holds this offset of the next record."""
    target = lines.grf.actions.get(lines.index + 1)
    if not isinstance(target, Properties):
        return ""
    number = next((each.number for each in reversed(target.properties) if each.offset < offset), None)
    row = None if number is None else lines.grf.properties.row(target.feature, number)
    return f", in {row.name}" if row and row.name else ""


def _feature_test(action: Skip, lines: RecordLines) -> str:
    """The condition, if it reads the answer to one of JGRPP's feature tests."""
    by_value = action.variable == LoadVariable.TEST_RESULTS
    holds, fails = (Condition.EQUAL, Condition.UNEQUAL) if by_value else (Condition.BIT_SET, Condition.BIT_CLEAR)
    test = lines.grf.extensions.test_at(action.variable, action.value)
    if test is None or action.condition not in (holds, fails):
        return ""
    return feature_test_text(test) if action.condition == holds else f"!{feature_test_text(test)}"


def _condition(action: Skip) -> str:
    variable = _variable(action.variable)
    if action.condition <= Condition.BIT_CLEAR:
        bit = _BITS.get((action.variable, action.value), f"bit {action.value} of {variable}")
        return f"{bit} is {'set' if action.condition == Condition.BIT_SET else 'clear'}"
    if action.condition in _COMPARISONS:
        variable = variable if action.mask is None else f"({variable} & 0x{action.mask:X})"
        value = action.value if action.value <= 0xFFFF else f"0x{action.value:08X}"
        return f"{variable} {_COMPARISONS[action.condition]} {value}"
    return _LABEL_TESTS.get(action.condition, "an unknown condition holds").format(_label(action.value))


def _special(source: int, data: int) -> str:
    if data == GAME_SETTING_DATA:
        return f"the game's {_SETTINGS.get(source, f'setting 0x{source:02X}')}"
    if data & 0xFF != 0xFF:
        return f"the version of GRF {_label(data)}" if source == SPECIAL else f"param[{_label(data)}, {source}]"
    if data & 0xFFFF == RESERVE_SPRITES_DATA and not source:
        return f"reserve_sprites({data >> 16})"
    return f"resource operation {source}, on {data >> 16} of kind 0x{data >> 8 & 0xFF:02X}"
