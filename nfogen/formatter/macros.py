"""Keeps the layout that the preprocessor can see: spaces in arguments that `#` quotes, and lines for `__LINE__`."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from nfogen.compiler.expressions.functions import FUNCTIONS
from nfogen.formatter.pieces import Group, Piece
from nfogen.spec.variables import TABLES
from nfogen.syntax.concrete_tokens import DIRECTIVE, NAME
from nfogen.syntax.preprocess.places import File

LINE = "__LINE__"
_DEFINE = re.compile(r"(?s)\s*#\s*define\s+(\w+)(\([^)]*\))?(.*)")
_QUOTES = re.compile(r"(?<!#)#(?!#)")
_STRING_OR_COMMENT = re.compile(r'(?s)"(?>[^"\\\n]|\\.)*+"?|//[^\n]*|/\*.*?(?:\*/|\Z)')
_BUILT_IN = frozenset((*FUNCTIONS, *(table.function for table in TABLES.values()), "string"))
# Which argument names a block that can be called.
_NAME_ARGUMENT = {"switch": 2, "random_switch": 2, "spriteset": 0}


class Macros(NamedTuple):
    """The names of known macros. Those that use one of a kind are of that kind too."""

    all: frozenset[str]
    quoting: frozenset[str]
    quoting_commas: frozenset[str]  # They may turn several arguments into one string.
    counting_lines: frozenset[str]


NO_MACROS = Macros(frozenset(), frozenset(), frozenset(), frozenset([LINE]))


def macros_in(directives: Iterable[str], known: Macros = NO_MACROS) -> Macros:
    """The macros that some directives define, added to those of other files."""
    users: dict[str, set[str]] = {}
    names, variadic, quoting = set(known.all), set(), set(known.quoting)
    for directive in directives:
        if found := _DEFINE.match(_STRING_OR_COMMENT.sub(" ", File("", directive).text)):
            name, parameters, body = found.groups()
            names.add(name)
            for word in re.findall(r"\w+", body):
                users.setdefault(word, set()).add(name)
            if parameters and "..." in parameters:
                variadic.add(name)
            if _QUOTES.search(body):
                quoting.add(name)
    all_quoting = _with_users(quoting, users)
    quoting_commas = _with_users(known.quoting_commas | (variadic & all_quoting), users)
    return Macros(frozenset(names), all_quoting, quoting_commas, _with_users(known.counting_lines, users))


def _with_users(names: Collection[str], users: dict[str, set[str]]) -> frozenset[str]:
    found, waiting = set(names), list(names)
    while waiting:
        new = users.get(waiting.pop(), set()) - found
        found |= new
        waiting += new
    return frozenset(found)


def keep_spaces_in_arguments(pieces: list[Piece], macros: Macros) -> None:
    """Within each argument of what may be a macro, leave a space where there is one, and none where there is none.

    A file does not show the macros that are defined before it is included. So only a function of NML, or a block of the
    file itself, is known to be no macro.
    """
    safe = (_BUILT_IN | _own_blocks(pieces)) - macros.all
    call: Group | None = None
    keeps_commas = False
    name = ""
    for index, piece in enumerate(pieces):
        if call is None:
            if (
                piece.kind == "LPAR"
                and name
                and (name in macros.all or piece.group.rule == "call")
                and name not in safe
            ):
                call, keeps_commas = piece.group, name in macros.quoting_commas
            name = name if piece.is_remark else piece.text if piece.kind == NAME else ""
        elif index == call.closer:
            call, name = None, ""
        elif not piece.is_remark and not pieces[index - 1].is_remark:
            # The preprocessor trims each argument.
            after = pieces[index - 1]
            is_at_comma = any(each.kind == "COMMA" and each.group is call for each in (after, piece))
            if index - 1 != call.opener and (keeps_commas or not is_at_comma):
                piece.space, piece.can_break = " " if piece.was_spaced else "", piece.was_spaced


def _own_blocks(pieces: list[Piece]) -> set[str]:
    names = set()
    for index, piece in enumerate(pieces):
        if piece.kind in ("TEMPLATE", "SPRITELAYOUT"):
            names.add(pieces[index + 1].text)
        elif piece.text in _NAME_ARGUMENT and pieces[index + 1].kind == "LPAR":
            number = _NAME_ARGUMENT[piece.text]
            names.update(pieces[start].text for start in pieces[index + 1].group.starts[number : number + 1])
    return names


def line_counters(pieces: list[Piece], macros: Macros) -> list[int]:
    """The indices of the pieces whose meaning depends on their line."""

    def counts(piece: Piece) -> bool:
        if piece.kind == DIRECTIVE and not _DEFINE.match(piece.text):
            return not macros.counting_lines.isdisjoint(re.findall(r"\w+", piece.text))
        return piece.text in macros.counting_lines

    return [index for index, piece in enumerate(pieces) if counts(piece)]
