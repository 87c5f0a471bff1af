"""The editor mode of the parser: a tree that keeps every character, and what did parse around a mistake.

It reads the text as written, so a directive is kept like a comment, and macros are not expanded.

A node's `rule` is the name that `grammar/nml.lark` gives it, and its children are all its tokens and nodes in order.
Lists are flat:

    fields, cases, sprites, body   `{`, the lines, `}`. A sprite with a label is a `labelled`: name, `:`, sprite
    array, arguments, call         the name of a call, the brackets, the values and the commas
    operators                      operands and operators, without precedence. A sign counts as an operator
    operand                        `(`, a value, `)`
    conditional                    `if`, `(`, a value, `)`, a `body`, and then each `else` with what follows it
"""

from collections.abc import Iterator
from functools import cache
from pkgutil import get_data
from typing import Any, NamedTuple

from lark import Lark
from lark.lexer import Lexer

from nfogen.diagnostics import SourceError
from nfogen.syntax.concrete_recovery import RecoveringParser
from nfogen.syntax.concrete_tokens import END, NAME, NUMBER, SKIPPED, TEXT, TRIVIA, Token, tokenize

__all__ = ["Node", "Token", "Tree", "parse_concrete"]

# The rules that build a list one part at a time.
_PARTIAL = frozenset(("empty", "appended", "flat", "longer", "first_branch", "next_branch"))


class Node:
    """A rule of the grammar, with all that it matched."""

    __slots__ = ("children", "rule")

    def __init__(self, rule: str, children: "list[Node | Token]") -> None:
        self.rule = rule
        self.children = children

    @property
    def first(self) -> Token:
        node: Node | Token = self
        while isinstance(node, Node):
            node = node.children[0]
        return node

    @property
    def last(self) -> Token:
        node: Node | Token = self
        while isinstance(node, Node):
            node = node.children[-1]
        return node

    @property
    def start(self) -> int:
        return self.first.start

    @property
    def end(self) -> int:
        return self.last.end

    def walk(self) -> "Iterator[Node | Token]":
        """This node and all below it, in the order of the text."""
        waiting: list[Node | Token] = [self]
        while waiting:
            node = waiting.pop()
            yield node
            if isinstance(node, Node):
                waiting += reversed(node.children)

    def tokens(self) -> Iterator[Token]:
        return (each for each in self.walk() if isinstance(each, Token))

    def __repr__(self) -> str:
        return f"Node({self.rule}, {self.children})"


class Tree(NamedTuple):
    """A parsed text. The children of `root` are its statements, and a last token that holds what follows them."""

    root: Node
    errors: list[SourceError]

    def written(self) -> str:
        """The text that was parsed."""
        return "".join(piece.text for token in self.root.tokens() for piece in (*token.before, token))


def parse_concrete(text: str) -> Tree:
    """Parse a text, whatever is wrong with it.

    To get past a mistake, the parser supplies a token that `is_missing`, or leaves tokens out as `SKIPPED`.
    """
    tokens = list(tokenize(text))
    tree = _parse(text, tokens)
    if tree.errors and any(token.kind == TEXT and "\n" in token.text for token in tokens):
        # A missing quote pairs all the later ones wrongly.
        other = _parse(text, list(tokenize(text, strings_span_lines=False)))
        return other if len(other.errors) <= len(tree.errors) else tree
    return tree


def _parse(text: str, tokens: list[Token]) -> Tree:
    tokens.append(Token(END, "", len(text)))
    parser = RecoveringParser(_lark(), text, [token for token in tokens if token.kind not in TRIVIA])
    root: Node = parser.run()
    _attach_trivia(root, tokens)
    return Tree(root, sorted([*parser.errors, *_misplaced_atoms(root)], key=lambda error: error.at))


def _attach_trivia(root: Node, pieces: list[Token]) -> None:
    remaining = iter(pieces)
    for token in root.tokens():
        if token.is_missing:
            continue
        before = []
        while (piece := next(remaining)) is not token:
            before.append(piece if piece.kind in TRIVIA else Token(SKIPPED, piece.text, piece.start))
        token.before = tuple(before)


def _misplaced_atoms(root: Node) -> Iterator[SourceError]:
    """Numbers and strings in the place of a name. To the grammar, all three are an `ATOM`."""
    for node in root.walk():
        if isinstance(node, Node):
            if node.rule in ("name", "call") and node.first.kind != NAME:
                yield SourceError("expected a name here", node.start, "Check for a missing operator or `;`.")
            elif node.rule == "table_entry" and node.first.kind == NUMBER:
                yield SourceError("expected a label here", node.start, "A label that starts with a digit needs quotes.")


def _node(rule: str, children: list[Any]) -> Node:
    """Make the node of a rule that lark reduces, with its partial lists spliced in."""
    rule, first = str(rule), children[0]
    if rule == "labelled":
        first.children.append(Node(rule, children[1:]))
        return Node("appended", first.children)
    if isinstance(first, Node) and first.rule in _PARTIAL:
        if rule != "ternary":
            first.children += children[1:]
            return Node(rule, first.children)
        first.rule = "operators"
    if rule in ("array", "call", "arguments"):
        children = [part for each in children for part in (each.children if _is_partial(each) else (each,))]
    return Node(rule, children)


def _is_partial(child: Node | Token) -> bool:
    return isinstance(child, Node) and child.rule in _PARTIAL


class _NoLexer(Lexer):
    """Keeps lark from making a lexer, since the tokens are fed to it."""

    def __init__(self, _: object) -> None:
        pass

    def lex(self, _: object) -> Iterator[Any]:  # type: ignore[override]
        return iter(())


@cache
def _lark() -> Lark:
    grammar = (get_data("nfogen.grammar", "nml.lark") or b"").decode()
    return Lark(
        grammar, parser="lalr", lexer=_NoLexer, keep_all_tokens=True, maybe_placeholders=False, tree_class=_node
    )
