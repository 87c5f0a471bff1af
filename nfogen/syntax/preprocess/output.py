"""The expanded text, and the way back from it to what was written."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from nfogen.diagnostics import Location, Related, Source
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
        index = bisect_right(self._starts, offset) - 1
        origin = self._origins[index]
        offset -= self._starts[index]
        if isinstance(origin, int):
            return self._places.locate(origin + offset)
        location = self._places.locate(position(origin.tokens[self._token_at(index, origin, offset)]))
        return self._places.locate(origin.at) if location.file == COMMAND_LINE else location

    def explain(self, offset: int) -> tuple[Related, ...]:
        origin = self._origins[bisect_right(self._starts, offset) - 1]
        if isinstance(origin, int):
            return self._places.explain(origin)
        macro = origin.macro
        related = [Related(self._places.locate(origin.at), f"in this call of macro `{macro.name}`")]
        if macro.at:
            related.append(Related(self._places.locate(macro.at), f"macro `{macro.name}` is defined here"))
        return (*related, *self._places.explain(origin.at))

    def macro_calls(self, offset: int) -> list[Location]:
        index = bisect_right(self._starts, offset) - 1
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
