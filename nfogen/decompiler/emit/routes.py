"""The ways from items to a block, and the short names that are made from them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from nfogen.decompiler.expressions.names import FILLERS
from nfogen.spec.rows import Answer, Callback

SPRITES = "sprites"  # The purpose of a `default` entry.
_MAX_CASES = 3
_MAX_LENGTH = 56
_MAX_COMMON_WORDS = 3
_NAMING_ANSWERS = (Answer.TEXT, Answer.SOUND, Answer.ITEM)  # Their numbers stand for things that a compiler numbers.


class NodeRoute(NamedTuple):
    """How a node is reached: from which items, by which layer or callback, and through which cases."""

    items: frozenset[str]
    purpose: str
    answer: Answer = Answer.GRAPHICS
    callback: Callback | None = None
    cases: tuple[str, ...] = ()
    is_entry: bool = False  # An entry of a `graphics` block names it.
    is_called: bool = False  # Its results go into another switch's expression.

    def through(self, word: str) -> "NodeRoute":
        cases = (*self.cases, word)[-_MAX_CASES:] if word and word not in self.cases else self.cases
        return self._replace(cases=cases, is_entry=False)

    def without_parts(self, leaders: Mapping[str, set[str]]) -> "NodeRoute":
        """What a vehicle shares with its own trailers is that vehicle's."""
        items = frozenset(item for item in self.items if self.items.isdisjoint(leaders.get(item, ())))
        return self._replace(items=items or self.items)

    def stem(self, words: Mapping[str, list[str]]) -> str:
        """The name of its sheet. `words` has those of each item's name."""
        return f"{self._owner(words)}_{self.purpose}"

    def name(self, words: Mapping[str, list[str]], ending: str) -> str:
        """A name for its block. One that grows too long loses its earlier cases, and then what it goes by."""
        owner, cases = self._owner(words), list(self.cases)
        while True:
            is_plain = self.purpose == SPRITES and len(self.items) == 1
            purpose = "" if is_plain and (cases or ending) else self.purpose
            name = "_".join(filter(None, (owner, purpose, *cases, ending)))
            if len(name) <= _MAX_LENGTH or not (cases or ending.startswith("by_")):
                return name
            cases, ending = (cases[1:], ending) if cases else ([], "")

    def _owner(self, words: Mapping[str, list[str]]) -> str:
        if len(self.items) == 1:
            return min(self.items)
        common = [word for word in _in_all(words[item] for item in sorted(self.items)) if word not in FILLERS]
        return "_".join(("shared", *common[:_MAX_COMMON_WORDS]))


def merged(routes: Sequence[NodeRoute]) -> NodeRoute:
    """What several ways to one node have in common."""
    leading = next((route for route in routes if route.answer in _NAMING_ANSWERS), routes[0])
    is_drawn = any(route.answer is Answer.GRAPHICS for route in routes)
    purpose = "_".join(_in_all(route.purpose.split("_") for route in routes)) or (SPRITES if is_drawn else "result")
    return leading._replace(
        items=frozenset().union(*(route.items for route in routes)),
        purpose=purpose,
        cases=tuple(_in_all(route.cases for route in routes)),
        is_entry=any(route.is_entry for route in routes),
    )


def short_name(variable: str) -> str:
    """The telling words of a variable's or a setting's name, such as `position` for `position_in_consist`."""
    words = variable.removeprefix("param_").removeprefix("from_").removeprefix("extra_callback_").split("_")
    end = next((index for index, word in enumerate(words) if index and word in FILLERS), len(words))
    return "_".join(words[:end][-2:])


def _in_all(lists: Iterable[Sequence[str]]) -> list[str]:
    """The words of the first list that all others have too."""
    first, *others = lists
    return [word for word in dict.fromkeys(first) if all(word in other for other in others)]
