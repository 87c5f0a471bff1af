"""Lints one load order."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from nfogen.diagnostics import Diagnostic, Severity
from nfogen.linter.context.linted_file import LintedFile, Readable
from nfogen.linter.context.loaded_game import LoadOrder
from nfogen.linter.engine.comments import bad_comments
from nfogen.linter.engine.compiler_messages import not_yet_said, with_rule
from nfogen.linter.engine.conditions import Conditions
from nfogen.linter.engine.config import Config
from nfogen.linter.engine.present import GRAVITY, Occurrence, Presenter
from nfogen.linter.engine.registry import INVALID_INPUT, all_rules
from nfogen.linter.engine.runner import FindingKey, Runner
from nfogen.loader.game import Game, Status
from nfogen.loader.scenarios.explore import Explorer
from nfogen.loader.scenarios.inputs import Scenario
from nfogen.loader.stages import Loader
from nfogen.spec.targets import Target

DEFAULT_BUDGET = 64
_LOADS_TO_EXPLAIN = 2  # Times the budget.


class _LintedItems(NamedTuple):
    findings: tuple[Diagnostic, ...]
    scenarios: int
    complete: bool


class Linted(_LintedItems):
    """The findings, gravest first and then by place, how many scenarios were tried, and whether those were all.

    `baselined` counts the findings that a baseline has, each place apart, and `fixed` the fixes that were made. `files`
    has the fixed sources or the new baseline, by their paths.
    """

    baselined: int = 0
    fixed: int = 0
    files: Mapping[str, bytes] = MappingProxyType({})


def check(
    inputs: Sequence[Readable],
    target: Target,
    config: Config,
    budget: int = DEFAULT_BUDGET,
    loader: Loader | None = None,
) -> Linted:
    """Runs the rules that `config` reports, in at most `budget` scenarios."""
    loader = loader or Loader([each.contents for each in inputs])
    files = [LintedFile(each, program, target) for each, program in zip(inputs, loader.programs, strict=True)]
    base = Scenario(target=target)
    runner = Runner(
        LoadOrder(loader, files), [rule for rule in all_rules().values() if config.reports(rule.name)], base
    )
    keys = runner.check_files()
    explorer = last = Explorer([loader], base, budget)
    best = _explore(runner, explorer)
    if best.scenario.choices:  # A GRF refuses the defaults, as one for a single climate does.
        last = Explorer([loader], _accepted(loader, best), budget)
        _explore(runner, last)
    in_scenarios = {key for result in runner.results.values() for key in result.keys}
    keys += (key for key in runner.findings if key in in_scenarios and key.fault not in runner.dropped)

    presenter = Presenter(files, config)
    found = [presenter.occurrence(key, runner.findings[key], _severity(runner, key)) for key in _gravest(keys)]
    for file in files:
        own = [each for each in found if each.key and runner.grf_of(each.key.at) in (file.index, None)]
        found += not_yet_said(file.input.diagnostics, own)
        found += (Occurrence(each, cause=each) for text in file.text_files for each in bad_comments(text))
    conditions = Conditions(runner, files, explorer, best, budget * _LOADS_TO_EXPLAIN)
    found, baselined = presenter.outside_baseline(found)
    linted = Linted(tuple(presenter.diagnostics(found, conditions.of)), len(runner.results), last.covered)
    linted.baselined = baselined
    return linted


def refusal(diagnostics: Iterable[Diagnostic], config: Config) -> Linted:
    """The result for files of which some cannot be read or compiled, so that there is no game to look at."""
    named = [with_rule(each) for each in diagnostics]
    errors = [each for each in named if each.rule == INVALID_INPUT]
    warnings = (Occurrence(each, cause=each) for each in named if each.rule != INVALID_INPUT)
    return Linted((*errors, *Presenter([], config).diagnostics(warnings, str)), 0, False)


def combined(results: Sequence[Linted]) -> Linted:
    distinct = dict.fromkeys(finding for each in results for finding in each.findings)
    findings = sorted(distinct, key=lambda finding: GRAVITY[finding.severity])
    linted = Linted(tuple(findings), sum(each.scenarios for each in results), all(each.complete for each in results))
    linted.baselined = sum(each.baselined for each in results)
    return linted


def _explore(runner: Runner, explorer: Explorer) -> Game:
    """Checks each scenario, and returns the first game in which the most GRFs run."""
    best = None
    for (game,) in explorer.games():
        runner.check_scenario(game)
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


def _gravest(keys: Iterable[FindingKey]) -> Iterable[FindingKey]:
    found: dict[object, FindingKey] = {}
    for key in sorted(keys, key=lambda key: GRAVITY[key.severity]):
        found.setdefault(key.fault, key)
    return found.values()


def _severity(runner: Runner, key: FindingKey) -> Severity:
    return Severity.NOTE if key.fault in runner.cleared else key.severity
