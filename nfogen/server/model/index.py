"""All that is known about the names of a project, as plain data that a worker can send."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from nfogen.compiler.names.meanings import OF_THE_LANGUAGE, Meaning, NameKind
from nfogen.server.model.positions import Span


class Expansion(NamedTuple):
    """What one call of a macro became, and the definition that was in force."""

    text: str
    definition: Span | None


class Mention(NamedTuple):
    """A place in a file that stands for a name.

    Without `is_spelled`, a macro makes the name of what is written there: of its call, or of a part that it pastes.
    """

    line: int
    start: int
    end: int
    meaning: Meaning
    is_definition: bool = False
    is_spelled: bool = True
    expansion: Expansion | None = None

    def span(self, path: str) -> Span:
        return Span(path, self.line, self.start, self.line, self.end)


class Cut(NamedTuple):
    """The rectangle of a sprite. A width of 0 means the whole image."""

    file: str
    x: int
    y: int
    width: int
    height: int


class Declared(NamedTuple):
    """A thing that the project defines. `head` is the start of its definition, or a string's text."""

    head: str
    keyword: str = ""  # Of its statement.
    value: str = ""
    sprites: int = 0
    cuts: tuple[Cut, ...] = ()  # Of its first sprites.


class OutlineEntry(NamedTuple):
    name: str
    keyword: str
    detail: str
    whole: Span
    selection: Span
    children: "tuple[OutlineEntry, ...]" = ()


class OpenBracket(NamedTuple):
    """A `(`, `[` or `{` that is still open. `name` is the word that it belongs to, such as `switch` or `bitmask`."""

    name: str
    arguments: tuple[str, ...]  # As they are written. For a block, those of its head.


class IndexedFile(NamedTuple):
    """`blocks` are those that are open where the file is included."""

    path: str
    mentions: Sequence[Mention]  # In the order of the text.
    outline: Sequence[OutlineEntry]
    blocks: tuple[OpenBracket, ...] = ()

    def mentions_at(self, line: int, column: int) -> list[Mention]:
        """What the name at a place stands for. A macro, or a file that is included twice, can give it many meanings."""
        first, last = (bisect_left(self.mentions, each, key=attrgetter("line")) for each in (line, line + 1))
        touched = [each for each in self.mentions[first:last] if each.start <= column <= each.end]
        return [each for each in touched if column < each.end] or touched


class Index(NamedTuple):
    """`files` go by `file_key`. `is_whole` is false if a mistake kept the preprocessor from reading all of them."""

    files: Mapping[str, IndexedFile] = {}
    declared: Mapping[Meaning, Declared] = {}
    features: Sequence[int] = ()  # Those that the source names.
    folders: Sequence[str] = ()  # Where images and sounds are looked for.
    include_folders: Sequence[str] = ()
    tags: Mapping[str, str] = {}
    is_whole: bool = True

    def mentions_of(self, meanings: Collection[Meaning]) -> Iterator[tuple[str, Mention]]:
        """Each mention of some things, with the path of its file."""
        names = {each.name for each in meanings}
        for file in self.files.values():
            for mention in file.mentions:
                if mention.meaning.name in names and mention.meaning in meanings:
                    yield file.path, mention


def renaming_obstacle(mentions: Sequence[Mention]) -> str:
    """Why the name with these mentions cannot be renamed. It is empty if nothing stands in the way."""
    meanings = [each.meaning for each in mentions if each.is_spelled]
    if not mentions:
        return "There is no name here that the compiler has read."
    if not meanings:
        return f"A macro pastes `{mentions[0].meaning.name}` together, so it cannot be renamed here."
    for kind, name, _ in meanings:
        if kind in OF_THE_LANGUAGE:
            return f"`{name}` belongs to NML."
        if kind is NameKind.LABEL:
            return f"The game and other sets know the label `{name}`, so another label would mean something else."
        if kind is NameKind.UNKNOWN:
            return f"`{name}` is not defined."
    return ""
