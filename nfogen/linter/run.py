"""Lints one load order."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from nfogen.diagnostics import Diagnostic, Severity
from nfogen.linter.conditions import Conditions
from nfogen.linter.config import Config
from nfogen.linter.context.loaded_game import LoadOrder
from nfogen.linter.engine.runner import Key, Runner
from nfogen.linter.facts import Facts
from nfogen.linter.labels import Vocabulary
from nfogen.linter.present import GRAVITY, Draft, Presenter
from nfogen.linter.registry import COMPILER_WARNING, INVALID_INPUT, all_rules
from nfogen.linter.subject import Readable, Subject
from nfogen.loader.game import Game, Status
from nfogen.loader.scenarios.explore import Explorer
from nfogen.loader.scenarios.inputs import Scenario
from nfogen.loader.stages import Loader
from nfogen.spec.targets import Target

DEFAULT_BUDGET = 64
_LOADS_TO_EXPLAIN = 2  # Times the budget.
# The compiler sees all branches at once. These rules know which can run together, so their word counts.
_BETTER_JUDGED = ("label-on-both-kinds", "too-many-types")
_SAID_ONCE = "grf-disabled"
_NAME = re.compile("^`[^`]*`")


class Linted(NamedTuple):
    """The findings in the order of their places, how many scenarios were tried, and whether those were all."""

    findings: tuple[Diagnostic, ...]
    scenarios: int
    complete: bool


def check(files: Sequence[Readable], target: Target, config: Config, budget: int = DEFAULT_BUDGET) -> Linted:
    loader = Loader([file.contents for file in files])
    subjects = [Subject(file, program, target) for file, program in zip(files, loader.programs, strict=True)]
    order = LoadOrder(loader, subjects, [Vocabulary(subject) for subject in subjects], Facts())
    rules = [rule for rule in all_rules().values() if config.reports(rule.name)]
    base = Scenario(target=target)
    judge = Runner(order, rules, base)
    keys = [key for s in subjects for r in rules if r.check_file for key in judge.record(r, r.check_file(s))]
    explorer = last = Explorer([loader], base, budget)
    best = _explore(judge, explorer)
    if best.scenario.choices:  # A GRF refuses the defaults, as one for a single climate does.
        last = Explorer([loader], _accepted(loader, best), budget)
        _explore(judge, last)
    scenarios, tried = len(judge.outcomes), set[Key]().union(*(each.keys for each in judge.outcomes.values()))
    keys += (key for key in judge.findings if key in tried)

    presenter = Presenter(subjects, config)
    drafts = [presenter.draft(key, judge.findings[key], _severity(judge, key)) for key in _gravest(keys)]
    for subject in subjects:
        own = [draft for draft in drafts if draft.key and judge.grf_of(draft.key.at) in (subject.index, None)]
        drafts += _unsaid(subject.file.diagnostics, own)
    conditions = Conditions(judge, subjects, explorer, best, budget * _LOADS_TO_EXPLAIN)
    return Linted(tuple(presenter.diagnostics(drafts, conditions.of)), scenarios, last.covered)


def refusal(diagnostics: Iterable[Diagnostic], config: Config) -> Linted:
    """For files of which some cannot be read or compiled, so that there is no game to look at."""
    named = [_named(each) for each in diagnostics]
    errors = [each for each in named if each.rule == INVALID_INPUT]
    others = Presenter([], config).diagnostics((Draft(d, cause=d) for d in named if d.rule != INVALID_INPUT), str)
    return Linted((*others, *errors), 0, False)


def combined(results: Sequence[Linted]) -> Linted:
    findings = dict.fromkeys(finding for each in results for finding in each.findings)
    return Linted(tuple(findings), sum(each.scenarios for each in results), all(each.complete for each in results))


def _explore(judge: Runner, explorer: Explorer) -> Game:
    """Returns the first game in which the most GRFs run."""
    best = None
    for (game,) in explorer.games():
        judge.try_out(game)
        best = game if best is None or _running(game) > _running(best) else best
    assert best is not None
    return best


def _accepted(loader: Loader, game: Game) -> Scenario:
    """The game's scenario, with only the choices that keep its GRFs running."""
    scenario = game.scenario
    for source in game.scenario.choices:
        fewer = scenario._replace(choices={key: value for key, value in scenario.choices.items() if key != source})
        scenario = fewer if _running(loader.load(fewer)) == _running(game) else scenario
    return scenario


def _running(game: Game) -> int:
    return sum(grf.status is Status.ACTIVE for grf in game.grfs)


def _gravest(keys: Iterable[Key]) -> Iterable[Key]:
    found: dict[object, Key] = {}
    for key in sorted(keys, key=lambda key: GRAVITY[key.severity]):
        found.setdefault(key[:3], key)
    return found.values()


def _severity(judge: Runner, key: Key) -> Severity:
    return Severity.NOTE if key[:3] in judge.cleared else key.severity


def _named(diagnostic: Diagnostic) -> Diagnostic:
    if diagnostic.severity is Severity.ERROR or diagnostic.message.startswith("stopped after"):
        return diagnostic._replace(rule=INVALID_INPUT)
    rules = (rule for rule in all_rules().values() if rule.compiler_says)
    claimed = (rule.name for rule in rules if re.search(rule.compiler_says or "", diagnostic.message))
    return diagnostic._replace(rule=next(claimed, COMPILER_WARNING))


def _unsaid(diagnostics: Sequence[Diagnostic], drafts: Sequence[Draft]) -> Iterator[Draft]:
    """The compiler's warnings that no rule has given in its own words."""
    said = {(draft.diagnostic.rule, draft.diagnostic.location) for draft in drafts}
    rules = {rule for rule, _ in said}
    for diagnostic in map(_named, diagnostics):
        if diagnostic.rule in _BETTER_JUDGED:
            if diagnostic.rule not in rules:
                message = f"{diagnostic.message}, though no scenario that was tried runs into this"
                yield Draft(diagnostic._replace(severity=Severity.NOTE, message=message))
        elif (diagnostic.rule, diagnostic.location) not in said and diagnostic.rule not in rules & {_SAID_ONCE}:
            subject, file = _NAME.search(diagnostic.message), diagnostic.location and diagnostic.location.file
            yield Draft(diagnostic, subject[0] if subject else "", (file, _NAME.sub("", diagnostic.message, 1)))
