"""`nfogen lint` and `nfogen explain` as functions."""

import os
from collections.abc import Collection, Mapping, Sequence

from nfogen.api.inputs import InputGrf, Path, input_options, read_input
from nfogen.compiler.options import Options
from nfogen.diagnostics import Diagnostic, InputError
from nfogen.linter.engine.config import Config, find_config, read_config
from nfogen.linter.engine.registry import all_rules, no_such_rule
from nfogen.linter.manual import console_index, console_page
from nfogen.linter.run import DEFAULT_BUDGET, check, combined, refusal
from nfogen.linter.run import Linted as Linted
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
    exact_units: bool = False,
    lang_dir: Path = "lang",
    default_lang: str = "english.lng",
    custom_tags: Path = "custom_tags.txt",
    defines: Mapping[str, str] | None = None,
    include_dirs: Sequence[Path] = (),
) -> Linted:
    """Lint sources and GRFs as one load order, or each `separately`. A file that cannot be read gives findings too.

    `config` is the settings file: True for the nearest nfogen.toml, False for none. `budget` is the most scenarios to
    try. With `all_places`, repeats of one cause do not fold, and each place is a finding. Raises `InputError` for a
    mistake in the settings file, and `ValueError` for one in the arguments.
    """
    if not files or budget < 1:
        raise ValueError("lint needs a file, and a budget of at least 1")
    paths = [os.fspath(file) for file in files]
    options = input_options(target, exact_units, lang_dir, default_lang, custom_tags, defines, include_dirs)
    orders = [[path] for path in paths] if separately else [paths]
    settings = [_settings(order[0], config).overridden(select, ignore, severity or {}) for order in orders]
    settings = [each._replace(folds=not all_places) for each in settings]
    return combined([_lint(order, options, each, budget) for order, each in zip(orders, settings, strict=True)])


def lint_inputs(inputs: Sequence[InputGrf], target: str = DEFAULT_TARGET) -> Linted:
    """Lint files that another command has read already. Raises `InputError` for a mistake in nfogen.toml."""
    return check(inputs, TARGETS[target], _settings(inputs[0].path, True))


def _lint(paths: Sequence[str], options: Options, settings: Config, budget: int) -> Linted:
    inputs: list[InputGrf] = []
    refused: list[Diagnostic] = []
    for path in paths:
        try:
            inputs.append(read_input(path, options))
        except InputError as error:
            refused += error.diagnostics
    return refusal(refused, settings) if refused else check(inputs, TARGETS[options.target], settings, budget)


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
