"""The compiler's messages and lint's findings for a project."""

from collections.abc import Sequence
from typing import NamedTuple

from nfogen.api.inputs import InputGrf
from nfogen.compiler.build import Build, build, needs_preprocessing
from nfogen.compiler.languages import read_languages
from nfogen.diagnostics import Diagnostic, InputError, Problems, Severity, Source
from nfogen.files.reader import Reader
from nfogen.server.analysis.projects import Project
from nfogen.server.model.paths import is_language_file
from nfogen.spec.targets import TARGETS
from nfogen.syntax.extents import NmlSource
from nfogen.syntax.parser import parse
from nfogen.syntax.preprocess import preprocess

_FRAGMENT = Diagnostic(
    Severity.NOTE,
    "only the syntax of this file is checked, since no source with a `grf` block includes it",
    hint="If one does, name it as `source` under `[build]` in nfogen.toml.",
)


class Outcome(NamedTuple):
    """What the compiler says. `built` is there if it found no error."""

    diagnostics: Sequence[Diagnostic]
    built: Build | None = None


def compile_project(project: Project, reader: Reader) -> Outcome:
    found: list[Diagnostic] = [_FRAGMENT] if project.is_fragment else []
    try:
        if is_language_file(project.source):
            read_languages(project.options, reader, found)
        elif project.is_fragment:
            parse(Problems(_expanded(project, reader), found))
        else:
            built = build(project.source, project.options, reader)
            return Outcome(built.diagnostics, built)
    except InputError as error:
        return Outcome([*found, *error.diagnostics])
    return Outcome(found)


def _expanded(project: Project, reader: Reader) -> Source:
    text, options = reader.read_text(project.source), project.options
    if needs_preprocessing(text, options):
        return preprocess(project.source, text, reader, options.defines, options.include_dirs).source
    return NmlSource(project.source, text)


def lint_project(project: Project, reader: Reader) -> Sequence[Diagnostic] | None:
    """Lint's findings, each at its own place, without the compiler's messages. None if there is no GRF to lint."""
    from nfogen.linter.engine.config import Config, read_config
    from nfogen.linter.run import check

    try:
        config = read_config(project.project_file) if project.project_file else Config()
        if config.baseline:
            config.baseline.read()
    except InputError as error:
        return error.diagnostics
    if not (built := compile_project(project, reader).built):
        return None
    linted = InputGrf(project.source, built.contents, built.locate, (), built)
    return check([linted], TARGETS[project.options.target], config._replace(folds=False)).findings
