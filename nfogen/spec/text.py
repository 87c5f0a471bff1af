"""String codes and plural rules.

In memory a GRF string is a `str` in which control code N is U+E000 + N, as in the game, and a bare
byte N (a code's argument, or an escape in the source) is U+DC00 + N.
"""

from collections.abc import Callable
from typing import NamedTuple

from nfogen.spec.versions import FIRST, V14, Version

CODE_BASE = 0xE000
BYTE_BASE = 0xDC00
EXTENDED = 0x9A


def raw(*values: int) -> str:
    return "".join(chr(BYTE_BASE + value) for value in values)


def control(number: int, *arguments: int) -> str:
    return chr(CODE_BASE + number) + raw(*arguments)


class Code(NamedTuple):
    """A string code, such as `{COMMA}`."""

    text: str
    size: int = 0  # Bytes that it takes from the text stack.
    static: str = ""  # How a value given in the source is written: "decimal", "hex" or "string".
    since: Version = FIRST


_COLOURS = "BLUE SILVER GOLD RED PURPLE LTBROWN ORANGE GREEN YELLOW DKGREEN CREAM BROWN WHITE LTBLUE GRAY DKBLUE BLACK"
COLOUR_CODES = {name: Code(control(0x88 + index)) for index, name in enumerate(_COLOURS.split())}

CODES = {
    "": Code("\r"),
    "{": Code("{"),
    "NBSP": Code("\xa0"),
    "COPYRIGHT": Code("\xa9"),
    "TINYFONT": Code("\x0e"),
    "BIGFONT": Code("\x0f"),
    **{name: Code(control(0xB4 + index)) for index, name in enumerate(("TRAIN", "LORRY", "BUS", "PLANE", "SHIP"))},
    **COLOUR_CODES,
    "PUSH_COLOUR": Code(control(EXTENDED, 0x1F)),
    "POP_COLOUR": Code(control(EXTENDED, 0x20)),
    "COMMA": Code(control(0x7B), 4, "decimal"),
    "SIGNED_WORD": Code(control(0x7C), 2, "decimal"),
    "UNSIGNED_WORD": Code(control(0x7E), 2, "decimal"),
    "CURRENCY": Code(control(0x7F), 4),
    "STRING": Code(control(0x80), 2, "string"),
    "DATE1920_LONG": Code(control(0x82), 2),
    "DATE1920_SHORT": Code(control(0x83), 2),
    "VELOCITY": Code(control(0x84), 2),
    "SKIP": Code(control(0x85), 2),
    "VOLUME": Code(control(0x87), 2),
    "HEX": Code(control(EXTENDED, 0x08), 4, "hex"),
    "STATION": Code(control(EXTENDED, 0x0C), 2),
    "WEIGHT": Code(control(EXTENDED, 0x0D), 2),
    "DATE_LONG": Code(control(EXTENDED, 0x16), 4),
    "DATE_SHORT": Code(control(EXTENDED, 0x17), 4),
    "POWER": Code(control(EXTENDED, 0x18), 2),
    "VOLUME_SHORT": Code(control(EXTENDED, 0x19), 2),
    "WEIGHT_SHORT": Code(control(EXTENDED, 0x1A), 2),
    "CARGO_LONG": Code(control(EXTENDED, 0x1B), 4),
    "CARGO_SHORT": Code(control(EXTENDED, 0x1C), 4),
    "CARGO_TINY": Code(control(EXTENDED, 0x1D), 4),
    "CARGO_NAME": Code(control(EXTENDED, 0x1E), 2),
    "FORCE": Code(control(EXTENDED, 0x21), 4, since=V14),
    "BYTE_S": Code(control(0x7D)),
    "CURRENCY_QWORD": Code(control(EXTENDED, 0x01)),
    "PUSH_WORD": Code(control(EXTENDED, 0x03)),
    "UNPRINT": Code(control(EXTENDED, 0x04)),
    "BYTE_HEX": Code(control(EXTENDED, 0x06)),
    "WORD_HEX": Code(control(EXTENDED, 0x07), 2),
    "QWORD_HEX": Code(control(EXTENDED, 0x0B)),
}
# The codes that take from the stack, but that a source cannot give a value.
OTHER_CODE_SIZES = {"BYTE_S": 1, "BYTE_HEX": 1, "CURRENCY_QWORD": 8, "QWORD_HEX": 8}
OLD_CODE_NAMES = {
    "DWORD_S": "COMMA",
    "PARAM": "COMMA",
    "WORD_S": "SIGNED_WORD",
    "WORD_U": "UNSIGNED_WORD",
    "POP_WORD": "SKIP",
    "DWORD_HEX": "HEX",
    "WORD_S_TONNES": "WEIGHT",
}

ROTATE = control(0x86)
PUSH_FILLER = control(EXTENDED, 0x03, 0x20, 0x20)
SET_GENDER = control(EXTENDED, 0x0E)
SELECT_CASE = control(EXTENDED, 0x0F)
CHOICE = control(EXTENDED, 0x10)
CHOICE_DEFAULT = control(EXTENDED, 0x11)
CHOICE_END = control(EXTENDED, 0x12)
GENDER_LIST = control(EXTENDED, 0x13)
CASE_LIST = control(EXTENDED, 0x14)
PLURAL_LIST = control(EXTENDED, 0x15)
FIRST_CHOICE_POSITION = 0x80  # How a list of plurals or genders names the first argument.
# For an argument's size and depth in the stack: the filler words and rotations that bring it to the top.
FETCHES = {(4, 4): (0, 2), (4, 2): (1, 2), (2, 6): (0, 1), (2, 4): (1, 1), (2, 2): (2, 1)}

# How many bare bytes follow a code, and an extended code.
ARGUMENT_BYTES = {0x01: 1, 0x1F: 2, 0x81: 2}
EXTENDED_ARGUMENT_BYTES = {0x03: 2, 0x04: 1, 0x0E: 1, 0x0F: 1, 0x10: 1, 0x13: 1, 0x15: 1}


def _ends_in_one(n: int) -> bool:
    return n % 10 == 1 and n % 100 != 11


def _ends_in_few(n: int, last: int) -> bool:
    return 2 <= n % 10 <= last and not 10 <= n % 100 < 20


# For each `##plural` rule, a test for every form but the last.
PLURAL_RULES: tuple[Callable[[int], tuple[bool, ...]], ...] = (
    lambda n: (n == 1,),
    lambda n: (),
    lambda n: (n in (0, 1),),
    lambda n: (_ends_in_one(n), n != 0),
    lambda n: (n == 1, n == 2, n <= 6, n <= 10),
    lambda n: (_ends_in_one(n), _ends_in_few(n, 9)),
    lambda n: (_ends_in_one(n), _ends_in_few(n, 4)),
    lambda n: (n == 1, _ends_in_few(n, 4)),
    lambda n: (n % 100 == 1, n % 100 == 2, n % 100 in (3, 4)),
    lambda n: (_ends_in_one(n),),
    lambda n: (n == 1, 2 <= n <= 4),
    lambda n: (n % 10 in (0, 1, 3, 6, 7, 8),),
    lambda n: (n == 1, n == 0 or 2 <= n % 100 <= 10, 11 <= n % 100 <= 19),
    lambda n: (n in (1, 11), n in (2, 12), 3 <= n <= 19),
    lambda n: (n == 1, n == 0 or 1 <= n % 100 <= 19),
)


def plural_forms(rule: int) -> int:
    return len(PLURAL_RULES[rule](0)) + 1


def plural_form(rule: int, number: int) -> int:
    return (*PLURAL_RULES[rule](abs(number)), True).index(True)
