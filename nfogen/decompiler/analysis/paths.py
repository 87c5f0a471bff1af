"""The ways in which loading can reach a record, each as the outcomes of the tests on it."""

from nfogen.decompiler.expressions.expr import Expr, Guard, Value, all_of, any_of, assume, conjuncts, negate

Path = tuple[Value, ...]
_MAX_PATHS = 12
_MAX_DEPTH = 200
_MAX_SIZE = 2000


class Reachability:
    """Follows forward skips through a GRF. `guard` holds exactly when the current record is reached."""

    def __init__(self) -> None:
        self._paths: list[Path] = [()]
        self._arriving: dict[int, dict[int, list[Path]]] = {}  # By destination, and by the entry of the skip.
        self.pending: dict[int, None] = {}  # The entries of the skips that have not landed yet.
        self._known: dict[tuple[int, ...], list[Path]] = {}
        self.guard: Guard = ()

    @property
    def is_tangled(self) -> bool:
        size = sum(each.size for each in self.guard if isinstance(each, Expr))
        return max(len(self.guard), len(self.pending)) > _MAX_DEPTH or size > _MAX_SIZE

    def skip(self, entry: int, destination: int, condition: Value) -> None:
        self._known[tuple(self.pending)] = self._paths
        self.pending[entry] = None
        self._arriving.setdefault(destination, {})[entry] = _where(self._paths, condition)
        self._follow(_where(self._paths, negate(condition)))

    def arrive(self, entry: int) -> None:
        """Lands the skips that lead to this entry.

        The paths here are those that no pending skip has taken, so the same pending skips leave the same paths.
        """
        if landing := self._arriving.pop(entry, None):
            for skip in landing:
                del self.pending[skip]
            paths = [*(path for paths in landing.values() for path in paths), *self._paths]
            self._follow(self._known.pop(tuple(self.pending), []) or _joined(paths))

    def _follow(self, paths: list[Path]) -> None:
        self._paths, self.guard = paths, _flat(_as_one(paths)) if paths else (0,)


def _joined(paths: list[Path]) -> list[Path]:
    """The paths, merged where they can be. Two paths that differ only in their last outcome cancel it."""
    left = dict.fromkeys(paths)
    waiting = sorted(left, key=len)
    while waiting:
        path = waiting.pop()
        if path and path in left and (sibling := (*path[:-1], negate(path[-1]))) in left:
            del left[path], left[sibling]
            left[path[:-1]] = None
            waiting.append(path[:-1])
    return list(left) if len(left) <= _MAX_PATHS else [_as_one(list(left))]


def _where(paths: list[Path], outcome: Value) -> list[Path]:
    """The paths that go on after a test with this outcome."""
    tested = ((path, assume(outcome, set(_flat(path)))) for path in paths)
    return [path if rest == 1 else (*path, rest) for path, rest in tested if rest != 0]


def _flat(path: Path) -> Guard:
    return tuple(each for outcome in path for each in conjuncts(outcome))


def _as_one(paths: list[Path]) -> Path:
    first, shared = paths[0], 0
    if len(paths) == 1:
        return first
    while all(shared < len(path) and path[shared] == first[shared] for path in paths):
        shared += 1
    either = any_of(all_of(path[shared:]) for path in paths)
    return first[:shared] if either == 1 else (*first[:shared], either)
