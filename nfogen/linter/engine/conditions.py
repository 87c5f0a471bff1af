"""Under which settings, climates, years and driving sides a finding happens, found by changing them in turn."""

from collections.abc import Callable, Collection

from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.engine.runner import FindingKey, Runner, ScenarioResult
from nfogen.linter.words import listing
from nfogen.loader.describe import choice_text, input_name
from nfogen.loader.game import Game
from nfogen.loader.scenarios.explore import Choices, Explorer
from nfogen.loader.scenarios.inputs import Factor, Input

_MAX_NAMED = 3  # With this many inputs named, no further case is spelt out.
_FEW = 3
_MAX_VALUES = 17  # An input with more is probed only at the values that were tried with it.

Keys = frozenset[FindingKey]
Clause = dict[Input, list[int]]


class _OutOfBudget(Exception):
    pass


class Conditions:
    """Says when a finding happens.

    `game` is any of the explorer's, for names. It loads at most `budget` more scenarios.
    """

    def __init__(self, runner: Runner, files: list[LintedFile], explorer: Explorer, game: Game, budget: int) -> None:
        self._runner, self._files, self._game = runner, files, game
        self._values, self._sampled = explorer.values, explorer.sampled
        self._tried = [(dict(sorted(choices)), runner.results[choices]) for choices in sorted(runner.results, key=len)]
        self._budget = budget
        self._probed: dict[object, ScenarioResult] = {}

    def of(self, alike: Collection[FindingKey]) -> str:
        """The words for some findings, such as "when the climate is arctic". Empty if they always happen."""
        keys = frozenset(each for key in alike for each in self._runner.in_any_grade(key))
        firing = [choices for choices, result in self._tried if keys & result.keys]
        quiet = [choices for choices, result in self._tried if self._is_free_of(keys, result)]
        if not firing or not quiet:
            return ""
        clauses: list[Clause] = []
        try:
            for witness in firing:
                if not any(self._matches(clause, witness) for clause in clauses):
                    if sum(len(clause) or 1 for clause in clauses) >= _MAX_NAMED:
                        return f"{self._words(clauses)}, and in other cases"
                    clauses.append(self._clause(keys, witness, quiet))
        except _OutOfBudget:
            example = [{source: [value] for source, value in firing[0].items()}]
            return f"for example {self._words(clauses or example)}"
        return self._words(clauses)

    def _clause(self, keys: Keys, witness: Choices, quiet: list[Choices]) -> Clause:
        witness = _essential(witness, lambda fewer: self._fires(keys, fewer))
        clause = {source: self._firing_values(keys, witness, source) for source in witness}
        for other in quiet:
            if self._matches(clause, other):
                rest = {source: value for source, value in other.items() if source not in clause}
                start = witness | {source: other[source] for source in clause if source in other}
                for source in self._silencers(keys, start, rest):
                    values = self._firing_values(keys, witness, source)
                    clause[source] = [value for value in values if value != other[source]]
        return {source: values for source, values in clause.items() if self._matters(keys, witness, source, values)}

    def _silencers(self, keys: Keys, start: Choices, changes: Choices) -> Choices:
        return _essential(changes, lambda fewer: not self._fires(keys, start | fewer))

    def _firing_values(self, keys: Keys, witness: Choices, source: Input) -> list[int]:
        values = self._values[source]
        if len(values) > _MAX_VALUES:
            values = list(dict.fromkeys((*values[:_MAX_VALUES], witness.get(source, values[0]))))
        return [value for value in values if self._fires_with(keys, witness, source, value)]

    def _fires_with(self, keys: Keys, witness: Choices, source: Input, value: int) -> bool:
        """A sampled setting's value is not loaded again if it has only been seen without the finding."""
        if source.factor is Factor.SETTING and source in self._sampled and value != witness.get(source):
            seen = [result for choices, result in self._tried if choices.get(source) == value]
            if seen and all(self._is_free_of(keys, result) for result in seen):
                return False
        return self._fires(keys, witness | {source: value})

    def _matters(self, keys: Keys, witness: Choices, source: Input, firing: list[int]) -> bool:
        """Whether some other value of an input makes the finding go away, and not just by stopping the GRF."""
        others = [value for value in self._values[source] if value not in firing]
        return any(not self._says_nothing(keys, self._result(keys, witness | {source: value})) for value in others)

    def _is_free_of(self, keys: Keys, result: ScenarioResult) -> bool:
        return not keys & result.keys and not self._says_nothing(keys, result)

    def _says_nothing(self, keys: Keys, result: ScenarioResult) -> bool:
        """Whether the subject of a finding is absent in a scenario, or the GRF stops for another reason."""
        if not any(self._runner.climates.get(key, -1) >> result.climate & 1 for key in keys):
            return True
        grf = self._runner.grf_of(next(iter(keys)).at)
        stop = None if grf is None else result.stops[grf]
        return stop is not None and not keys & result.keys and all(stop.place != key.at for key in keys)

    def _fires(self, keys: Keys, choices: Choices) -> bool:
        return bool(keys & self._result(keys, choices).keys)

    def _result(self, keys: Keys, choices: Choices) -> ScenarioResult:
        choices = {source: value for source, value in choices.items() if value != self._values[source][0]}
        chosen, rule = frozenset(choices.items()), next(iter(keys)).rule
        if chosen in self._runner.results:
            return self._runner.results[chosen]
        if (chosen, rule) not in self._probed:
            if len(self._probed) >= self._budget:
                raise _OutOfBudget
            self._probed[chosen, rule] = self._runner.probe(choices, rule)
        return self._probed[chosen, rule]

    def _matches(self, clause: Clause, choices: Choices) -> bool:
        return all(choices.get(source, self._values[source][0]) in values for source, values in clause.items())

    def _words(self, clauses: list[Clause]) -> str:
        each = (" and ".join(self._choice(*part) for part in sorted(clause.items())) for clause in clauses)
        return ", or ".join(f"when {text}" if text else "with the default settings" for text in each)

    def _choice(self, source: Input, values: list[int]) -> str:
        game = self._game
        named = input_name(game, source)
        others = [value for value in self._values[source][:_MAX_VALUES] if value not in values]
        verb, values = ("is not", others) if 0 < len(others) < len(values) > _FEW else ("is", values)
        words = [choice_text(game, source, value).removeprefix(f"{named} is ") for value in sorted(values)]
        written = self._files[source.grf].written if source.factor is Factor.SETTING else None
        if written and source.number < len(written.settings):
            owner = f" of {written.build.source.name}" if len(self._files) > 1 else ""
            named = f"the setting `{written.settings[source.number].name}`{owner}"
        among = " (of the values tried)" if source in self._sampled and len(values) > 1 else ""
        return f"{named} {verb} {listing(words, 'or')}{among}"


def _essential(choices: Choices, holds: Callable[[Choices], bool]) -> Choices:
    """As few of the choices as keep `holds` true. Halving finds a few among many in few tries."""
    waiting = [list(choices)]
    while waiting:
        sources = waiting.pop()
        without = {source: value for source, value in choices.items() if source not in sources}
        if holds(without):
            choices = without
        elif len(sources) > 1:
            waiting += sources[: len(sources) // 2], sources[len(sources) // 2 :]
    return choices
