"""Facts that vary with the settings, gathered over a limited number of loads.

Each fact is tabulated over just the inputs that can change it, so the page can combine settings that were never
loaded together. A set of inputs is a mask as in `Dependence`, and a set of loads an integer with a bit for each.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import islice, product
from math import prod
from typing import Any

from nfogen.loader.scenarios.inputs import Input

Json = dict[str, Any]
Choices = tuple[int, ...]  # A value for each input.
_MAX_COMBINATIONS = 1024  # Looked for in one fact.


class Fact:
    """The values that one thing has, each with the loads that gave it, and the inputs that can change it.

    With `always`, a load that did not note it counts as noting None. Otherwise that load says nothing.
    """

    __slots__ = ("always", "inputs", "loads")

    def __init__(self, always: bool = False) -> None:
        self.always = always
        self.inputs = 0
        self.loads: dict[Hashable, int] = {}

    def note(self, value: Hashable, inputs: int, loads: int) -> None:
        self.inputs |= inputs
        self.loads[value] = self.loads.get(value, 0) | loads


class Samples:
    """The loads made so far, by which facts are turned into tables."""

    def __init__(self, values: Mapping[Input, Sequence[int]], bits: Mapping[Input, int]) -> None:
        self.inputs = list(values)
        self.values = list(values.values())
        self.used: set[int] = set()  # The inputs that some table goes by.
        self.loads: list[Choices] = []
        self.cases: list[Json] = []  # Of the tables: the inputs, and which value each of their combinations has.
        self._case_numbers: dict[tuple[int, ...], int | None] = {}
        self._stopped: list[int] = []
        self._bits = [bits[source] for source in values]
        self._groups: dict[tuple[int, ...], dict[Choices, int]] = {}
        self._asked: set[Hashable] = set()
        self._whole = 0

    def add(self, choices: Mapping[Input, int], stopped: int) -> int:
        """Record a load in which so many GRFs stopped, and return its bit."""
        self.loads.append(tuple(choices.get(key, each[0]) for key, each in zip(self.inputs, self.values, strict=True)))
        self._stopped.append(stopped)
        fewest = min(self._stopped)
        self._whole = sum(1 << index for index, count in enumerate(self._stopped) if count == fewest)
        self._groups.clear()
        return 1 << len(self.loads) - 1

    def missing(self, facts: Iterable[Fact], guarding: int) -> list[dict[Input, int]]:
        """Loads that would fill the gaps in these facts' tables. Each gap is asked for once.

        One load serves many gaps. For a fact that not all loads have, the others may not change the `guarding` inputs.
        """
        plans: dict[int, list[dict[int, int]]] = {}
        seen = {(self._members(fact.inputs), sum(self._valid(fact).values())) for fact in facts if fact.inputs}
        for members, loads in sorted(each for each in seen if each[1]):
            witness = (loads & -loads).bit_length() - 1  # A load that has the fact decides the other inputs.
            kept = {index: self.loads[witness][index] for index in self._members(guarding) if loads != self._whole}
            groups = self._grouped(members)
            for combination in islice(product(*(self.values[index] for index in members)), _MAX_COMBINATIONS):
                wish = kept | dict(zip(members, combination, strict=True))
                if not groups.get(combination, 0) & loads and (key := (witness, *wish.items())) not in self._asked:
                    self._asked.add(key)
                    _fit(wish, plans.setdefault(witness, []))
        wanted = (
            tuple(plan.get(index, value) for index, value in enumerate(self.loads[witness]))
            for witness, each in plans.items()
            for plan in each
        )
        done = set(self.loads)
        return [dict(zip(self.inputs, each, strict=True)) for each in dict.fromkeys(wanted) if each not in done]

    def table(
        self, fact: Fact, show: Callable[[Any], object] = lambda value: value, everywhere: bool = False
    ) -> object:
        """A fact for the page: `[value]`, or its values and the number of the `cases` that choose among them.

        A fact that had just one value still has cases if some of its combinations were not loaded. Loads in which a
        GRF stopped early count only with `everywhere`.
        """
        loads = self._valid(fact, everywhere)
        values = [None if value is None else show(value) for value in loads or fact.loads]
        if not loads or (len(loads) == 1 and not fact.inputs):
            return values[:1]
        key = fact.inputs, *loads.values()
        if key not in self._case_numbers:
            self._case_numbers[key] = self._add_cases(fact.inputs, list(loads.values()))
        number = self._case_numbers[key]
        return values if number is None else {"values": values, "cases": number}

    def _add_cases(self, inputs: int, masks: list[int]) -> int | None:
        """Their number, or None if all combinations were loaded and gave one value."""
        members = self._deciding(self._members(inputs), masks)
        chosen = {
            ",".join(map(str, combination)): index
            for combination, group in self._grouped(members).items()
            for index, mask in enumerate(masks)
            if mask & group
        }
        if len(masks) == 1 and len(chosen) == prod(len(self.values[index]) for index in members):
            return None
        self.used.update(members if len(masks) > 1 else ())
        self.cases.append({"by": members, "chosen": chosen})
        return len(self.cases) - 1

    def _members(self, inputs: int) -> tuple[int, ...]:
        return tuple(index for index, bit in enumerate(self._bits) if inputs & bit)

    def _valid(self, fact: Fact, everywhere: bool = False) -> dict[Hashable, int]:
        counted = (1 << len(self.loads)) - 1 if everywhere else self._whole
        found = {value: loads & counted for value, loads in fact.loads.items() if loads & counted}
        if fact.always and (rest := counted & ~sum(found.values())):
            found[None] = found.get(None, 0) | rest
        return found

    def _grouped(self, members: tuple[int, ...]) -> dict[Choices, int]:
        if members not in self._groups:
            groups = self._groups[members] = {}
            for number, choices in enumerate(self.loads):
                combination = tuple(choices[index] for index in members)
                groups[combination] = groups.get(combination, 0) | 1 << number
        return self._groups[members]

    def _deciding(self, members: tuple[int, ...], masks: list[int]) -> tuple[int, ...]:
        """The inputs that decide a fact: `members`, and any others that the loads show to matter."""

        def decides(inputs: tuple[int, ...]) -> bool:
            return all(sum(bool(mask & group) for mask in masks) <= 1 for group in self._grouped(inputs).values())

        if decides(members):
            return members
        needed = tuple(range(len(self.inputs)))
        for index in range(len(self.inputs)):
            fewer = tuple(each for each in needed if each != index)
            needed = fewer if index not in members and decides(fewer) else needed
        return needed


def _fit(wish: dict[int, int], plans: list[dict[int, int]]) -> None:
    """Add a wish to the first plan that it agrees with."""
    for plan in plans:
        if all(plan.get(index, value) == value for index, value in wish.items()):
            plan.update(wish)
            return
    plans.append(wish)
