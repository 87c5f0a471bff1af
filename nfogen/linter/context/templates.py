"""The way from a block's sprite back through the templates that it came from."""

from collections.abc import Sequence

from nfogen.syntax import ast


class TemplateCalls:
    """For a source that compiled, so that every template exists and none calls itself."""

    def __init__(self, statements: Sequence[ast.Statement]) -> None:
        self._templates = {each.name.name: each for each in statements if isinstance(each, ast.Template)}
        self._blocks = {each.at: each for each in statements if isinstance(each, ast.SpriteBlock)}
        self._counts: dict[str, int] = {}

    def leading_to(self, block: int, number: int) -> tuple[int, ...]:
        """The offsets of the calls that give one sprite of the block at an offset, innermost first."""
        calls: list[int] = []
        lines = iter(self._blocks[block].sprites if block in self._blocks else ())
        while (line := next(lines, None)) is not None:
            if number >= (count := self._count(line)):
                number -= count
            elif isinstance(line, ast.Call):
                calls.append(line.at)
                lines = iter(self._templates[line.name].sprites)
            else:
                break
        return tuple(reversed(calls))

    def _count(self, line: ast.SpriteLine) -> int:
        if not isinstance(line, ast.Call):
            return 1
        if line.name not in self._counts:
            self._counts[line.name] = sum(map(self._count, self._templates[line.name].sprites))
        return self._counts[line.name]
