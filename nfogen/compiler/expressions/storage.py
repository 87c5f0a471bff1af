"""`STORE_PERM` and `LOAD_PERM`: the registers that a town or another owner keeps in the saved game."""

from nfogen.compiler.expressions.checks import dword, four_bytes
from nfogen.compiler.expressions.functions import BYTE, read_with, within
from nfogen.compiler.expressions.operators import ALL_BITS, combine, is_pure, nodes_of, number
from nfogen.compiler.expressions.values import Node, Number, Operation, Read, Reference, Value
from nfogen.diagnostics import SourceError
from nfogen.spec.operations import OWN_GRF, STORAGE_OWNER_REGISTER, SwitchVariable
from nfogen.spec.rows import Storage


def store_permanent(storage: Storage, arguments: list[Value], at: int) -> Number:
    value, register = number(arguments[0], at), within(arguments[1], at, "a permanent register", BYTE)
    if storage is Storage.FOR_EACH_GRF:
        value = _with_owner(value, OWN_GRF, at)
    return combine("store_permanent", value, register, at)


def load_permanent(storage: Storage, arguments: list[Value], at: int) -> Number:
    register = within(arguments[0], at, "a permanent register", BYTE)
    if storage is not Storage.FOR_EACH_GRF:
        if len(arguments) > 1:
            raise SourceError("only a town keeps registers for each GRF", at, "Remove the GRF ID.")
        return read_with(SwitchVariable.PERMANENT, register, 0, ALL_BITS, at)
    owner = _owner(arguments[1], at) if len(arguments) > 1 else OWN_GRF
    if isinstance(register, int):
        read = combine("then", _set_owner(owner, at), Read(SwitchVariable.PERMANENT, register), at)
    else:
        indirect = Read(SwitchVariable.INDIRECT, SwitchVariable.PERMANENT)
        read = combine("then", _with_owner(register, owner, at), indirect, at)
    assert isinstance(read, Node)
    read.pure = is_pure(register)  # Otherwise a `?:` around it would be a procedure, and keep only 15 bits.
    return read


def _owner(grf_id: Value, at: int) -> int:
    return grf_id if isinstance(grf_id, int) else dword(four_bytes(grf_id, at, "the GRF ID"))


def _set_owner(owner: int, at: int) -> Number:
    return combine("store", owner, STORAGE_OWNER_REGISTER, at)


def _with_owner(value: Number, owner: int, at: int) -> Number:
    """The value, with the owner's register set once it has been worked out."""
    if any(_may_change_owner(node, owner) for node in nodes_of(value)):
        return combine("keep", value, _set_owner(owner, at), at)
    return combine("then", _set_owner(owner, at), value, at)


def _may_change_owner(node: Node, owner: int) -> bool:
    if isinstance(node, Operation) and node.operator == "store":
        return isinstance(node.right, Node) or (node.right == STORAGE_OWNER_REGISTER and node.left != owner)
    return isinstance(node, Reference)
