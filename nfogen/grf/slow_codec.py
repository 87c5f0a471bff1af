"""Notices when the Python codec has cost so much time that the user should hear of the C one."""

import time
from collections.abc import Callable
from typing import ParamSpec, TypeVar

NOTICEABLE_SECONDS = 1.0

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class CodecClock:
    """Adds up the time in the functions that it wraps."""

    def __init__(self) -> None:
        self.start(None)

    def start(self, listener: Callable[[], None] | None) -> None:
        """Count from zero, and call `listener` once when the time is noticeable. That may be on any thread."""
        self._seconds = 0.0
        self._listener = listener

    def timed(self, function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
        def call(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
            before = time.thread_time()  # Threads that wait for each other must not count the same second.
            result = function(*args, **kwargs)
            self._add(time.thread_time() - before)
            return result

        return call

    def _add(self, seconds: float) -> None:
        self._seconds += seconds
        if self._seconds >= NOTICEABLE_SECONDS:
            listener, self._listener = self._listener, None
            if listener:
                listener()


CODEC_CLOCK = CodecClock()
