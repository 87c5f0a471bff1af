"""Under which settings, climates, years and driving sides a finding happens, found by changing them in turn."""

from collections.abc import Callable, Mapping

from nfogen.lint.judge import Judge, Key
from nfogen.lint.subject import Subject
from nfogen.lint.trial import listing
from nfogen.loader.explore import Choices
from nfogen.loader.model import Cause, Game
from nfogen.loader.scenario import Factor, Input
from nfogen.loader.wording import choice_text, input_name

_MAX_ALTERNATIVES = 3
_MAX_VALUES = 17  # An input with more is probed only at the values that were tried with it.

Clause = dict[Input, list[int]]


class _OutOfBudget(Exception):
    pass


class Conditions:
    """`values` has the values of each input, the default first. It loads at most `budget` more scenarios."""

    def __init__(
        self, judge: Judge, subjects: list[Subject], values: Mapping[Input, list[int]], sampled: set[Input], budget: int
    ) -> None:
        self._judge, self._subjects, self._values, self._sampled = judge, subjects, values, sampled
        self._tried = sorted(((dict(sorted(c)), o) for c, o in judge.outcomes.items()), key=lambda each: len(each[0]))
        self._limit = len(judge.outcomes) + budget

    def of(self, key: Key) -> str:
        """Such as "when the climate is arctic". Empty if it happens whenever its GRF loads."""
        grf = self._judge.grf_of(key.at)
        firing = [choices for choices, outcome in self._tried if key in outcome.keys]
        quiet = [c for c, outcome in self._tried if key not in outcome.keys and not _bows_out(outcome.game, grf, key)]
        if not firing or not quiet:
            return ""
        clauses: list[Clause] = []
        try:
            for witness in firing:
                if not any(self._matches(clause, witness) for clause in clauses):
                    if len(clauses) == _MAX_ALTERNATIVES:
                        return f"{self._words(clauses)}, and in other cases"
                    clauses.append(self._clause(key, witness, quiet))
        except _OutOfBudget:
            example = [{source: [value] for source, value in firing[0].items()}]
            return f"for example {self._words(clauses or example)}"
        return self._words(clauses)

    def _clause(self, key: Key, witness: Choices, quiet: list[Choices]) -> Clause:
        witness = _essential(witness, lambda kept: self._fires(key, kept))
        clause = {source: self._firing_values(key, witness, source) for source in witness}
        for other in quiet:
            if self._matches(clause, other):
                rest = {source: value for source, value in other.items() if source not in clause}
                start = witness | {source: other[source] for source in clause if source in other}
                for source in self._silencers(key, start, rest):
                    values = self._firing_values(key, witness, source)
                    clause[source] = [value for value in values if value != other[source]]
        return {source: values for source, values in clause.items() if values != self._values[source]}

    def _silencers(self, key: Key, start: Choices, changes: Choices) -> Choices:
        return _essential(changes, lambda kept: not self._fires(key, start | kept))

    def _firing_values(self, key: Key, witness: Choices, source: Input) -> list[int]:
        values = self._values[source]
        if len(values) > _MAX_VALUES:
            values = list(dict.fromkeys((*values[:_MAX_VALUES], witness.get(source, values[0]))))
        return [value for value in values if self._fires(key, witness | {source: value})]

    def _fires(self, key: Key, choices: Choices) -> bool:
        choices = {source: value for source, value in choices.items() if value != self._values[source][0]}
        if frozenset(choices.items()) not in self._judge.outcomes and len(self._judge.outcomes) >= self._limit:
            raise _OutOfBudget
        return key in self._judge.outcome(choices).keys

    def _matches(self, clause: Clause, choices: Choices) -> bool:
        return all(choices.get(source, self._values[source][0]) in values for source, values in clause.items())

    def _words(self, clauses: list[Clause]) -> str:
        each = (" and ".join(self._choice(*part) for part in sorted(clause.items())) for clause in clauses)
        return ", or ".join(f"when {text}" if text else "with the default settings" for text in each)

    def _choice(self, source: Input, values: list[int]) -> str:
        game = self._tried[0][1].game
        named = input_name(game, source)
        shown = [choice_text(game, source, value).removeprefix(f"{named} is ") for value in sorted(values)]
        written = self._subjects[source.grf].written if source.factor is Factor.SETTING else None
        if written and source.number < len(written.settings):
            owner = f" of {written.build.source.name}" if len(self._subjects) > 1 else ""
            named = f"the setting `{written.settings[source.number]}`{owner}"
        among = " (of the values tried)" if source in self._sampled and len(values) > 1 else ""
        return f"{named} is {listing(shown, 'or')}{among}"


def _bows_out(game: Game, grf: int | None, key: Key) -> bool:
    """Whether the GRF stops itself here, for another reason than the finding."""
    stop = None if grf is None else game.grfs[grf].stop
    return stop is not None and stop.cause is Cause.FATAL_MESSAGE and stop.place != key.at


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
