"""The Action 2 that says what an industry uses up and produces."""

from typing import Any, NamedTuple

from construct import Computed, Const, Int16sl

from nfogen.grf.fields import Byte, Counted, RecordLayout, Word
from nfogen.spec.operations import OLD_INPUTS, OLD_OUTPUTS

CONSTANT_AMOUNTS, BY_POSITION, BY_CARGO = range(3)  # The versions. The last two hold numbers of registers.
POSITIONS = OLD_INPUTS, OLD_OUTPUTS  # Of the first two versions.


class Amount(NamedTuple):
    """`cargo` indexes the `cargotable`. Without it, the place in the list says which cargo is meant."""

    cargo: int | None
    value: int


class Production(NamedTuple):
    """While `again` is not 0, the game asks once more."""

    feature: int
    id: int
    version: int
    inputs: tuple[Amount, ...]
    outputs: tuple[Amount, ...]
    again: int

    @property
    def values(self) -> tuple[int, ...]:
        return *(each.value for each in (*self.inputs, *self.outputs)), self.again


def _by_position(value: Any, count: int) -> Any:
    return RecordLayout(Amount, "cargo" / Computed(None), "value" / value)[count]


def _production(inputs: Any, outputs: Any) -> RecordLayout:
    head = Const(b"\x02"), "feature" / Byte, "id" / Byte, "version" / Byte
    return RecordLayout(Production, *head, "inputs" / inputs, "outputs" / outputs, "again" / Byte)


_BY_CARGO = Counted(Amount, "cargo" / Byte, "value" / Byte)
PRODUCTIONS = {
    CONSTANT_AMOUNTS: _production(*map(_by_position, (Int16sl, Word), POSITIONS)),
    BY_POSITION: _production(*map(_by_position, (Byte, Byte), POSITIONS)),
    BY_CARGO: _production(_BY_CARGO, _BY_CARGO),
}


def no_production(feature: int) -> Production:
    inputs, outputs = ((Amount(None, 0),) * count for count in POSITIONS)
    return Production(feature, 0, CONSTANT_AMOUNTS, inputs, outputs, 0)
