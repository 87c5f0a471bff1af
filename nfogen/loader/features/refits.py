"""Which cargoes a vehicle can carry, as the game works it out in `CalculateRefitMasks`."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from nfogen.chains.evaluate import TooComplex, Walk
from nfogen.chains.nodes import Chain, Read, Result
from nfogen.chains.variables import when_lacking
from nfogen.loader.features.cargoes import Numbering, cargo_classes
from nfogen.loader.game import Game
from nfogen.spec.operations import MORE_CALLBACK_INFO, SwitchVariable
from nfogen.spec.originals import REFITTABLE_BY_DEFAULT
from nfogen.spec.versions import Version

_NOT_LISTED = 0xFF
_ALLOW, _BAR = 1, 2  # The results of the refit callback.

RefitCallback = Callable[[bytes], int | None]


class RefitRules(NamedTuple):
    """What a vehicle's properties say about its cargoes. Sets hold labels, and numbers are masks of classes."""

    default: bytes | None
    is_refittable: bool = False
    any_of: int = 0
    all_of: int = 0
    none_of: int = 0
    toggled: frozenset[bytes] = frozenset()  # The old refit mask, which inverts what the classes give.
    allowed: frozenset[bytes] = frozenset()
    barred: frozenset[bytes] = frozenset()


class Carried(NamedTuple):
    """The cargo that a vehicle is built for, and those that it refits to. Without the first, it is not sold."""

    default: bytes | None
    refits: frozenset[bytes]


def default_rules(game: Game, default: bytes | None, all_of: int) -> RefitRules:
    """The rules of a vehicle that no GRF gave a cargo or a class."""
    if default is None or default not in REFITTABLE_BY_DEFAULT:
        return RefitRules(default)
    cargoes = _cargoes(game)
    return RefitRules(default, True, cargoes[default], all_of, barred=frozenset(cargoes) - {default})


def carried(game: Game, rules: RefitRules, preferred: Numbering, callback: RefitCallback | None) -> Carried:
    """A vehicle's cargoes. If it cannot have its default, it gets the first of `preferred` that it refits to."""
    cargoes, refits = _cargoes(game), _refits(rules, game.climate, game.version)
    if callback:
        results = {label: callback(label) for label in cargoes}
        refits |= {label for label, result in results.items() if result == _ALLOW}
        refits -= {label for label, result in results.items() if result == _BAR}
    if rules.default in (refits if rules.is_refittable else cargoes):
        return Carried(rules.default, refits)
    return Carried(next((label for label in (*preferred, *cargoes) if label in refits), None), refits)


def cargo_variable(game: Game, label: bytes | None, numbering: Numbering) -> int:
    """A cargo's classes and number, as a vehicle reads them of its own. The weight is left out."""
    if label is None or label not in _cargoes(game):
        return _NOT_LISTED
    return _cargoes(game)[label] << 16 | _number(label, numbering)


def refit_callback(game: Game, chain: Chain, variables: Mapping[Read, int], numbering: Numbering) -> RefitCallback:
    """Asks a chain about one cargo after another. `variables` are all others that the game has at that time."""

    def ask(label: bytes) -> int | None:
        about: dict[int, int] = {
            SwitchVariable.CALLBACK_INFO: _cargoes(game)[label],
            MORE_CALLBACK_INFO: _number(label, numbering),
        }

        def read(_: int, number: int, argument: int) -> int | None:
            return about[number] if number in about else variables.get((number, argument), when_lacking(number))

        try:
            leaf = Walk(read).follow(chain.root)
        except TooComplex:
            return None
        return leaf.value if isinstance(leaf, Result) else None

    return ask


def _cargoes(game: Game) -> Mapping[bytes, int]:
    return cargo_classes(game.climate, game.version)


def _number(label: bytes, numbering: Numbering) -> int:
    return numbering.index(label) if label in numbering else _NOT_LISTED


@lru_cache(maxsize=1024)  # Most of a set's vehicles share their rules.
def _refits(rules: RefitRules, climate: int, version: Version) -> frozenset[bytes]:
    cargoes = cargo_classes(climate, version)
    by_class = frozenset(
        label
        for label, classes in cargoes.items()
        if classes & rules.any_of and classes & rules.all_of == rules.all_of and not classes & rules.none_of
    )
    return (((by_class ^ rules.toggled) | rules.allowed) - rules.barred).intersection(cargoes)
