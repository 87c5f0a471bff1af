"""Where a chain may end when only a few of its variables are known. It is quick, and may name too much."""

from collections.abc import Mapping
from typing import NamedTuple

from nfogen.chains.evaluate import TooComplex, Walk
from nfogen.chains.nodes import COMPUTED, Choice, Leaf, Node, Read, Result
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
    switches: list[Choice] = [root]
    seen: set[Node] = {root}
    for choice in switches:
        for target in _targets(choice, known):
            if isinstance(target, Choice) and target not in seen:
                switches.append(target)
            seen.add(target)
    return Possible(frozenset(each for each in seen if not isinstance(each, Choice)), tuple(switches))


def _targets(choice: Choice, known: Mapping[Read, int]) -> tuple[Node, ...]:
    if not choice.inherits and choice.own_reads <= known.keys():
        try:
            _, target = Walk(lambda _, variable, argument: known.get((variable, argument))).choose(choice)
        except TooComplex:
            return choice.targets
        return (target,)
    return (COMPUTED,) if choice.computes else choice.targets
