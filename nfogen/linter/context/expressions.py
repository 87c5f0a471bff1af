"""Looking into expressions as they were written."""

from collections.abc import Iterator

from nfogen.syntax import ast


def parts_of(expr: ast.Expr) -> Iterator[ast.Expr]:
    """The expression and all that it holds."""
    waiting = [expr]
    while waiting:
        part = waiting.pop()
        yield part
        for field in part if isinstance(part, tuple) else ():
            if not isinstance(field, str | int):
                waiting += field if isinstance(field, list) else [field]


def spelling(expr: ast.Expr) -> list[object]:
    """A key that is equal for two expressions that are written alike."""
    return [
        (type(part), *(getattr(part, key, None) for key in ("name", "value", "text", "operator")))
        for part in parts_of(expr)
    ]
