"""Which rules are reported, and how gravely: from nfogen.toml and from flags."""

import os
from collections.abc import Collection, Mapping
from typing import NamedTuple

from nfogen.diagnostics import InputError, Severity, did_you_mean
from nfogen.files.reader import Reader
from nfogen.linter.engine.baseline import Baseline
from nfogen.linter.engine.registry import INVALID_INPUT, all_rules, no_such_rule
from nfogen.projectfile.build import ProjectSource
from nfogen.projectfile.document import FILE_NAME, project_files_from, read_document

IGNORE = "ignore"
_KEYS = ("select", IGNORE, "severity", "baseline")


class Mistake(ValueError):
    """A mistake in lint's settings. `word` is the name or value at fault."""

    def __init__(self, message: str, word: str) -> None:
        super().__init__(message)
        self.word = word


class Config(NamedTuple):
    selected: frozenset[str] | None = None  # None for all.
    ignored: frozenset[str] = frozenset()
    grades: Mapping[str, Severity] = {}
    folds: bool = True  # Whether repeats of one cause become one finding.
    baseline: Baseline | None = None

    def reports(self, rule: str) -> bool:
        return rule not in self.ignored and (self.selected is None or rule in self.selected)

    def overridden(
        self, select: Collection[str] | None, ignore: Collection[str], severity: Mapping[str, str]
    ) -> "Config":
        """These settings with later ones on top. `select` replaces all earlier choice of rules. Raises `Mistake`."""
        for name in (*(select or ()), *ignore, *severity):
            if name not in all_rules():
                raise Mistake(no_such_rule(name), name)
        if INVALID_INPUT in (*ignore, *severity):
            raise Mistake(f"`{INVALID_INPUT}` is always an error, since nothing else can be checked", INVALID_INPUT)
        for name, grade in severity.items():
            if grade not in tuple(Severity):
                raise Mistake(f"the severity of `{name}` must be error, warning or note, not `{grade}`", name)
        grades = {**self.grades, **{name: Severity(grade) for name, grade in severity.items()}}
        if select is None:
            return self._replace(ignored=self.ignored.union(ignore), grades=grades)
        return self._replace(selected=frozenset(select), ignored=frozenset(ignore), grades=grades)


def find_config(file: str) -> str | None:
    """The file's own project file, the nearest one at or above its folder, or else the current folder's."""
    if isinstance(file, ProjectSource):
        return file.project_file
    return next(project_files_from(os.path.dirname(file)), FILE_NAME if os.path.isfile(FILE_NAME) else None)


def read_config(path: str) -> Config:
    """The settings in a file. Raises `InputError`."""
    document = read_document(path, Reader())
    try:
        return _from_table(document.tables, os.path.dirname(path))
    except Mistake as mistake:
        raise InputError.at(document.locate(mistake.word), str(mistake)) from None


def _from_table(document: Mapping[str, object], folder: str) -> Config:
    for key in document.keys() - {"lint"}:
        if key in _KEYS or key.lower() == "lint":
            raise Mistake(f"`{key}` is not read here; lint's settings go under `[lint]`", key)
    table = document.get("lint", {})
    if not isinstance(table, dict):
        raise Mistake("`lint` must be a table: write `[lint]`", "lint")
    for key, value in table.items():
        if key not in _KEYS:
            hint = did_you_mean(key, _KEYS, f"It has {', '.join(_KEYS)}.")
            raise Mistake(f"`[lint]` has no key `{key}`. {hint}", key)
        if key == "severity" and not isinstance(value, dict):
            raise Mistake("`severity` must be a table: write `[lint.severity]`", key)
        if key == "baseline" and not (isinstance(value, str) and value and value.isprintable()):
            raise Mistake('`baseline` must be the name of a file, written with `/`: `"ci/baseline.json"`', key)
        if key in ("select", IGNORE) and not (isinstance(value, list) and all(isinstance(each, str) for each in value)):
            raise Mistake(f'`{key}` must be a list of rules, such as `["short-layer"]`', key)
    baseline = Baseline(os.path.join(folder, table["baseline"].replace("\\", "/"))) if "baseline" in table else None
    return Config(baseline=baseline).overridden(table.get("select"), table.get(IGNORE, ()), table.get("severity", {}))
