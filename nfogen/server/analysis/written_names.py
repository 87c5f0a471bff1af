"""The names of a file as it is written, for what preprocessing takes away: macros, and the code that `#if` skips."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nfogen.syntax.concrete_tokens import WHOLE_DIRECTIVE

_NO_NAME = r'//[^\n]* | /\*.*?(?:\*/|\Z) | "(?:[^"\\\n]|\\.)*+"? | \d\w*'
_NAME = r"(?P<name>[A-Za-z_]\w*)"
_IN_TEXT = re.compile(rf"{_NAME} | {_NO_NAME} | (?P<directive>{WHOLE_DIRECTIVE.pattern})", re.VERBOSE | re.DOTALL)
_IN_DIRECTIVE = re.compile(rf"{_NAME} | {_NO_NAME}", re.VERBOSE | re.DOTALL)
_HEAD = re.compile(r"#[ \t]*(\w*)(?:(?<=define)[ \t]+(\w+)(\([^)]*\))?)?")
_WITHOUT_NAMES = ("pragma", "error", "warning")
_OF_MACROS = ("if", "elif", "ifdef", "ifndef", "elifdef", "elifndef", "undef")
_PASTED = re.compile(r"[\s\\]*##")


class WrittenName(NamedTuple):
    """A name at an offset. `definition` is the whole `#define` whose name it is.

    `argument_of` is the offset of the `#define` that has an argument of this name, if it stands in one.
    """

    name: str
    at: int
    definition: str = ""
    argument_of: int | None = None
    defines_argument: bool = False
    is_macro: bool = False  # Whether nothing else can stand there.
    is_pasted: bool = False


def written_names(text: str) -> Iterator[WrittenName]:
    for match in _IN_TEXT.finditer(text):
        if match.lastgroup == "name":
            yield WrittenName(match[0], match.start())
        elif match.lastgroup == "directive":
            yield from _in_directive(text, match.start(), match.end())


def _in_directive(text: str, start: int, end: int) -> Iterator[WrittenName]:
    head = _HEAD.match(text, start, end)
    assert head is not None
    directive, macro, arguments = head[1], head[2], re.findall(r"\w+", head[3] or "")
    if directive in _WITHOUT_NAMES or text[head.end() : end].lstrip().startswith("<"):
        return
    if macro:
        yield WrittenName(macro, head.start(2), text[start:end], is_macro=True)
    for match in _IN_DIRECTIVE.finditer(text, head.end(2 if macro else 1), end):
        name, at = match["name"], match.start()
        if name in arguments:
            yield WrittenName(name, at, argument_of=start, defines_argument=at < head.end())
        elif name and name != "defined":
            is_pasted = text[max(at - 40, start) : at].rstrip().endswith("##") or _PASTED.match(text, match.end(), end)
            yield WrittenName(name, at, is_macro=directive in _OF_MACROS, is_pasted=bool(is_pasted))
