"""The expanded text, and the way back from it to what was written."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from nfogen.diagnostics import Edit, Location, Related, Source
from nfogen.syntax.preprocess.limits import MAX_CHARACTERS, too_much_text
from nfogen.syntax.preprocess.macros import Macro
from nfogen.syntax.preprocess.places import COMMAND_LINE, Places
from nfogen.syntax.preprocess.tokens import SEAM, Token, join, length, position, text_of


class MacroCall(NamedTuple):
    """A macro call in the text, and its tokens. `before` and `after` are the characters around them."""

    macro: Macro
    at: int
    before: str
    tokens: list[Token]
    after: str

    def starts(self) -> list[int]:
        """Where each token starts in the call's final text."""
        text = join(self.before, self.tokens, self.after)
        starts = []
        offset = dropped = 0
        for word in map(text_of, self.tokens):
            starts.append(offset - dropped)
            dropped += text.count(SEAM, offset, offset + len(word))
            offset += len(word)
        return starts


class ExpandedText:
    """The preprocessor's result, in pieces. The origin of each is a call, or the position it was copied from."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.origins: list[int | MacroCall] = []
        self._size = 0
        self._last = ""

    def copy(self, text: str, at: int) -> None:
        self._check_room(len(text), at)
        self._add(text, at)

    def expand(self, macro: Macro, at: int, tokens: list[Token], after: str) -> None:
        self._check_room(length(tokens), at)
        self._add(join(self._last, tokens, after).replace(SEAM, ""), MacroCall(macro, at, self._last, tokens, after))

    def _check_room(self, size: int, at: int) -> None:
        if self._size + size > MAX_CHARACTERS:
            raise too_much_text(at)

    def _add(self, text: str, origin: int | MacroCall) -> None:
        self.pieces.append(text)
        self.origins.append(origin)
        self._size += len(text)
        self._last = text[-1:] or self._last


class _Read(NamedTuple):
    """The positions of some text that was copied, or that is a macro's call."""

    at: int
    end: int
    is_call: bool

    @property
    def size(self) -> int:
        """How many characters can be edited. In a call, not even an empty edit fits."""
        return -1 if self.is_call else self.end - self.at


class ExpandedSource(Source):
    def __init__(self, name: str, output: ExpandedText, places: Places) -> None:
        super().__init__(name, "".join(output.pieces))
        self._places = places
        self._origins = output.origins
        self._starts = list(accumulate(map(len, output.pieces[:-1]), initial=0))
        self._token_starts: dict[int, list[int]] = {}

    def locate(self, offset: int) -> Location:
        """Where the text at an offset was written.

        Text from a macro is where it was written: in the body, or in an argument. Text from -D is at its use.
        """
        return self._places.locate(self._position(offset))

    def underline(self, offset: int, message: str = "", last: int | None = None) -> Location:
        """The end is read from the text as it was written, where a macro's call counts as one operand."""
        if last is not None:
            origin = self._origins[self._piece_at(last)]
            is_own = self._piece_at(offset) == self._piece_at(last)
            last = self._position(last) if isinstance(origin, int) or is_own else origin.at
        return self._places.underline(self._position(offset), message, last)

    def edit(self, start: int, end: int, new: str) -> Edit | None:
        """The text must be free of macros and directives each time that its file is included."""
        index = self._piece_at(start)
        origin = self._origins[index]
        if not isinstance(origin, int) or end > self._piece_end(index):
            return None
        at = origin + start - self._starts[index]
        if any(each.size < end - start for each in self._readings_of(at)):
            return None
        return self._places.edit(at, at + end - start, new)

    def readings(self, offset: int) -> int:
        return len(self._readings_of(self._position(offset)))

    def _readings_of(self, at: int) -> list[_Read]:
        """What was read from a character on, in each inclusion of its file that did not skip it."""
        found = []
        for each in self._places.in_each_inclusion(at):
            read = self._reads[max(bisect_right(self._reads, each, key=attrgetter("at")) - 1, 0)]
            if read.at <= each <= read.end:
                found.append(_Read(each, read.end, read.is_call))
        return found

    @cached_property
    def _reads(self) -> list[_Read]:
        """In the order of their positions. A call ends where the text after it is copied from."""
        reads = []
        for index, origin in enumerate(self._origins):
            if isinstance(origin, int):
                reads.append(_Read(origin, origin + self._piece_end(index) - self._starts[index], False))
            elif isinstance(after := self._origins[index + 1], int):
                reads.append(_Read(origin.at, after, True))
        return sorted(reads)

    def _piece_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def _piece_end(self, index: int) -> int:
        return self._starts[index + 1] if index + 1 < len(self._starts) else len(self.text)

    def _position(self, offset: int) -> int:
        index = self._piece_at(offset)
        origin = self._origins[index]
        offset -= self._starts[index]
        if isinstance(origin, int):
            return origin + offset
        at = position(origin.tokens[self._token_at(index, origin, offset)])
        return origin.at if self._places.locate(at).file == COMMAND_LINE else at

    def explain(self, offset: int) -> tuple[Related, ...]:
        origin = self._origins[self._piece_at(offset)]
        if isinstance(origin, int):
            return self._places.explain(origin)
        macro = origin.macro
        related = [Related(self._places.underline(origin.at, last=origin.at), f"in this call of macro `{macro.name}`")]
        if macro.at:
            related.append(
                Related(self._places.underline(macro.at, f"`{macro.name}`"), f"macro `{macro.name}` is defined here")
            )
        return (*related, *self._places.explain(origin.at))

    def macro_calls(self, offset: int) -> list[Location]:
        index = self._piece_at(offset)
        origin = self._origins[index]
        if isinstance(origin, int):
            return []
        places, last = self._places, self._token_at(index, origin, offset - self._starts[index])
        calls, macro = [], places.macro_around(position(origin.tokens[last]))
        # Each expansion starts with a seam that has the position of its call.
        for at in (at for text, at in reversed(origin.tokens[:last]) if text == SEAM and at >= 0):
            if macro and at != origin.at and places.name_at(at) == macro:
                calls.append(at)
                macro = places.macro_around(at)
        return [places.locate(at) for at in (*calls, origin.at)]

    def written_files(self) -> list[Source]:
        return self._places.written_files()

    def _token_at(self, index: int, call: MacroCall, offset: int) -> int:
        """Which token of a call is at an offset of its text. `index` is the call's among the origins."""
        if index not in self._token_starts:
            self._token_starts[index] = call.starts()
        return bisect_right(self._token_starts[index], offset) - 1
