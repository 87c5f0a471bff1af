"""Looking into expressions as they were written."""

from collections.abc import Iterator

from nfogen.syntax import ast

_MASKS = ("NO_CLIMATE", "ALL_CLIMATES", "NO_CARGO_CLASS", "ALL_CARGO_CLASSES", "ALL_NORMAL_CARGO_CLASSES")


def parts_of(expr: ast.Expr) -> Iterator[ast.Expr]:
    """The expression and all that it holds."""
    waiting = [expr]
    while waiting:
        part = waiting.pop()
        yield part
        for field in part if isinstance(part, tuple) else ():
            if not isinstance(field, str | int):
                waiting += field if isinstance(field, list) else [field]


def is_mask(expr: ast.Expr) -> bool:
    """Whether this is a call of `bitmask()`, or a constant that stands for one."""
    return expr.name == "bitmask" if isinstance(expr, ast.Call) else isinstance(expr, ast.Name) and expr.name in _MASKS


def spelling(expr: ast.Expr) -> list[object]:
    """A key that is equal for two expressions that are written alike."""
    return [
        (type(part), *(getattr(part, key, None) for key in ("name", "value", "text", "operator")))
        for part in parts_of(expr)
    ]
