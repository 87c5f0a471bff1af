"""Runs the rules on one scenario after another, and remembers what each gave."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from nfogen.chains.nodes import Chain, choices_from
from nfogen.diagnostics import Severity
from nfogen.grf.places import Place
from nfogen.linter.context.loaded_game import LoadedGame, LoadOrder, name
from nfogen.linter.finding import Cleared, Finding, Spot, Verdict
from nfogen.linter.layers import LayerUse, can_be_built, lacking_for
from nfogen.linter.registry import Rule
from nfogen.linter.witness import Witnesses
from nfogen.loader.features.tracktypes.model import TrackType
from nfogen.loader.features.tracktypes.reach import ALL_TILES, Reacher, tiles_in
from nfogen.loader.features.tracktypes.tiles import TILE_VALUES
from nfogen.loader.game import Game, Status, Stop
from nfogen.loader.scenarios.explore import Choices, Explorer
from nfogen.loader.scenarios.inputs import CLIMATE, Input, Scenario
from nfogen.spec.features.tracktypes import TERRAIN, TERRAINS_BY_CLIMATE
from nfogen.spec.rows import Layer

ABOUT_UNKNOWNS = "not-evaluated"


class Key(NamedTuple):
    """What makes two findings of different scenarios the same."""

    rule: str
    at: Spot
    about: str
    severity: Severity


class Outcome(NamedTuple):
    stops: tuple[Stop | None, ...]  # For each GRF.
    keys: frozenset[Key]


class Runner:
    def __init__(self, order: LoadOrder, rules: Sequence[Rule], base: Scenario) -> None:
        self._order, self._rules, self._base = order, rules, base
        self._reacher = Reacher()
        self._of_layers: dict[object, list[Key]] = {}
        self._by_climate: dict[Chain, bool] = {}
        self._other_values: dict[Input, int] = {}
        self.findings: dict[Key, Finding] = {}  # As first worded.
        self.cleared: set[tuple[str, Spot, str]] = set()
        self.outcomes: dict[frozenset[tuple[Input, int]], Outcome] = {}

    def record(self, rule: Rule, verdicts: Iterable[Verdict]) -> list[Key]:
        keys = []
        for verdict in verdicts:
            if isinstance(verdict, Cleared):
                self.cleared.add((rule.name, *verdict))
            else:
                keys.append(Key(rule.name, verdict.at, verdict.about, verdict.severity or rule.severity))
                self.findings.setdefault(keys[-1], verdict)
        return keys

    def try_out(self, game: Game) -> None:
        stops = tuple(grf.stop for grf in game.grfs)
        self.outcomes[frozenset(game.scenario.choices.items())] = Outcome(stops, self._sure_keys(game, self._rules))

    def probe(self, choices: Mapping[Input, int], rule: str) -> frozenset[Key]:
        """One rule's findings in a further scenario."""
        game = self._order.loader.load(self._base.choose(choices))
        return self._sure_keys(game, [each for each in self._rules if each.name == rule])

    def _sure_keys(self, game: Game, rules: Sequence[Rule]) -> frozenset[Key]:
        """A finding counts only if it also holds when all that the loader had to guess is otherwise."""
        keys = self._check(game, rules)
        if game.unknowns:
            otherwise = self._check(self._order.loader.load(game.scenario.choose(self._otherwise(game))), rules)
            keys = {key for key in keys if key.rule == ABOUT_UNKNOWNS or (key in otherwise and _sure(game, key))}
        return frozenset(keys)

    def _otherwise(self, game: Game) -> Choices:
        guessed = {unknown.input for unknown in game.unknowns}
        if guessed - self._other_values.keys():
            values = Explorer([self._order.loader], self._base, 0, {each.factor for each in guessed}).values
            self._other_values |= {each: values.get(each, [0])[-1] for each in guessed}
        return {each: self._other_values[each] for each in guessed}

    def _check(self, game: Game, rules: Sequence[Rule]) -> set[Key]:
        trial = LoadedGame(game, self._order)
        keys = self._check_layers(trial) if any(rule.check_layer for rule in rules) else []
        for rule in rules:
            keys += self.record(rule, rule.check_game(trial)) if rule.check_game else ()
        stopped = {grf.index for grf in game.grfs if grf.status is not Status.ACTIVE}
        keys = [key for key in keys if self.grf_of(key.at) not in stopped] if stopped else keys
        for stop in (grf.stop for grf in game.grfs if grf.stop):
            for rule in rules:
                keys += self.record(rule, rule.check_stop(trial, stop)) if rule.check_stop else ()
        return set(keys)

    def grf_of(self, spot: Spot) -> int | None:
        if isinstance(spot, Place):
            return spot.grf
        return next((s.index for s in self._order.subjects if s.build and s.build.source is spot.source), None)

    def _check_layers(self, trial: LoadedGame) -> list[Key]:
        return [
            key
            for owner in filter(can_be_built, trial.types)
            for layer in owner.feature.layers
            if layer.number in owner.layers and not lacking_for(owner, layer.name)
            for key in self._check_layer(trial, owner, layer)
        ]

    def _check_layer(self, trial: LoadedGame, owner: TrackType, layer: Layer) -> list[Key]:
        game, chain, facts = trial.game, owner.layers[layer.number], self._order.facts
        by_climate = self._goes_by_climate(chain)
        reach = self._reacher.reach(game, chain, tiles_in(game.scenario.climate) if by_climate else ALL_TILES)
        known = (owner.label, layer.number, id(reach))
        if known not in self._of_layers:
            terrains = TERRAINS_BY_CLIMATE[game.scenario.climate] if by_climate else TILE_VALUES[TERRAIN]
            witnesses = Witnesses(game, owner, chain, terrains, facts)
            use = LayerUse(name(owner), layer, chain, reach, trial.subject(chain.place), witnesses, facts)
            found = (self.record(rule, rule.check_layer(use)) for rule in self._rules if rule.check_layer)
            self._of_layers[known] = [key for each in found for key in each]
        return self._of_layers[known]

    def _goes_by_climate(self, chain: Chain) -> bool:
        """Such a chain is tried in each climate, with that climate's terrain. Any other meets all terrain at once."""
        if chain not in self._by_climate:
            dependence = self._order.loader.dependence
            bit = dependence.inputs.get(CLIMATE, 0)
            places = (chain.place, *(choice.place for choice in choices_from(chain.root))) if bit else ()
            self._by_climate[chain] = any(dependence.records.get(place[:2], 0) & bit for place in places)
        return self._by_climate[chain]


def _sure(game: Game, key: Key) -> bool:
    return not isinstance(key.at, Place) or game.is_sure(key.at)
