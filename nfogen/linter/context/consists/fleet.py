"""Finds the vehicles that a game sells, their parts, and the handlers that the game runs for them.

A large set has thousands of handlers, in each of dozens of scenarios. So a handler in which no rule finds anything
worth a closer look is never offered again.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from nfogen.chains.handlers import Handler
from nfogen.chains.search import Finder
from nfogen.linter.context.consists.runs import AnyVehicle
from nfogen.linter.context.consists.uses import ConsistUse, HandlerUse, Part, Traits, is_amount, traits_of
from nfogen.linter.context.loaded_game import LoadOrder
from nfogen.loader.features.consists.building import ARTICULATION, Consist, Formation, consist_of, formations
from nfogen.loader.features.consists.designs import (
    DEFAULT_SLOT,
    FOLLOW_FIGURES,
    PURCHASE_SLOT,
    Design,
    Designer,
    FirstSeen,
    LayerSlot,
    Loaded,
    SplitChain,
)
from nfogen.loader.features.consists.reader import Moment
from nfogen.loader.game import Game, Grf
from nfogen.spec.rows import Answer, Callback, Purchase


def consists(game: Game, order: LoadOrder) -> list[ConsistUse]:
    """The vehicles on sale. One that is built as in an earlier game is the same object."""
    return order.memo.of(_Fleets, order).of(game).consists


def handlers(game: Game, order: LoadOrder) -> Iterator[HandlerUse]:
    """The handlers of the vehicles on sale and of their parts."""
    return order.memo.of(_Fleets, order).handlers(game)


def undecided(game: Game, order: LoadOrder) -> Iterator[ConsistUse | HandlerUse]:
    """Those of the above about which the rules asked something too hard."""
    fleet = order.memo.of(_Fleets, order).of(game)
    yield from (each for each in fleet.consists if each.is_undecided or not each.built)
    yield from (each for each in fleet.examined if each.is_undecided)


class _Suspect(NamedTuple):
    """A handler as far as a rule sees it without asking about the vehicle."""

    handler: Handler
    in_purchase_list: bool
    traits: Traits
    token: int


class _Tokens(NamedTuple):
    """Numbers that are equal for two loads of a GRF in which some things are."""

    names: int  # The strings, sounds and sprites that a result can name.
    overflows: int


class _Fleet:
    """The vehicles of one game."""

    def __init__(self, game: Game, loaded: list[Loaded], consists: list[ConsistUse]) -> None:
        self.game, self.loaded, self.consists = game, loaded, consists
        self.examined: list[HandlerUse] = []

    @cached_property
    def parts(self) -> Mapping[tuple[Design, bool], list[Part]]:
        """Where each design runs, once built and in the purchase list."""
        found = defaultdict(list)
        for use in self.consists:
            for key, part in use.parts:
                found[key].append(part)
        return found


class _Fleets:
    """What the games of one load order share."""

    def __init__(self, order: LoadOrder) -> None:
        self._order, self._designer, self._finder = order, Designer(), Finder()
        self._last: _Fleet | None = None
        self._formations: dict[Design | FirstSeen, tuple[list[Formation], list[Formation]]] = {}
        self._consists: dict[object, ConsistUse] = {}
        self._traits: dict[FirstSeen, Traits] = {}
        self._tokens: dict[object, int] = {}
        self._suspects: dict[object, list[_Suspect]] = {}  # By chain.
        self._cleared: set[_Suspect] = set()
        self._uses: dict[object, HandlerUse] = {}

    def of(self, game: Game) -> _Fleet:
        if self._last is None or self._last.game is not game:
            owners = [game.overrides.get(grf.header.grf_id, grf.header.grf_id) for grf in game.grfs]
            present = {grf.header.grf_id for grf in game.grfs}
            loaded = [each for each in self._designer.vehicles(game) if owners[each.vehicle.grf] in present]
            by_id: dict[bytes, dict[int, Design]] = defaultdict(dict)
            for vehicle, design, _ in loaded:
                by_id[owners[vehicle.grf]][vehicle.id] = design
            climate = 1 << game.scenario.climate
            sold = (each for each in loaded if each.vehicle.climates & climate and each.design.frame.can_be_sold)
            found = [self._consist(each.design, by_id[owners[each.vehicle.grf]]) for each in sold]
            self._last = _Fleet(game, loaded, found)
        return self._last

    def handlers(self, game: Game) -> Iterator[HandlerUse]:
        fleet = self.of(game)
        tokens = [self._tokens_of(game, grf) for grf in game.grfs] if fleet.loaded else []
        for loaded in fleet.loaded:
            frame = loaded.design.frame
            traits = self._traits.get(frame) or self._traits.setdefault(frame, traits_of(frame))
            for slot, chain in loaded.chains.items():
                serves_list = slot == PURCHASE_SLOT or (slot == DEFAULT_SLOT and PURCHASE_SLOT not in loaded.chains)
                key = chain, slot == PURCHASE_SLOT, serves_list, traits, tokens[loaded.vehicle.grf]
                if (suspects := self._suspects.get(key)) is None:
                    suspects = list(_suspects(*key))
                if suspects:
                    yield from self._uses_of(fleet, loaded, slot, suspects)
                    suspects = [each for each in suspects if each not in self._cleared]
                self._suspects[key] = suspects

    def _uses_of(
        self, fleet: _Fleet, loaded: Loaded, slot: LayerSlot, suspects: list[_Suspect]
    ) -> Iterator[HandlerUse]:
        for suspect in suspects:
            if suspect in self._cleared or not (parts := fleet.parts.get((loaded.design, suspect.in_purchase_list))):
                continue
            key = suspect, slot, *[each.as_seen_by(suspect.handler) for each in parts]
            if key not in self._uses:
                self._uses[key] = HandlerUse(
                    suspect.handler,
                    suspect.in_purchase_list,
                    suspect.traits,
                    fleet.game,
                    loaded.vehicle,
                    self._order,
                    slot,
                    parts,
                    self._finder,
                    self._order.memo.of(AnyVehicle, fleet.game.scenario.version),
                )
            yield self._uses[key]
            if self._uses[key].was_examined:
                fleet.examined.append(self._uses[key])
            else:
                self._cleared.add(suspect)

    def _consist(self, front: Design, by_id: Mapping[int, Design]) -> ConsistUse:
        handlers = (front.handler(slot, ARTICULATION) for slot in front.chains)
        deciding = front if any(each and each.variables & FOLLOW_FIGURES for each in handlers) else front.frame
        if deciding not in self._formations:
            built, listed = (list(formations(front, each, self._finder)) for each in (Moment.NEW, Moment.PURCHASE_LIST))
            self._formations[deciding] = built, listed
        built, listed = self._formations[deciding]
        key = front, *[by_id.get(number) for each in (*built, *listed) for number in each.ids]
        if key not in self._consists:

            def resolved(found: list[Formation]) -> tuple[Consist, ...]:
                return tuple(consist_of(front, each, by_id) for each in found)

            self._consists[key] = ConsistUse(front, resolved(built), resolved(listed), self._order, self._finder)
        return self._consists[key]

    def _tokens_of(self, game: Game, grf: Grf) -> _Tokens:
        replaced = ((each.place, each.offset) for other in game.grfs for each in other.replacements)
        keys = (id(grf.strings), len(grf.sounds), *replaced), tuple(grf.overflows)
        return _Tokens(*(self._tokens.setdefault(key, len(self._tokens)) for key in keys))


def _suspects(
    chain: SplitChain, list_only: bool, serves_list: bool, traits: Traits, tokens: _Tokens
) -> Iterator[_Suspect]:
    for index, handler in chain.handlers.items():
        if traits.switched_on >> index & 1:
            row = handler.row
            token = tokens.overflows if is_amount(row) else tokens.names
            if not list_only and row.purchase is not Purchase.ONLY:
                yield _Suspect(handler, False, traits, token)
            if serves_list and _is_asked_in_list(row):
                yield _Suspect(handler, True, traits, token)


def _is_asked_in_list(row: Callback) -> bool:
    return row.answer is Answer.GRAPHICS or row.purchase is not Purchase.NEVER
