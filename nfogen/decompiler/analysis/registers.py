"""Numbers for the compiler's registers, which NML cannot name. Those that pass arguments to a switch need one."""

from collections.abc import Iterator, Sequence

from nfogen.decompiler.analysis.records import GrfRecord
from nfogen.decompiler.expressions.expr import Inexpressible, Value
from nfogen.grf.actions.groups import Switch
from nfogen.grf.actions.layouts import SpriteLayout
from nfogen.grf.actions.production import CONSTANT_AMOUNTS, Production
from nfogen.spec.operations import SCRATCH_REGISTERS, SwitchOp, SwitchVariable


class SourceRegisters:
    """Gives each of them the highest of the author's registers that the GRF leaves unused."""

    def __init__(self, records: Sequence[GrfRecord]) -> None:
        used = {number for record in records for number in _registers_of(record.action)}
        self._free = [number for number in range(SCRATCH_REGISTERS.start) if number not in used]
        self._given: dict[int, int] = {}

    def number(self, register: Value) -> Value:
        """The number that a register has in the source."""
        if not (isinstance(register, int) and register in SCRATCH_REGISTERS):
            return register
        if register not in self._given:
            if not self._free:
                raise Inexpressible("the switches use more registers than NML can name")
            self._given[register] = self._free.pop()
        return self._given[register]


def _registers_of(action: object) -> Iterator[int | None]:
    match action:
        case Switch(terms=terms):
            yield from (term.argument for term in terms if term.variable == SwitchVariable.REGISTER)
            stores = (term for term in terms if term.operator == SwitchOp.STORE)
            yield from (term.mask for term in stores if term.variable == SwitchVariable.ALL_ONES)
        case SpriteLayout():
            yield from (number for part in action.parts for number in part.registers.values())
        case Production() if action.version != CONSTANT_AMOUNTS:
            yield from action.values
