"""From the text of a source to its formatted text."""

from collections.abc import Iterator
from itertools import pairwise

from nfogen.diagnostics import Diagnostic, InputError, Severity, Source, SourceError
from nfogen.files.editing import usual_line_end, with_line_ends
from nfogen.formatter.breaks import tidy_breaks
from nfogen.formatter.columns import line_up_comments, line_up_sprites
from nfogen.formatter.lines import Line
from nfogen.formatter.macros import LINE, NO_MACROS, Macros, keep_spaces_in_arguments, line_counters, macros_in
from nfogen.formatter.pieces import Piece, pieces_of
from nfogen.formatter.style import Style
from nfogen.formatter.wrapping import wrapped_lines
from nfogen.syntax.concrete import parse_concrete
from nfogen.syntax.concrete_tokens import COMMENT, DIRECTIVE, SPACE, Token, tokenize
from nfogen.syntax.extents import NmlSource
from nfogen.syntax.preprocess.places import File

MAX_CHARACTERS = 16 << 20
_MARK = "\ufeff"
_DEFAULT_STYLE = Style()


def format_text(text: str, style: Style = _DEFAULT_STYLE, *, name: str = "", macros: Macros = NO_MACROS) -> str:
    """The text in nfogen's layout, with its own line ends and byte order mark.

    `macros` are those of the set's other files. Raises `InputError`, about the file `name`, if the text does not
    parse or if its layout has a meaning.
    """
    mark = _MARK if text.startswith(_MARK) else ""
    plain = with_line_ends(text.removeprefix(mark), "\n")
    try:
        return mark + _formatted(plain, style, macros).replace("\n", usual_line_end(text))
    except SourceError as error:
        place = NmlSource(name, plain, line_markers=False).underline(error.at, error.message, error.last)
        hint = error.hint if isinstance(error.hint, str) else error.hint()
        raise InputError([Diagnostic(Severity.ERROR, error.message, place, hint)]) from None


def _formatted(text: str, style: Style, known: Macros) -> str:
    if len(text) > MAX_CHARACTERS:
        raise SourceError(f"the file is over the limit of {MAX_CHARACTERS >> 20} MiB", 0, "Split it.")
    tree = parse_concrete(text)
    if tree.errors:
        raise tree.errors[0]
    pieces = pieces_of(tree.root)
    macros = macros_in((each.text for each in pieces if each.kind == DIRECTIVE), known)
    keep_spaces_in_arguments(pieces, macros)
    tidy_breaks(pieces)
    result = "".join(_printed(text, pieces, style)).lstrip("\n")
    if result != text:
        _check(text, result, [each.token for each in pieces], line_counters(pieces, macros))
    return result


def _printed(text: str, pieces: list[Piece], style: Style) -> Iterator[str]:
    statements = (start for start in pieces[-1].group.starts if start and pieces[start].breaks)
    ranges = pairwise([0, *statements, len(pieces) - 1])
    lines = [line for start, end in ranges if start < end for line in wrapped_lines(pieces, start, end, style)]
    line_up_sprites(pieces, lines, style)
    line_up_comments(pieces, lines, style)
    for line in lines:
        yield "\n" * (pieces[line.start].breaks - 1)
        yield _line_text(text, pieces, line, style)


def _line_text(text: str, pieces: list[Piece], line: Line, style: Style) -> str:
    indent, first = style.indent_text * line.level, pieces[line.start]
    start = _shifted_comment(text, first.token, indent) if first.kind == COMMENT else first.text
    rest = "".join(each.space + each.text for each in pieces[line.start + 1 : line.end])
    return (indent + start + rest).rstrip(" \t") + "\n"


def _shifted_comment(text: str, comment: Token, indent: str) -> str:
    """A comment that starts a line, with its further lines moved as far as its first."""
    first, *others = comment.text.split("\n")
    old = text[text.rfind("\n", 0, comment.start) + 1 : comment.start] if others else ""
    if all(each.startswith(old) for each in others if each.strip()):
        others = [indent + each.removeprefix(old) for each in others]
    return "\n".join(each.rstrip(" \t") for each in (first, *others))


def _check(old: str, new: str, tokens: list[Token], counters: list[int]) -> None:
    """Raise `SourceError` unless the new text parses, and means what the old one does."""
    tree = parse_concrete(new)
    found = [each for token in tree.root.tokens() for each in (*token.before, token) if each.kind != SPACE]
    pairs = zip(tokens, found, strict=False)
    changed = next((before for before, after in pairs if _spelling(before) != _spelling(after)), None)
    if changed or tree.errors or len(found) != len(tokens):
        raise SourceError("formatting would change more than the layout", changed.start if changed else 0)
    if (joined := File("", old).text) != "\n" + old and _code(joined) != _code(File("", new).text):
        at = next((each.start for each in tokens if each.kind == COMMENT and each.text.rstrip().endswith("\\")), 0)
        hint = "Remove the `\\` at the end of the comment, or put an empty line after it."
        raise SourceError("to the preprocessor, this comment goes on in the next line", at, hint).only_there()
    before, after = Source("", old), Source("", new)
    for index in counters:
        if before.locate(tokens[index].start).line != after.locate(found[index].start).line:
            message = f"this depends on `{LINE}`, and formatting would move it to another line"
            raise SourceError(message, tokens[index].start).only_there()


def _spelling(token: Token) -> object:
    return token.text.split() if token.kind == COMMENT else token.text.rstrip(" \t")


def _code(text: str) -> list[object]:
    return [_spelling(each) for each in tokenize(text) if each.kind not in (SPACE, COMMENT)]
