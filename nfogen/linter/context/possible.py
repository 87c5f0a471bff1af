"""Where a chain may end when only a few of its variables are known. It is quick, and may name too much."""

from collections.abc import Mapping
from typing import NamedTuple

from nfogen.chains.handlers import possible_targets
from nfogen.chains.nodes import Choice, Leaf, Node, Read, Result
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.loader.scenarios.environment import fixed_variables
from nfogen.spec.operations import SwitchVariable


class Possible(NamedTuple):
    """All leaves and switches that some state may lead to. The switches of procedures are left out."""

    leaves: frozenset[Leaf]
    switches: tuple[Choice, ...]

    @property
    def results(self) -> set[int | None]:
        """The callback results. None stands for a computed one."""
        return {leaf.value for leaf in self.leaves if isinstance(leaf, Result)}

    @property
    def may_fail(self) -> bool:
        return not all(isinstance(leaf, Result) for leaf in self.leaves)


def possible_answers(loaded: LoadedGame, root: Node, callback: int | None, info: int | None = None) -> Possible:
    """What a chain may give in this game for one callback, or with None for any."""
    if not isinstance(root, Choice):
        return Possible(frozenset((root,)), ())
    asked: dict[Read, int | None] = {(SwitchVariable.CALLBACK, 0): callback, (SwitchVariable.CALLBACK_INFO, 0): info}
    fixed = loaded.memo.of(fixed_variables, loaded.game, loaded.game.grfs[root.place.grf])
    known = {read: value for read in root.reads if (value := asked.get(read, fixed.get(read))) is not None}
    return loaded.order.memo.get((_possible, root, *known.items()), lambda: _possible(root, known))


def _possible(root: Choice, known: Mapping[Read, int]) -> Possible:
    switches = possible_targets(root, known)
    leaves = (node for targets in switches.values() for node in targets if not isinstance(node, Choice))
    return Possible(frozenset(leaves), tuple(switches))
