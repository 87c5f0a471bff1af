from collections.abc import Callable

from nfogen.syntax.lexer import FixedToken, Token

_Class = tuple[type, str]

def scan(
    text: str,
    marks: list[FixedToken | None],
    symbols: dict[str, FixedToken],
    types: dict[str, str],
    other: Callable[[int], tuple[Token | None, int]],
    name: _Class,
    number: _Class,
    string: _Class,
    fixed: _Class,
    at_attribute: str,
    type_attribute: str,
    /,
) -> list[Token]: ...
