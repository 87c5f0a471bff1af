"""`nfogen lint` and `nfogen explain` as functions."""

import os
from collections.abc import Collection, Mapping, Sequence

from nfogen.api.inputs import InputGrf, Path, input_options, read_input, reader_beside
from nfogen.compiler.options import Options
from nfogen.diagnostics import Diagnostic, InputError
from nfogen.files.editing import EditedReader
from nfogen.linter.engine.baseline import Baseline, NewBaseline
from nfogen.linter.engine.config import Config, find_config, read_config
from nfogen.linter.engine.registry import INVALID_INPUT, all_rules, no_such_rule
from nfogen.linter.fixing import with_fixes_made
from nfogen.linter.manual import console_index, console_page
from nfogen.linter.run import DEFAULT_BUDGET, check, combined, refusal
from nfogen.linter.run import Linted as Linted
from nfogen.loader.stages import Loader
from nfogen.spec.targets import DEFAULT_TARGET, TARGETS


def lint(
    *files: Path,
    separately: bool = False,
    target: str = DEFAULT_TARGET,
    config: bool | Path = True,
    select: Collection[str] | None = None,
    ignore: Collection[str] = (),
    severity: Mapping[str, str] | None = None,
    budget: int = DEFAULT_BUDGET,
    all_places: bool = False,
    fix: bool = False,
    baseline: bool | Path = True,
    write_baseline: Path | None = None,
    exact_units: bool = False,
    lang_dir: Path = "lang",
    default_lang: str = "english.lng",
    custom_tags: Path = "custom_tags.txt",
    defines: Mapping[str, str] | None = None,
    include_dirs: Sequence[Path] = (),
) -> Linted:
    """Lint sources and GRFs as one load order, or each `separately`. A file that cannot be read gives findings too.

    `config` is the settings file: True for the nearest nfogen.toml, False for none. `budget` is the most scenarios to
    try. With `all_places`, repeats of one cause do not fold, and each place is a finding.

    Findings in `baseline` are left out: True for the one that the settings name, False for none. With `fix` or
    `write_baseline`, the result's `files` has what is to be written. Raises `InputError` for a mistake in the settings
    or the baseline, and `ValueError` for one in the arguments.
    """
    if not files or budget < 1:
        raise ValueError("lint needs a file, and a budget of at least 1")
    if fix and write_baseline is not None:
        raise ValueError("fix first, and then write the baseline")
    paths = [os.fspath(file) for file in files]
    options = input_options(target, exact_units, lang_dir, default_lang, custom_tags, defines, include_dirs)
    orders = [[path] for path in paths] if separately else [paths]
    settings = [_settings(order[0], config).overridden(select, ignore, severity or {}) for order in orders]
    settings = [each._replace(folds=not all_places) for each in settings]
    recording = None if write_baseline is None else NewBaseline(os.fspath(write_baseline))
    settings = [each._replace(baseline=recording or _baseline(each, baseline)) for each in settings]

    def run(edited: Mapping[str, bytes]) -> Linted:
        pairs = zip(orders, settings, strict=True)
        return combined([_lint(order, options, each, budget, edited) for order, each in pairs])

    linted = with_fixes_made(run) if fix else run({})
    if recording and not any(each.rule == INVALID_INPUT for each in linted.findings):
        linted.files = {recording.path: recording.content()}
    return linted


def lint_inputs(inputs: Sequence[InputGrf], target: str = DEFAULT_TARGET, loader: Loader | None = None) -> Linted:
    """Lint files that another command has read or loaded. Raises `InputError` for a mistake in nfogen.toml."""
    return check(inputs, TARGETS[target], _settings(inputs[0].path, True), loader=loader)


def _lint(paths: Sequence[str], options: Options, settings: Config, budget: int, edited: Mapping[str, bytes]) -> Linted:
    inputs: list[InputGrf] = []
    refused: list[Diagnostic] = []
    for path in paths:
        try:
            inputs.append(read_input(path, options, EditedReader(reader_beside(path).folders, edited)))
        except InputError as error:
            refused += error.diagnostics
    return refusal(refused, settings) if refused else check(inputs, TARGETS[options.target], settings, budget)


def _baseline(settings: Config, given: bool | Path) -> Baseline | None:
    """The baseline, read at once so that a mistake in it shows before the work."""
    baseline = (settings.baseline if given else None) if isinstance(given, bool) else Baseline(os.fspath(given))
    if baseline:
        baseline.read()
    return baseline


def _settings(first_file: str, config: bool | Path) -> Config:
    path = find_config(first_file) if config is True else config and os.fspath(config)
    return read_config(path) if path else Config()


def explain(rule: str | None = None) -> str:
    """A rule's reason, example and fix, or without one the list of rules. Raises `ValueError` for an unknown name."""
    if rule is None:
        return console_index()
    if rule not in all_rules():
        raise ValueError(no_such_rule(rule))
    return console_page(all_rules()[rule])
