"""Checks that a set uses nothing that its `--target` lacks."""

from collections.abc import Iterable

from nfogen.compiler.expressions.operators import FOLD
from nfogen.compiler.expressions.values import (
    Block,
    LayoutBlock,
    NamedParameter,
    Need,
    Number,
    Operation,
    Parameter,
    ProductionBlock,
    RandomBlock,
    Reference,
    SwitchBlock,
    Ternary,
)
from nfogen.diagnostics import Problems, SourceError
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.operations import LoadVariable
from nfogen.spec.rows import Feature
from nfogen.spec.targets import Target
from nfogen.spec.versions import Version
from nfogen.syntax.lexer import to_int32

_GRAPHICS = "the `graphics` block that uses it"  # A switch itself cannot stand inside an `if`.


class TargetCheck:
    """Reports what the target lacks, unless a version test keeps the target from reaching it."""

    def __init__(self, target: Target, problems: Problems) -> None:
        self.rules = target
        self.guarded = False  # Whether a version test keeps the target from running the code being lowered.
        self._problems = problems
        self._known: dict[object, int] = {
            LoadVariable.OPENTTD_VERSION: target.version.number,
            LoadVariable.PLATFORM: CONSTANTS["PLATFORM_OPENTTD"],
        }
        self._visited: set[Block] = set()

    def value_of(self, value: Number) -> int | None:
        """What a value is in the target's version of the game, if that alone decides it."""
        if isinstance(value, int):
            return value
        if isinstance(value, Parameter):
            return value.under_target if isinstance(value, NamedParameter) else self._known.get(value.number)
        if isinstance(value, Ternary):
            guard = self.value_of(value.guard)
            return None if guard is None else self.value_of(value.yes if guard else value.no)
        if not isinstance(value, Operation) or not value.at_load:
            return None
        left, right = self.value_of(value.left), self.value_of(value.right)
        if left is None or right is None:
            decisive = {"&": 0, "|": 1 if value.boolean else None}.get(value.operator)
            return decisive if decisive in (left, right) else None
        is_defined = right > 0 or value.operator not in ("/", "%", "<<", ">>", ">>>", "hasbit")
        return to_int32(FOLD[value.operator](left, right)) if is_defined else None

    def require(self, version: Version, what: str, at: int, to_guard: str | None = "it") -> None:
        """Report `what` if the target lacks it. The hint says to put `to_guard` inside a version test.

        With None, nothing can be put there, and the hint says to stop older releases instead.
        """
        if self.rules.document or not self.guarded:
            self._report(Need(version, what, at), to_guard)

    def require_all(self, needs: list[Need], to_guard: str | None) -> None:
        """Report each of these that the target lacks, and empty the list."""
        for need in sorted(needs, key=lambda need: need.at):
            with self._problems:
                self.require(need.version, need.what, need.at, to_guard)
        needs.clear()

    def require_for_switch(self, block: SwitchBlock, need: Need) -> None:
        """Report what a switch turns out to need after `check_switches`, if the target reaches it."""
        if block in self._visited:
            self._report(need, _GRAPHICS)

    def _report(self, need: Need, to_guard: str | None) -> None:
        if need.version <= self.rules.version:
            return
        if self.rules.document:
            self.refuse(need.what, need.at)
        version = f"version_openttd({need.version.major}, {need.version.minor})"
        hint = f"Put {to_guard} inside `if (openttd_version >= {version})`."
        if to_guard is None:
            hint = f"Stop with `error(FATAL, REQUIRES_OPENTTD, ...)` above it, if `openttd_version < {version}`."
        message = f"{need.what} needs OpenTTD {need.version}, but the target is {self.rules.name}"
        self._problems.warn(message, need.at, hint)

    def refuse(self, what: str, at: int) -> None:
        message = f"{what} is not in {self.rules.document}"
        raise SourceError(message, at, f"Remove it, or use another `--target` than {self.rules.name}.")

    def check_feature(self, feature: Feature, at: int) -> None:
        if feature.number in self.rules.lacks_features:
            self.refuse(f"`{feature.name}`", at)

    def check_switches(self, needs: Iterable[Need], results: Iterable[Number | None]) -> None:
        """Follow an item's graphics through the cases that the target can take."""
        if self._problems.in_dead_code or (self.guarded and not self.rules.document):
            return
        needs, waiting = list(needs), list(results)
        while waiting:
            result = waiting.pop()
            block = result.block if isinstance(result, Reference) else None
            if isinstance(block, SwitchBlock | LayoutBlock | ProductionBlock) and block not in self._visited:
                self._visited.add(block)
                needs += block.needs
                waiting += self._reachable(block) if isinstance(block, SwitchBlock) else block.references
        self.require_all(needs, _GRAPHICS)

    def _reachable(self, block: SwitchBlock) -> list[Number | None]:
        value = None if isinstance(block, RandomBlock) else self.value_of(block.selector)
        for case in block.cases:
            if value is None or not isinstance(case.low, int) or not isinstance(case.high, int):
                return list(block.references)
            if case.low <= value <= case.high:
                return [case.result]
        return list(block.references) if value is None else [block.default.result]
