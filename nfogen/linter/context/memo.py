"""What is slow to work out, and the same in every scenario."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    def __init__(self) -> None:
        self._known: dict[Hashable, Any] = {}

    def get(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """The answer to one question. A key starts with the function that does the work, so none is shared."""
        if key not in self._known:
            self._known[key] = work_out()
        found: T = self._known[key]
        return found

    def of(self, function: Callable[..., T], *arguments: Hashable) -> T:
        return self.get((function, *arguments), lambda: function(*arguments))
