"""Follows strings through the expressions of switches.

A string has two numbers. In an expression it is its ID, which the text stack needs. As a switch's result it is its
place among the callback strings, which is 0xD000 less. These functions find where one form must become the other.
"""

from collections.abc import Iterator, Sequence

from nfogen.compiler.expressions.operators import combine
from nfogen.compiler.expressions.values import (
    FAILED,
    Argument,
    Node,
    Number,
    Operation,
    Read,
    Reference,
    String,
    SwitchBlock,
    Ternary,
)
from nfogen.spec.operations import CALLBACK_STRINGS, SwitchVariable

_FIRST_ID = CALLBACK_STRINGS[0].start
_ID_BITS = 0x8000_8000  # Set in each half of a register that holds the IDs of two strings.


def chooses_string(value: Number) -> bool:
    """Whether a value is a `?:` with a string in a branch. As a result, it is written as a switch."""
    return isinstance(value, Ternary) and any(
        isinstance(each, String) or chooses_string(each) for each in (value.yes, value.no)
    )


def computes_string(result: Number, stores: Sequence[Operation]) -> bool:
    """Whether a callback's result may be a string's ID. Such strings are marked `is_returned`.

    `stores` has each `STORE_TEMP` of the set so far.
    """
    found = False
    seen: set[tuple[Node, bool]] = set()
    registers: set[int | None] = set()
    waiting: list[tuple[Number, bool]] = [(result, True)]
    while waiting:
        value, is_result = waiting.pop()
        if isinstance(value, int) or (value, is_result) in seen:
            continue
        seen.add((value, is_result))
        if isinstance(value, Read) and value.variable == SwitchVariable.REGISTER:
            if value.argument in registers:  # Each look at a register goes through all the stores.
                continue
            registers.add(value.argument)
        if isinstance(value, String) and not is_result:
            found = value.is_returned = True
        elif isinstance(value, Reference) and isinstance(value.block, SwitchBlock):
            block = value.block
            waiting += [(each, each is not block.selector) for each in block.results()]
        else:
            waiting += [(each, is_result and chooses_string(value)) for each in _sources(value, stores)]
    return found


def _sources(value: Node, stores: Sequence[Operation]) -> Iterator[Number]:
    """The values that may pass into this one. Those that are only tested do not."""
    match value:
        case Ternary():
            yield from (value.yes, value.no)
        case Argument():
            yield from value.given
        case Operation(operator="then"):
            yield value.right
        case Operation(operator="store"):
            yield value.left
        case Operation(boolean=False):
            yield from (value.left, value.right)
        case Read(variable=SwitchVariable.REGISTER):
            yield from (each.left for each in stores if each.right == value.argument or isinstance(each.right, Node))
        case Read(variable=SwitchVariable.INDIRECT, argument=SwitchVariable.REGISTER):
            yield from (each.left for each in stores)


def with_string_ids(value: Number, at: int) -> Number:
    """Prepare a value for the text stack: each call in it of a switch that gives only strings becomes an ID.

    Sets written for nmlc add 0xD000 to such a call themselves. They stay as they are.
    """
    match value:
        case Reference(arguments=list()) if _gives_only_strings(value):
            return combine("|", value, _FIRST_ID, at)
        case Ternary():
            value.yes, value.no = with_string_ids(value.yes, at), with_string_ids(value.no, at)
        case Operation(operator="<<", right=16):
            value.left = with_string_ids(value.left, at)
        case Operation(operator="|" | "+", right=int(constant)) if not constant & _ID_BITS:
            value.left = with_string_ids(value.left, at)
        case Operation(operator="|", right=Node()) | Operation(operator="+", right=Operation(operator="<<", right=16)):
            value.left, value.right = with_string_ids(value.left, at), with_string_ids(value.right, at)
        case Operation(operator="+", left=Operation(operator="<<", right=16), right=Node()):
            value.left, value.right = with_string_ids(value.left, at), with_string_ids(value.right, at)
    return value


def _gives_only_strings(call: Reference) -> bool:
    has_string = False
    seen: set[Number] = set()
    waiting: list[Number] = [call]
    while waiting:
        value = waiting.pop()
        if value in seen or value is FAILED:
            continue
        seen.add(value)
        match value:
            case String():
                has_string = True
            case Reference(block=SwitchBlock() as block):
                waiting += block.results()
            case Ternary() | Operation(operator="then") | Argument(given=[_, *_]):
                waiting += _sources(value, ())
            case _:
                return False
    return has_string
