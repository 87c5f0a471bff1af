"""Preprocessing tokens: their patterns, and the ways from text to tokens and back."""

import re
from collections.abc import Iterable
from itertools import accumulate
from operator import itemgetter

from nfogen.syntax.preprocess.limits import STEPS_TO_READ_TOKEN, Budget

# The text, and its position in `Places`. A name that must never expand again has `~position`.
Token = tuple[str, int]
text_of = itemgetter(0)

# Stands where tokens from two places meet. It becomes a space if they would read as one, else nothing.
SEAM = "\r"
BLANKS = frozenset((" ", SEAM, ""))


def repeated(pattern: str) -> str:
    """A pattern for any number of `pattern`, in constant memory. Before Python 3.11.5, `*+` needs `(?>)`."""
    return f"(?:(?>{pattern}))*+"


NAME = r"[^\W\d]\w*+"
# Unlike C's, a number ends before `..`, so that a macro can be the end of a range.
NUMBER = r"\d\w*+" + repeated(r"\.\w++")
STRING = r'"[^"\\]*+' + repeated(r'\\[\s\S][^"\\]*+') + '"'
STRING_START = r'"[^"\\\n]*+' + repeated(r'\\.[^"\\\n]*+')
BLOCK_COMMENT = r"/\*[\s\S]*?\*/"
LINE_COMMENT = r"//[^\n]*+"
BLANK = rf"[ \t\f\v\r]++|{BLOCK_COMMENT}"
CHARACTER = r"'(?:[^'\\\n]|\\\w{1,3}|\\.)'"
SYMBOL = rf"{CHARACTER}|\.\.\.?|\#\#|<<|>>|&&|\|\||[<>=!]=|\S"

_TOKEN = re.compile(rf'{NAME}|\s++|{BLOCK_COMMENT}|{LINE_COMMENT}|{NUMBER}|{STRING_START}"?|{SYMBOL}')
_OPERATOR = r"[-+*/%<>=!&|^#]"
_TIGHT_SEAM = re.compile(rf"\r(?:(?<=[\w.]\r)(?=\r*+[\w.])|(?<={_OPERATOR}\r)(?=\r*+{_OPERATOR}))")


def tokenize(text: str, at: int, budget: Budget) -> list[Token]:
    """The tokens of a directive's text. Each run of spaces, and each comment, becomes one space."""
    words = _TOKEN.findall(text)
    budget.spend(2 * STEPS_TO_READ_TOKEN * len(words))
    spelled = [" " if word.isspace() or word[:2] in ("//", "/*") else word for word in words]
    return trimmed(list(zip(spelled, accumulate(map(len, words), initial=at), strict=False)))


def trimmed(tokens: list[Token]) -> list[Token]:
    start, end = 0, len(tokens)
    while start < end and tokens[start][0] in BLANKS:
        start += 1
    while start < end and tokens[end - 1][0] in BLANKS:
        end -= 1
    return tokens[start:end]


def without_blanks(tokens: Iterable[Token]) -> list[Token]:
    return [token for token in tokens if token[0] not in BLANKS]


def position(token: Token) -> int:
    return max(token[1], ~token[1])


def length(tokens: Iterable[Token]) -> int:
    return sum(map(len, map(text_of, tokens)))


def spell(tokens: list[Token], budget: Budget) -> str:
    """The tokens as written, with one space for each run of blanks."""
    budget.spend(length(tokens))
    words = [""]
    for text, _ in tokens:
        if text not in BLANKS or text == " " != words[-1]:
            words.append(text)
    return "".join(words)


def quote(tokens: list[Token], at: int, budget: Budget) -> Token:
    """The `#` operator."""
    budget.spend(length(tokens))
    escaped = [(escape(text), 0) if text.startswith(('"', "'")) else (text, 0) for text, _ in tokens]
    return f'"{spell(escaped, budget)}"', at


def escape(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"')


def paste(left: Token, right: Token, budget: Budget) -> list[Token]:
    """The `##` operator. Two that do not make one token stay side by side."""
    if not left[0] or not right[0]:
        return [left if left[0] else right]
    text = left[0] + right[0]
    budget.spend(STEPS_TO_READ_TOKEN + len(text) // 4)
    if left[0] == "/":
        return [left, (SEAM, left[1]), right]
    return [(text, position(left))] if _TOKEN.fullmatch(text) else [left, right]


def join(before: str, tokens: list[Token], after: str) -> str:
    """The text of tokens that stand between two characters. Seams that need no space are still in it."""
    text = _TIGHT_SEAM.sub(" ", before + "".join(map(text_of, tokens)) + after)
    return text[len(before) : len(text) - len(after)]
