"""The numbers of operators, conditions, variables and message codes."""

from enum import IntEnum

from nfogen.spec.versions import V14

IMMEDIATE = 0xFF  # As an Action D source: the record's own data.
SPECIAL = 0xFE  # As its second source: read another GRF or the game, or reserve something.
GAME_SETTING_DATA = 0x0000FFFF
RESERVE_SPRITES_DATA = 0x08FF  # With the count in the high word.
PARAMETERS = 128
SETTING_PARAMETERS = 64  # The rest are for named parameters and scratch values.

CALLBACK_RESULT = 0x8000
GROUP_IDS = 256
FIRST_SCRATCH_REGISTER = 0x80
LAST_SCRATCH_REGISTER = 0xFF
SCRATCH_REGISTERS = range(FIRST_SCRATCH_REGISTER, LAST_SCRATCH_REGISTER + 1)
LAST_REGISTER = 0x10F
COUNT_REGISTER = 0x100
STORAGE_OWNER_REGISTER = 0x100  # Holds a GRF's ID, or `OWN_GRF`, while a town's storage is used.
OWN_GRF = -1
TEXT_STACK = range(0x100, LAST_REGISTER + 1)  # The registers that hold the arguments of a callback's text.
SELF_SCOPE = 0x89  # Of a switch with 32-bit values.
PARENT_SCOPE = 0x8A

PROPERTY_CALLBACK = 0x36
PURCHASE_LAYER = 0xFF  # Action 3's entry for the purchase list or the build menu.

DEFAULT_LANGUAGE = 0x7F
EXTENDED_STRINGS, EXTENDED_STRINGS_SINCE = range(0xE000, 0x10000), V14
CALLBACK_STRINGS = (range(0xD000, 0xD400),)
PROPERTY_STRINGS = (range(0xDC00, 0xE000), range(0xD800, 0xDC00), EXTENDED_STRINGS)


class SwitchOp(IntEnum):
    ADD = 0x00
    SUBTRACT = 0x01
    MIN = 0x02
    MAX = 0x03
    UNSIGNED_MIN = 0x04
    UNSIGNED_MAX = 0x05
    DIVIDE = 0x06
    MODULO = 0x07
    UNSIGNED_DIVIDE = 0x08
    UNSIGNED_MODULO = 0x09
    MULTIPLY = 0x0A
    AND = 0x0B
    OR = 0x0C
    XOR = 0x0D
    STORE = 0x0E
    TAKE = 0x0F
    STORE_PERMANENT = 0x10
    ROTATE = 0x11
    COMPARE = 0x12
    UNSIGNED_COMPARE = 0x13
    SHIFT_LEFT = 0x14
    UNSIGNED_SHIFT_RIGHT = 0x15
    SHIFT_RIGHT = 0x16


class SwitchVariable(IntEnum):
    """The variables that the machinery of a switch uses."""

    CALLBACK = 0x0C
    CALLBACK_INFO = 0x10
    ALL_ONES = 0x1A
    LAST_RESULT = 0x1C
    INDIRECT = 0x7B
    PERMANENT = 0x7C
    REGISTER = 0x7D
    PROCEDURE = 0x7E
    PARAMETER = 0x7F


MORE_CALLBACK_INFO = 0x18
VARIABLES_WITH_ARGUMENT = range(0x60, 0x80)


class AssignOp(IntEnum):
    """The operators of Action D. A shift by a negative count goes right."""

    COPY = 0x00
    ADD = 0x01
    SUBTRACT = 0x02
    UNSIGNED_MULTIPLY = 0x03
    MULTIPLY = 0x04
    UNSIGNED_SHIFT = 0x05
    SHIFT = 0x06
    AND = 0x07
    OR = 0x08
    UNSIGNED_DIVIDE = 0x09
    DIVIDE = 0x0A
    UNSIGNED_MODULO = 0x0B
    MODULO = 0x0C


class Condition(IntEnum):
    """The conditions on which Actions 7 and 9 skip. LESS and GREATER are unsigned."""

    BIT_SET = 0x00
    BIT_CLEAR = 0x01
    EQUAL = 0x02
    UNEQUAL = 0x03
    LESS = 0x04
    GREATER = 0x05
    GRF_ACTIVE = 0x06
    GRF_NOT_ACTIVE = 0x07
    GRF_WILL_BE_ACTIVE = 0x08
    GRF_IS_OR_WILL_BE_ACTIVE = 0x09
    GRF_NEVER_ACTIVE = 0x0A
    NO_CARGO = 0x0B
    HAS_CARGO = 0x0C
    NO_RAIL_TYPE = 0x0D
    HAS_RAIL_TYPE = 0x0E
    NO_ROAD_TYPE = 0x0F
    HAS_ROAD_TYPE = 0x10
    NO_TRAM_TYPE = 0x11
    HAS_TRAM_TYPE = 0x12


class LoadVariable(IntEnum):
    """What Actions 6, 7, 9 and D can read, beyond the parameters."""

    CLIMATE = 0x83
    LOADING_STAGE = 0x84
    FEATURE_BITS = 0x85
    TRAFFIC_SIDE = 0x86
    GRF_ID = 0x88
    TTDPATCH_VERSION = 0x8B
    PALETTE = 0x8D
    TRAIN_Y_OFFSET = 0x8E
    TEST_RESULTS = 0x91  # Always 0, but in JGRPP it equals the value of each feature test that holds.
    GAME_MODE = 0x92
    ALL_ONES = 0x9A
    PLATFORM = 0x9D
    MISC_BITS = 0x9E
    OPENTTD_VERSION = 0xA1
    DIFFICULTY = 0xA2
    DATE = 0xA3
    YEAR = 0xA4


MESSAGE_SEVERITIES = ("NOTICE", "WARNING", "ERROR", "FATAL")
BUILT_IN_MESSAGES = (
    "REQUIRES_TTDPATCH",
    "REQUIRES_DOS_WINDOWS",
    "USED_WITH",
    "INVALID_PARAMETER",
    "MUST_LOAD_BEFORE",
    "MUST_LOAD_AFTER",
    "REQUIRES_OPENTTD",
)
CUSTOM_MESSAGE = 0xFF


OLD_INPUTS, OLD_OUTPUTS = 3, 2  # An industry's cargoes, where properties and production go by position.
