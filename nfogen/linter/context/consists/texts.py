"""The texts that callbacks return, and what their codes take from the registers."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from nfogen.linter.context.codes import CODE_NAMES, CODE_SIZES, PUSH, STACK_CODE, stack_codes
from nfogen.linter.context.consists.uses import HandlerUse
from nfogen.loader.features.consists.states import NO_TEXT, TEXT_IN_REGISTER
from nfogen.loader.strings import FIRST_GRF_STRING, Text, translate
from nfogen.spec.operations import COUNT_REGISTER
from nfogen.spec.text import ROTATE
from nfogen.spec.versions import V15

_STACK, _OLDER_STACK = 16, 6  # Registers, from OpenTTD 15 and before.
_OLD_ATTACHING, _OLD_NO_TEXT = 0xFD, 0xFF
_MAX_NESTING = 4


class Demand(NamedTuple):
    """A code that prints a value, the registers that it comes from, and the value if any of them is set."""

    code: str
    registers: frozenset[int]
    value: int | None


class _Byte(NamedTuple):
    register: int | None
    value: int | None


def text_results(use: HandlerUse) -> list[range]:
    """The results that stand for one of the set's texts."""
    if use.grf.header.format_version < 8:
        return [range(_OLD_ATTACHING if use.row.reads_wagon else _OLD_NO_TEXT), range(_OLD_NO_TEXT + 1, NO_TEXT)]
    return [range(NO_TEXT)]


def string_number(use: HandlerUse, result: int, registers: Mapping[int, int]) -> int | None:
    """The ID of the string that a result stands for, if any."""
    if result == TEXT_IN_REGISTER and use.game.scenario.version >= V15:
        return registers.get(COUNT_REGISTER, 0)
    return FIRST_GRF_STRING + result if any(result in each for each in text_results(use)) else None


def text_of(use: HandlerUse, number: int | None) -> Text | None:
    strings, version = use.grf.strings, use.game.scenario.version
    found = None if number is None else strings.find(number, version)
    return found and strings.expand(found.text, version)


def demands(use: HandlerUse, result: int, registers: Mapping[int, int]) -> Iterator[Demand]:
    """What the text of a result takes, in one language after another."""
    text = text_of(use, string_number(use, result, registers)) or {}
    for language in (language for language, each in text.items() if STACK_CODE.search(each)):
        count = _STACK if use.game.scenario.version >= V15 else _OLDER_STACK
        numbers = range(COUNT_REGISTER + (result == TEXT_IN_REGISTER), COUNT_REGISTER + count)
        stack = [
            _Byte(number, registers[number] >> shift & 0xFF if number in registers else None)
            for number in (numbers if use.row.has_text_stack else ())
            for shift in range(0, 32, 8)
        ]
        yield from _demands(use, text[language], language, stack, _MAX_NESTING)


def _demands(use: HandlerUse, text: str, language: int, stack: list[_Byte], depth: int) -> Iterator[Demand]:
    for code in stack_codes(text):
        if code == ROTATE:
            stack[:8] = stack[6:8] + stack[:6]
        elif code.startswith(PUSH):
            stack[:0] = (_Byte(None, ord(each) & 0xFF) for each in code.removeprefix(PUSH))
        else:
            name = CODE_NAMES[code]
            taken = [stack.pop(0) for _ in stack[: CODE_SIZES[name]]]
            is_set = any(each.value is not None for each in taken)
            value = int.from_bytes(bytes(each.value or 0 for each in taken), "little") if is_set else None
            if name != "SKIP":
                yield Demand(name, frozenset(each.register for each in taken if each.register), value)
            if name == "STRING" and depth and (inner := text_of(use, value)):
                yield from _demands(use, translate(inner, language), language, stack, depth - 1)
