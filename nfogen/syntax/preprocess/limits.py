"""Bounds on the preprocessor's time and memory."""

from nfogen.diagnostics import SourceError
from nfogen.files.reader import MAX_TEXT_BYTES

MAX_CHARACTERS = MAX_TEXT_BYTES
MAX_INCLUDE_DEPTH = 200
MAX_SELF_INCLUSIONS = 10
MAX_DIRECTIVE_LENGTH = 1_000_000
MAX_FILE_NAME = 1000
MAX_WARNINGS = 100
MAX_STEPS = 40_000_000
MAX_STEPS_PER_CALL = 10_000_000

# A step is the work of moving one token. The rest is priced to match.
STEPS_TO_READ_TOKEN = 8
STEPS_TO_EXPAND = 20
STEPS_PER_CALL = 40
STEPS_PER_DIRECTIVE = 80
STEPS_PER_INCLUDE = 300


class OverBudget(Exception):
    """The work is over a limit. Whoever knows the macro call or directive at work turns this into a message."""


class Budget:
    """The steps that preprocessing may still take."""

    def __init__(self) -> None:
        self.left = MAX_STEPS
        self.floor = 0

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < self.floor:
            raise OverBudget

    def start_call(self) -> int:
        """Hold a macro call to its share. Returns the floor to restore after it."""
        floor = self.floor
        self.floor = max(floor, self.left - MAX_STEPS_PER_CALL)
        return floor


def too_much_work(at: int) -> SourceError:
    message = f"preprocessing takes more than the limit of {MAX_STEPS:,} steps"
    return SourceError(message, at, "Look for macros or included files that repeat each other many times.")


def too_much_text(at: int) -> SourceError:
    message = f"with its included files and macros, the source is over the limit of {MAX_CHARACTERS >> 20} MiB"
    return SourceError(message, at, "Look for a large file or macro that is used many times.")
