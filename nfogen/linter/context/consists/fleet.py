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
from nfogen.linter.context.consists.uses import (
    ConsistUse,
    FleetContext,
    HandlerUse,
    Part,
    Suspect,
    Traits,
    is_amount,
    traits_of,
)
from nfogen.linter.context.loaded_game import LoadOrder
from nfogen.linter.context.other_vehicles import other_kinds, vehicles_of
from nfogen.loader.features.consists.building import Consist, Formation, consist_of, formations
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
from nfogen.loader.features.consists.rows import ARTICULATION, VehicleRows, rows_of
from nfogen.loader.game import Game, Grf
from nfogen.spec.features import FeatureId
from nfogen.spec.rows import Answer, Callback, Purchase


def consists(game: Game, order: LoadOrder) -> Iterator[ConsistUse]:
    """The vehicles on sale. One that is built as in an earlier game is the same object."""
    for fleets in _all_fleets(game, order):
        yield from fleets.of(game).consists


def handlers(game: Game, order: LoadOrder) -> Iterator[HandlerUse]:
    """The handlers of the vehicles on sale and of their parts."""
    for fleets in _all_fleets(game, order):
        yield from fleets.handlers(game)


def undecided(game: Game, order: LoadOrder) -> Iterator[ConsistUse | HandlerUse]:
    """Those of the above about which the rules asked something too hard."""
    for fleet in (each.of(game) for each in _all_fleets(game, order)):
        yield from (each for each in fleet.consists if each.is_undecided or not each.built)
        yield from (each for each in fleet.examined if each.is_undecided)


def _all_fleets(game: Game, order: LoadOrder) -> "list[_Fleets]":
    features = [FeatureId.ROADVEHS, *other_kinds(game)] if game.vehicles else other_kinds(game)
    return [order.memo.of(_Fleets, order, rows_of(feature)) for feature in features]


class _Tokens(NamedTuple):
    """Numbers that are equal for two loads of a GRF in which some things are."""

    names: int  # The strings, sounds and sprites that a result can name.
    overflows: int


class _Asking(NamedTuple):
    """Where a chain is asked, and what a rule sees of the vehicle and its GRF without a closer look."""

    list_only: bool
    serves_list: bool
    traits: Traits
    tokens: _Tokens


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
    """What the games of one load order share, for one kind of vehicle."""

    def __init__(self, order: LoadOrder, rows: VehicleRows) -> None:
        self._order, self._rows, self._designer, self._finder = order, rows, Designer(rows), Finder()
        self._last: _Fleet | None = None
        self._formations: dict[Design | FirstSeen, tuple[list[Formation], list[Formation]]] = {}
        self._consists: dict[object, ConsistUse] = {}
        self._traits: dict[FirstSeen, Traits] = {}
        self._tokens: dict[object, int] = {}
        self._suspects: dict[object, list[Suspect]] = {}  # By chain.
        self._of_handler: dict[object, dict[Handler, list[Suspect]]] = defaultdict(dict)
        self._cleared: set[Suspect] = set()
        self._examined: dict[Suspect, dict[object, HandlerUse]] = {}

    def of(self, game: Game) -> _Fleet:
        if self._last is None or self._last.game is not game:
            owners = [game.overrides.get(grf.header.grf_id, grf.header.grf_id) for grf in game.grfs]
            present = {grf.header.grf_id for grf in game.grfs}
            vehicles = vehicles_of(game, self._order, self._rows.feature.number)
            climate = 1 << game.scenario.climate
            vehicles = vehicles if any(each.climates & climate for each in vehicles) else []
            loaded = [each for each in self._designer.designs(game, vehicles) if owners[each.vehicle.grf] in present]
            by_id: dict[bytes, dict[int, Design]] = defaultdict(dict)
            for vehicle, design, _ in loaded:
                by_id[owners[vehicle.grf]][vehicle.id] = design
            sold = (each for each in loaded if each.vehicle.climates & climate and each.design.frame.can_be_sold)
            found = [self._consist(each.design, by_id[owners[each.vehicle.grf]]) for each in sold]
            self._last = _Fleet(game, loaded, found)
        return self._last

    def handlers(self, game: Game) -> Iterator[HandlerUse]:
        fleet = self.of(game)
        tokens = [self._tokens_of(game, grf) for grf in game.grfs] if fleet.loaded else []
        any_vehicle = self._order.memo.of(AnyVehicle, self._rows.feature.number, game.version)
        context = FleetContext(game, self._order, self._rows, self._finder, any_vehicle)
        for loaded in fleet.loaded:
            frame = loaded.design.frame
            traits = self._traits.get(frame) or self._traits.setdefault(frame, traits_of(frame))
            for slot, chain in loaded.chains.items():
                serves_list = slot == PURCHASE_SLOT or (slot == DEFAULT_SLOT and PURCHASE_SLOT not in loaded.chains)
                asking = _Asking(slot == PURCHASE_SLOT, serves_list, traits, tokens[loaded.vehicle.grf])
                if (suspects := self._suspects.get((chain, asking))) is None:
                    suspects = self._suspects[chain, asking] = self._open_suspects(chain, asking)
                if suspects:
                    yield from self._uses_of(fleet, context, loaded, slot, suspects)
                    suspects[:] = [each for each in suspects if each not in self._cleared]

    def _open_suspects(self, chain: SplitChain, asking: _Asking) -> list[Suspect]:
        """A setting changes few of a chain's handlers, and the others are as a rule cleared by then."""
        known, found = self._of_handler[asking], []
        for handler in chain.handlers.values():
            if (suspects := known.get(handler)) is None:
                suspects = known[handler] = list(_suspects(handler, asking))
            elif suspects:
                suspects[:] = [each for each in suspects if each not in self._cleared]
            found += suspects
        return found

    def _uses_of(
        self, fleet: _Fleet, context: FleetContext, loaded: Loaded, slot: LayerSlot, suspects: list[Suspect]
    ) -> Iterator[HandlerUse]:
        for suspect in suspects:
            if suspect in self._cleared or not (parts := fleet.parts.get((loaded.design, suspect.in_purchase_list))):
                continue
            examined = self._examined.get(suspect)
            use = examined.get(_as_seen_by(suspect.handler, slot, parts)) if examined else None
            is_new, use = use is None, use or HandlerUse(suspect, context, loaded.vehicle, slot, parts)
            yield use
            if use.was_examined:
                fleet.examined.append(use)
                if is_new:
                    self._examined.setdefault(suspect, {})[_as_seen_by(suspect.handler, slot, parts)] = use
            else:
                self._cleared.add(suspect)

    def _consist(self, front: Design, by_id: Mapping[int, Design]) -> ConsistUse:
        handlers = [front.handler(slot, ARTICULATION) for slot in front.chains] if front.answers(ARTICULATION) else ()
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


def _as_seen_by(handler: Handler, slot: LayerSlot, parts: list[Part]) -> object:
    return slot, *[each.as_seen_by(handler) for each in parts]


def _suspects(handler: Handler, asking: _Asking) -> Iterator[Suspect]:
    if asking.traits.switched_on >> handler.index & 1:
        row = handler.row
        token = asking.tokens.overflows if is_amount(row) else asking.tokens.names
        if not asking.list_only and row.purchase is not Purchase.ONLY:
            yield Suspect(handler, False, asking.traits, token)
        if asking.serves_list and _is_asked_in_list(row):
            yield Suspect(handler, True, asking.traits, token)


def _is_asked_in_list(row: Callback) -> bool:
    return row.answer is Answer.GRAPHICS or row.purchase is not Purchase.NEVER
