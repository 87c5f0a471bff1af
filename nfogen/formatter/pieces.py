"""A source as a flat list of tokens, comments and directives, each with the white space before it."""

from enum import Enum, auto

from nfogen.diagnostics import SourceError
from nfogen.syntax.concrete import Node, Token
from nfogen.syntax.concrete_tokens import COMMENT, DIRECTIVE, END, NUMBER, SPACE
from nfogen.syntax.lexer import PRECEDENCE

MAX_DEPTH = 100
_OPENERS = frozenset(("LPAR", "OPEN_BRACKET", "LBRACE"))
_CLOSERS = frozenset(("RPAR", "RSQB", "RBRACE"))
_OPERATORS = frozenset(("OPERATOR", "MINUS", "PREFIX"))
_TIGHT_BEFORE = frozenset(("COMMA", "SEMICOLON", "COLON", "RPAR", "RSQB"))
_LISTS_IN_BRACES = frozenset(("table", "name_part"))
_TIGHT_PARENTHESES = frozenset(("call", "arguments", "produce", "livery_override"))
_TERNARY = 0  # Its precedence, below that of all operators.


class Shape(Enum):
    """What a pair of brackets holds."""

    BLOCK = auto()  # Statements, or the lines of a block.
    LIST = auto()  # An array or a table.
    PARENTHESES = auto()


class Group:
    """A pair of brackets, by the indices of its pieces. The whole file is a block without any."""

    __slots__ = ("around", "closer", "depth", "opener", "rule", "shape", "starts")

    def __init__(self, shape: Shape, rule: str, opener: int, around: "Group | None") -> None:
        self.shape, self.rule, self.opener, self.around = shape, rule, opener, around
        self.depth: int = around.depth + 1 if around else 0
        self.closer = opener
        self.starts: list[int] = []  # The first token of each line or item.


class Piece:
    """A token, a comment or a directive. Its `group` is the one around it, and for a bracket its own."""

    __slots__ = (
        "breaks",
        "can_break",
        "group",
        "is_start",
        "joins",
        "kind",
        "precedence",
        "space",
        "text",
        "token",
        "was_spaced",
    )

    def __init__(self, token: Token, group: Group, white_space: str) -> None:
        self.token, self.kind, self.text, self.group = token, token.kind, token.text, group
        self.breaks = white_space.count("\n")  # One more than the empty lines above it.
        self.was_spaced = bool(white_space)
        self.space = " "  # What stands before it within a line.
        self.can_break = True
        self.joins = False  # Whether it belongs on the line of the piece before it.
        self.is_start = False
        self.precedence: int | None = None  # Of an operator before which a long line can be broken.

    @property
    def around(self) -> Group:
        """The group in which an opening bracket, or any other piece but a closing one, stands."""
        return self.group.around if self.opens and self.group.around else self.group

    @property
    def is_remark(self) -> bool:
        """Whether it is a comment or a directive."""
        return self.kind in (COMMENT, DIRECTIVE)

    @property
    def ends_line(self) -> bool:
        return self.kind == DIRECTIVE or (self.kind == COMMENT and self.text.startswith("//"))

    @property
    def opens(self) -> bool:
        return self.kind in _OPENERS

    @property
    def closes(self) -> bool:
        return self.kind in _CLOSERS


def pieces_of(root: Node) -> list[Piece]:
    """The pieces of a tree without errors. The last one is the end of the file. Raises `SourceError`."""
    reader = _PieceReader(root)
    waiting = _children(root)
    while waiting:
        node, parent, index = waiting.pop()
        if parent is reader.owners[-1] and reader.groups[-1].shape is Shape.BLOCK:
            reader.is_at_start = True
        if isinstance(node, Node):
            waiting += _children(node)
        else:
            reader.add(node, parent, index)
    return reader.pieces


def _children(node: Node) -> list[tuple[Node | Token, Node, int]]:
    """Each with its parent and its index there, the last one first."""
    return [(child, node, index) for index, child in enumerate(node.children)][::-1]


class _PieceReader:
    """Takes the tokens in order, and works out how each stands to the one before it."""

    def __init__(self, root: Node) -> None:
        self.pieces: list[Piece] = []
        self.groups = [Group(Shape.BLOCK, "start", -1, None)]
        self.owners = [root]  # The node that has each group's brackets.
        self.is_at_start = False
        self._previous: Piece | None = None  # The last token.
        self._is_tight = False  # Whether no space follows that.

    def add(self, token: Token, parent: Node, index: int) -> None:
        white_space, group = "", self.groups[-1]
        for each in token.before:
            if each.kind == SPACE:
                white_space += each.text
            else:
                self._add_remark(Piece(each, group, white_space))
                white_space = ""
        piece, number = Piece(token, group, white_space), len(self.pieces)
        if self.is_at_start and not piece.closes and piece.kind != END:
            piece.is_start = True
            group.starts.append(number)
        self._place(piece, parent, index)
        self.pieces.append(piece)
        if piece.opens:
            self._open(piece, parent, number)
        elif piece.closes or piece.kind == END:
            self.owners.pop()
            self.groups.pop().closer = number
        self.is_at_start = (piece.opens or piece.kind == "COMMA") and piece.group.shape is not Shape.BLOCK
        self._previous = piece

    def _add_remark(self, piece: Piece) -> None:
        if self.pieces and piece.ends_line:
            piece.space = "  "
        elif self.pieces and self.pieces[-1].kind in ("LPAR", "OPEN_BRACKET"):
            piece.space = ""
        piece.can_break = False
        self.pieces.append(piece)

    def _open(self, piece: Piece, parent: Node, number: int) -> None:
        if len(self.groups) > MAX_DEPTH:
            raise SourceError(
                f"brackets are nested deeper than the limit of {MAX_DEPTH}", piece.token.start
            ).only_there()
        if piece.kind == "LPAR":
            shape = Shape.PARENTHESES
        else:
            shape = Shape.BLOCK if piece.kind == "LBRACE" and parent.rule not in _LISTS_IN_BRACES else Shape.LIST
        piece.group = Group(shape, parent.rule, number, self.groups[-1])
        self.groups.append(piece.group)
        self.owners.append(parent)

    def _place(self, piece: Piece, parent: Node, index: int) -> None:
        """Decide the space before a token, and whether a line may start with it."""
        kind, previous, is_tight = piece.kind, self._previous, self._is_tight
        self._is_tight = kind in ("LPAR", "OPEN_BRACKET")
        if parent.rule == "ternary" and kind in ("QMARK", "COLON"):
            piece.precedence = _TERNARY if kind == "COLON" else _TERNARY + 1
        elif kind in _OPERATORS:
            before = parent.children[index - 1]
            self._is_tight = not index or (isinstance(before, Token) and before.kind in _OPERATORS)
            piece.precedence = None if self._is_tight else PRECEDENCE[piece.text] + _TERNARY + 1
        elif kind == "RANGE":
            # To gcc, `1..LAST` is one number, so it would not see the macro.
            following = parent.children[index + 1]
            first = following.first if isinstance(following, Node) else following
            is_needed = previous and previous.kind == NUMBER and first.text.isidentifier()
            is_tight = self._is_tight = not (is_needed and (piece.token.before or first.before))
        elif kind in _TIGHT_BEFORE:
            is_tight, piece.joins = True, not piece.closes
        elif previous and not piece.is_start:
            is_call = kind == "LPAR" and parent.rule in _TIGHT_PARENTHESES
            is_index = kind == "OPEN_BRACKET" and previous.kind in ("PARAM", "VAR")
            is_tight |= is_call or is_index or (kind == "RBRACE" and previous.kind == "LBRACE")
            piece.joins = (
                is_call or is_index or kind in ("LBRACE", "ELSE", "UNIT") or previous.kind in ("ELSE", "IF", "WHILE")
            )
        if is_tight and (self.pieces[-1] is previous or kind in _TIGHT_BEFORE):
            piece.space = ""
