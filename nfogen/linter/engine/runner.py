"""Runs the rules on one scenario after another, and remembers what each gave."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from nfogen.diagnostics import Severity
from nfogen.grf.places import Place
from nfogen.linter.context.kinds import CHECK_KINDS, CheckKind
from nfogen.linter.context.loaded_game import LoadedGame, LoadOrder
from nfogen.linter.engine.registry import CHECK_FILE, CHECK_ORDER, CHECK_STOP, NOT_EVALUATED, Rule
from nfogen.linter.finding import Cleared, Finding, Spot
from nfogen.loader.game import Game, Status, Stop
from nfogen.loader.scenarios.explore import Choices, Explorer
from nfogen.loader.scenarios.inputs import Factor, Input, Scenario

Rules = Mapping[str, Sequence[Rule]]  # By the name of each function that they have.


class FindingKey(NamedTuple):
    """What makes two findings of different scenarios the same."""

    rule: str
    at: Spot
    about: str
    severity: Severity

    @property
    def fault(self) -> tuple[str, Spot, str]:
        """What stays the same when only the severity differs."""
        return self.rule, self.at, self.about


class ScenarioResult(NamedTuple):
    stops: tuple[Stop | None, ...]  # For each GRF.
    keys: frozenset[FindingKey]
    climate: int


class Runner:
    def __init__(self, order: LoadOrder, rules: Sequence[Rule], base: Scenario) -> None:
        self._order, self._rules, self._base = order, _by_function(rules), base
        self._of_rule = {rule.name: [rule] for rule in rules}
        self._of_recurring: dict[str, dict[Hashable, list[FindingKey]]] = defaultdict(dict)
        self._of_topic: dict[Hashable, Rules] = {}
        self._other_values: dict[Input, int] = {}
        self._stopped: dict[object, list[bool]] = {}  # Which GRFs stop, by the choices that fatal messages depend on.
        self.findings: dict[FindingKey, Finding] = {}  # As first worded.
        self.cleared: set[tuple[str, Spot, str]] = set()  # Faults that some scenario is free of.
        self.dropped: set[tuple[str, Spot, str]] = set()  # Those that some scenario shows to be none.
        self.climates: dict[FindingKey, int] = {}  # For findings about what exists only in some climates: their mask.
        self.results: dict[frozenset[tuple[Input, int]], ScenarioResult] = {}  # By the scenario's choices.

    def check_files(self) -> list[FindingKey]:
        """The findings that need no scenario."""
        keys = [key for file in self._order.files for key in self._call(self._rules, CHECK_FILE, file)]
        return keys + self._call(self._rules, CHECK_ORDER, self._order)

    def check_scenario(self, game: Game) -> None:
        self.results[frozenset(game.scenario.choices.items())] = self._result(game, self._rules)

    def probe(self, choices: Mapping[Input, int], rule: str) -> ScenarioResult:
        """One rule's findings in a further scenario."""
        game = self._order.game(self._base.choose(choices))
        return self._result(game, _by_function(self._of_rule.get(rule, [])))

    def in_any_grade(self, key: FindingKey) -> list[FindingKey]:
        """The keys of a finding in all the severities that it has with the same words."""
        regraded, words = (key._replace(severity=severity) for severity in Severity), self.findings[key].message
        return [each for each in regraded if each in self.findings and self.findings[each].message == words]

    def grf_of(self, spot: Spot) -> int | None:
        if isinstance(spot, Place):
            return spot.grf
        return next((file.index for file in self._order.files if file.build and file.build.source is spot.source), None)

    def _result(self, game: Game, rules: Rules) -> ScenarioResult:
        return ScenarioResult(tuple(grf.stop for grf in game.grfs), self._sure_keys(game, rules), game.scenario.climate)

    def _sure_keys(self, game: Game, rules: Rules) -> frozenset[FindingKey]:
        """The findings that also hold when all that the loader had to guess is otherwise."""
        self._drop_requirements(game)
        keys = self._check(game, rules)
        if game.unknowns:
            otherwise = self._check(self._order.loader.load(game.scenario.choose(self._otherwise(game))), rules)
            keys = {key for key in keys if key.rule == NOT_EVALUATED or (key in otherwise and _sure(game, key))}
        return frozenset(keys)

    def _drop_requirements(self, game: Game) -> None:
        """Takes a switch of the game as known if the GRFs that test it refuse to run with its other value."""
        loader = self._order.loader
        fatal = {each for mask in loader.dependence.fatal for each in loader.dependence.members(mask)}
        for source in {each.input for each in game.unknowns if each.input.factor is Factor.FEATURE_BIT} & fatal:
            other = game.scenario.choose({source: self._otherwise(game)[source]})
            deciding = frozenset(each for each in other.choices.items() if each[0] in fatal)
            if deciding not in self._stopped:
                self._stopped[deciding] = [bool(grf.stop) for grf in loader.load(other).grfs]
            testers = {each.place.grf for each in game.unknowns if each.input == source}
            if all(game.grfs[index].stop is None and self._stopped[deciding][index] for index in testers):
                game.unknowns = [each for each in game.unknowns if each.input != source]
                left = {each.input for each in game.unknowns}
                game.unsure = frozenset().union(*map(loader.dependence.records_changed_by, left))

    def _otherwise(self, game: Game) -> Choices:
        guessed = {unknown.input for unknown in game.unknowns}
        if guessed - self._other_values.keys():
            values = Explorer([self._order.loader], self._base, 0, {each.factor for each in guessed}).values
            self._other_values |= {each: values.get(each, [0])[-1] for each in guessed}
        return {each: self._other_values[each] for each in guessed}

    def _check(self, game: Game, rules: Rules) -> set[FindingKey]:
        keys = {key for kind in CHECK_KINDS for key in self._check_kind(kind, game, rules)}
        if stopped := {grf.index for grf in game.grfs if grf.status is not Status.ACTIVE}:
            keys = {key for key in keys if self.grf_of(key.at) not in stopped}
        for stop in (grf.stop for grf in game.grfs if grf.stop):
            keys.update(self._call(rules, CHECK_STOP, LoadedGame(game, self._order), stop))
        return keys

    def _check_kind(self, kind: CheckKind, game: Game, rules: Rules) -> Iterable[FindingKey]:
        if kind.function not in rules:
            return
        of_recurring = self._of_recurring[kind.function]
        for context in kind.contexts(game, self._order):
            if not kind.recurs:
                yield from self._call(rules, kind.function, context)
                continue
            if (keys := of_recurring.get(context)) is None:
                keys = of_recurring[context] = self._call(self._concerned(kind, context), kind.function, context)
                if kind.climates:
                    for found in keys:
                        self.climates[found] = self.climates.get(found, 0) | kind.climates(context)
            yield from keys

    def _concerned(self, kind: CheckKind, context: Hashable) -> Rules:
        if kind.topic is None:
            return self._rules
        if (found := self._of_topic.get(topic := kind.topic(context))) is None:
            rules = self._rules[kind.function]
            found = self._of_topic[topic] = _by_function(
                [each for each in rules if not each.concerns or each.concerns(topic)]
            )
        return found

    def _call(self, rules: Rules, function: str, *arguments: object) -> list[FindingKey]:
        """Calls one function in each rule that has it, and records what comes back."""
        keys = []
        for rule in rules.get(function, ()):
            for verdict in rule.checks[function](*arguments):
                if isinstance(verdict, Cleared):
                    (self.dropped if verdict.is_final else self.cleared).add((rule.name, verdict.at, verdict.about))
                else:
                    keys.append(FindingKey(rule.name, verdict.at, verdict.about, verdict.severity or rule.severity))
                    self.findings.setdefault(keys[-1], verdict)
        return keys


def _by_function(rules: Sequence[Rule]) -> Rules:
    found = defaultdict(list)
    for rule in rules:
        for function in rule.checks:
            found[function].append(rule)
    return dict(found)


def _sure(game: Game, key: FindingKey) -> bool:
    return not isinstance(key.at, Place) or game.is_sure(key.at)
