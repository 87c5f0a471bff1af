"""Feeds tokens to lark, and gets past those that do not fit."""

from collections.abc import Sequence
from typing import Any

from lark import Lark, UnexpectedToken
from lark.parsers.lalr_analysis import Shift

from nfogen.diagnostics import SourceError
from nfogen.syntax.concrete_tokens import BAD, END, NAME, Token
from nfogen.syntax.lexer import bad_character
from nfogen.syntax.parser import syntax_error

# What may be missing before a token, the likeliest first.
_REPAIRS = (
    ("SEMICOLON",),
    ("RPAR",),
    ("RSQB",),
    ("COMMA",),
    (NAME,),
    ("COLON",),
    ("RPAR", "SEMICOLON"),
    ("RSQB", "SEMICOLON"),
    (NAME, "SEMICOLON"),
    ("RBRACE",),
    ("SEMICOLON", "RBRACE"),
    ("RBRACE", "RBRACE"),
    ("LBRACE",),
)
# A repair counts if this many tokens fit after it. Before as many have been taken, a new mistake is the old one's.
_LOOK_AHEAD = 3
_BRACES = {"LBRACE": 1, "RBRACE": -1}
_BRACKETS = {"LPAR": 1, "OPEN_BRACKET": 1, "RPAR": -1, "RSQB": -1}
_VALUES = frozenset(("ATOM", "LPAR", "OPEN_BRACKET", "MINUS", "PREFIX", "PARAM", "VAR", "RBRACE", END))


class RecoveringParser:
    """Parses tokens to their end. After a mistake it supplies what is missing, or else drops the line of the block."""

    def __init__(self, lark: Lark, text: str, tokens: Sequence[Token]) -> None:
        self.errors: list[SourceError] = []
        self._text = text
        self._tokens = tokens
        self._state: Any = lark.parse_interactive("").parser_state
        self._table = self._state.parse_conf.states
        self._keywords = {kind for kind in self._table[self._state.position] if kind.isupper()} - _VALUES
        self._quiet_until = 0
        self._resumed = 0  # Where the parser last went on. It never goes back before that.

    def run(self) -> Any:
        index, tokens, feed = 0, self._tokens, self._state.feed_token
        while index < len(tokens):
            try:
                feed(tokens[index])
                index += 1
            except UnexpectedToken as error:
                if index >= self._quiet_until or tokens[index].kind == BAD:
                    self._report(index, error.expected)
                self._resumed = index if self._repair(index) else self._drop_line(index)
                self._quiet_until = max(self._quiet_until, index + 1, self._resumed + _LOOK_AHEAD)
                index = self._resumed
        return feed(Token("$END", "", len(self._text)), is_end=True)

    def _report(self, index: int, expected: set[str]) -> None:
        token = self._tokens[index]
        if token.kind != BAD:
            previous_end = self._tokens[index - 1].end if index else 0
            error = syntax_error(self._text, token.text, token.start, previous_end, expected)
        elif token.text.startswith("raw"):
            error = SourceError("this `raw` block never ends", token.start, "Add the closing `}`.")
        else:
            error = bad_character(token.text[0], token.start)
        if not self.errors or self.errors[-1].at < error.at:
            self.errors.append(error)

    def _fits(self, types: Sequence[str]) -> bool:
        """Whether the parser would take these tokens next. Its stack is left as it is."""
        stack = self._state.state_stack
        depth, pushed = len(stack), list[Any]()
        for kind in types:
            while True:
                action, target = self._table[pushed[-1] if pushed else stack[depth - 1]].get(kind, (None, None))
                if action is None:
                    return False
                if action is Shift:
                    pushed.append(target)
                    break
                size = len(target.expansion)
                depth -= max(size - len(pushed), 0)
                del pushed[max(len(pushed) - size, 0) :]
                pushed.append(self._table[pushed[-1] if pushed else stack[depth - 1]][target.origin.name][1])
        return True

    def _repair(self, index: int) -> bool:
        """Supply the tokens that are missing before this one, if a few are enough."""
        following = [token.type for token in self._tokens[index : index + _LOOK_AHEAD]]
        for kinds in _REPAIRS:
            missing = [self._missing(kind) for kind in kinds]
            if self._fits([*(token.type for token in missing), *following]):
                for token in missing:
                    self._state.feed_token(token)
                return True
        return False

    def _missing(self, kind: str) -> Token:
        values = self._state.value_stack
        return Token(kind, "", values[-1].end if values else 0)

    def _drop_line(self, index: int) -> int:
        """Leave out the statement, or the line of a block, that holds a token. Returns where to go on."""
        token = self._tokens[index]
        start = self._back_to_line_start(token.start)
        if token.kind == END or (token.kind == "RBRACE" and start == token.start):
            return self._close_block(index)
        if start == token.start and token.type in self._keywords and self._starts_line(index):
            return self._close_block(index)
        first = index
        while first > self._resumed and self._tokens[first - 1].start >= start:
            first -= 1
        return self._next_line(first, index)

    def _back_to_line_start(self, start: int) -> int:
        """Forget what was read of the current line of a block. Returns the offset at which it started."""
        values = self._state.value_stack
        while values and not (self._is_after_brace() or self._fits(["RBRACE"]) or self._fits([END])):
            start = self._pop()
        return start

    def _is_after_brace(self) -> bool:
        top = self._state.value_stack[-1]
        return isinstance(top, Token) and top.kind == "LBRACE"

    def _pop(self) -> int:
        self._state.state_stack.pop()
        start: int = self._state.value_stack.pop().start
        return start

    def _close_block(self, index: int) -> int:
        """End the innermost block before a token that cannot stand in it."""
        is_brace = self._tokens[index].kind == "RBRACE"
        if self._fits(["RBRACE"]):
            self._state.feed_token(self._missing("RBRACE"))
            return index
        if not self._fits([END]):  # A block that may not be empty.
            self._back_to_line_start(self._pop())
        return index + is_brace

    def _next_line(self, first: int, wrong: int) -> int:
        """Where the line after the one that starts with the token `first` begins."""
        braces = brackets = 0
        line_start = self._text.rfind("\n", 0, self._tokens[wrong].start)
        for index in range(first, len(self._tokens) - 1):
            token = self._tokens[index]
            if index > first and braces <= 0 and token.start > line_start:
                may_start = token.type in self._keywords or (brackets <= 0 and self._fits([token.type]))
                if token.kind == "RBRACE" or (may_start and self._starts_line(index)):
                    return index
            if token.kind == BAD and index > wrong:
                self._report(index, set())
            braces += _BRACES.get(token.kind, 0)
            brackets += _BRACKETS.get(token.kind, 0)
            if token.kind in ("SEMICOLON", "RBRACE") and braces <= 0 and index >= wrong:
                return index + 1
        return len(self._tokens) - 1

    def _starts_line(self, index: int) -> bool:
        return not index or "\n" in self._text[self._tokens[index - 1].end : self._tokens[index].start]
