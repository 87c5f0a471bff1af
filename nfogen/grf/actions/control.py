"""Actions 6, 7, 9, D, E and 10: the code that runs while a GRF loads."""

from typing import NamedTuple

from construct import (
    Check,
    Computed,
    Const,
    GreedyBytes,
    GreedyRange,
    If,
    IfThenElse,
    OneOf,
    Optional,
    Pass,
    PrefixedArray,
    Rebuild,
    Switch,
    this,
)

from nfogen.grf.fields import Byte, Dword, ExtendedByte, Id, RecordLayout, Word
from nfogen.spec.operations import Condition

_ADDS = _IF_UNSET = 0x80


class PatchField(NamedTuple):
    parameter: int
    size: int
    offset: int
    adds: bool = False


class Patch(NamedTuple):
    """Action 6, which writes parameters into the next record."""

    changes: tuple[PatchField, ...]


class Skip(NamedTuple):
    """Action 7 or 9, which skips entries if a condition holds.

    `target` is a label if the GRF has that label, else a count of entries; 0 is all the rest.
    """

    action: int
    variable: int
    size: int
    condition: int
    value: int
    mask: int | None  # Only with size 8.
    target: int


class Assign(NamedTuple):
    target: int
    operation: int
    left: int
    right: int
    data: int | None = None
    if_unset: bool = False


class Deactivate(NamedTuple):
    grf_ids: tuple[bytes, ...]


class Label(NamedTuple):
    label: int
    comment: bytes = b""


_CHANGE = RecordLayout(
    PatchField,
    "parameter" / Byte,
    Check(this.parameter != 0xFF),
    "bits" / Rebuild(Byte, this.size | this.adds * _ADDS),
    "size" / Computed(this.bits & ~_ADDS),
    "adds" / Computed(this.bits >= _ADDS),
    "offset" / ExtendedByte,
)
PATCH = RecordLayout(Patch, Const(b"\x06"), "changes" / GreedyRange(_CHANGE), Const(b"\xff"))

_COMPARED = Switch(this.size, {1: Byte, 2: Word, 4: Dword, 8: Dword}, default=Computed(0))
SKIP = RecordLayout(
    Skip,
    "action" / OneOf(Byte, (7, 9)),
    "variable" / Byte,
    "size" / Byte,
    "condition" / Byte,
    "value" / IfThenElse(this.condition <= Condition.BIT_CLEAR, Byte, _COMPARED),
    "mask" / If((this.size == 8) & (this.condition > Condition.BIT_CLEAR), Dword),
    "target" / Byte,
)
ASSIGN = RecordLayout(
    Assign,
    Const(b"\x0d"),
    "target" / Byte,
    "bits" / Rebuild(Byte, this.operation | this.if_unset * _IF_UNSET),
    "operation" / Computed(this.bits & ~_IF_UNSET),
    "if_unset" / Computed(this.bits >= _IF_UNSET),
    "left" / Byte,
    "right" / Byte,
    "data"
    / IfThenElse(
        lambda action: action._parsing, Optional(Dword), IfThenElse(lambda action: action.data is None, Pass, Dword)
    ),
)
DEACTIVATE = RecordLayout(Deactivate, Const(b"\x0e"), "grf_ids" / PrefixedArray(Byte, Id))
LABEL = RecordLayout(Label, Const(b"\x10"), "label" / Byte, "comment" / GreedyBytes)
