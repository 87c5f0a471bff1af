"""The `[build]` table, which lets every command see the same set from any folder of a project."""

import os
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from nfogen.compiler.options import Options
from nfogen.diagnostics import Diagnostic, InputError, Severity, did_you_mean
from nfogen.files.reader import Reader
from nfogen.projectfile.document import BACKSLASH_HINT, FILE_NAME, ProjectFile, project_files_from, read_document
from nfogen.spec.targets import TARGETS

TABLE = "build"
DEFAULT_SOURCE = "main.nml"
OPTION_KEYS = ("target", "lang_dir", "default_lang", "custom_tags", "defines", "include_dirs", "exact_units")
_PATH_KEYS = ("source", "output", "lang_dir", "default_lang", "custom_tags", "include_dirs")
_SWITCH_KEYS = ("crop", "exact_units")
KEYS = ("source", "output", *OPTION_KEYS, "crop")


class ProjectSource(str):
    """The path of a project's source. It brings along what no flag of `lint`, `info` or `preview` can say."""

    project_file: str
    crop: bool

    @property
    def folders(self) -> tuple[str, str]:
        """Where the set's files are looked for. The current folder is not among them."""
        return os.path.dirname(self.project_file), os.path.dirname(self)


class BuildTable(NamedTuple):
    """How a project is built. The paths of `source` and `output` count from the current folder."""

    source: ProjectSource
    output: str
    options: Options

    @property
    def folder(self) -> str:
        return os.path.dirname(self.source.project_file)

    @property
    def arguments(self) -> dict[str, Any]:
        """The options, as the keyword arguments that the public functions share."""
        return {key: getattr(self.options, key) for key in OPTION_KEYS}


class NoProject(ValueError):
    """A command names no source, and there is no `[build]` table."""


def find_build_table(
    folder: str = os.curdir, given: Mapping[str, Any] | None = None, reader: Reader | None = None
) -> BuildTable:
    """The nearest `[build]` table at or above a folder, with the `given` options on top.

    Raises `NoProject`, and `InputError` for a mistake in the file.
    """
    for path in project_files_from(folder):
        document = read_document(os.path.relpath(path) if _is_on_this_drive(path) else path, reader or Reader())
        if TABLE in document.tables:
            return _build_table(document, given or {})
        for key in document.tables:
            if hint := "Write `[build]` above it." if key in KEYS else did_you_mean(key, [TABLE]):
                raise InputError.at(document.locate(key), f"`{key}` is not read here, and there is no `[build]`", hint)
    raise NoProject(f"Name a file, or run this in a project whose {FILE_NAME} has a `[build]` table.")


def _is_on_this_drive(path: str) -> bool:
    return os.path.splitdrive(path)[0].lower() == os.path.splitdrive(os.getcwd())[0].lower()


def _build_table(document: ProjectFile, given: Mapping[str, Any]) -> BuildTable:
    table = document.tables[TABLE]
    if not isinstance(table, dict):
        raise InputError.at(document.locate(TABLE), "`build` must be a table", "Write `[build]`.")
    if mistakes := [each for key, value in table.items() for each in _mistakes(document, key, value)]:
        raise InputError(mistakes)
    folder = os.path.dirname(document.source.name)
    source = ProjectSource(_find_source(document, table.get("source", DEFAULT_SOURCE)))
    source.project_file, source.crop = document.source.name, given.get("crop", table.get("crop", False))
    output = _within(folder, table["output"]) if "output" in table else os.path.splitext(source)[0] + ".grf"
    options = Options(**{key: table[key] for key in OPTION_KEYS if key in table})
    options = options._replace(
        lang_dir=options.lang_dir.replace("\\", "/"),
        defines={name: _macro_text(value) for name, value in options.defines.items()},
        include_dirs=[_within(folder, each) for each in options.include_dirs],
    )
    return BuildTable(source, output, _overridden(options, given))


def _within(folder: str, name: str) -> str:
    return os.path.normpath(os.path.join(folder, name.replace("\\", "/")))


def _macro_text(value: str | int) -> str:
    return value if isinstance(value, str) else str(int(value))


def _find_source(document: ProjectFile, name: str) -> str:
    reader = Reader((os.path.dirname(document.source.name),))
    try:
        return reader.find(name)
    except OSError as error:
        place = document.locate("source", TABLE)
        hint = reader.suggest(name)
        hint = hint if hint.endswith("?") else f"`source` counts from the folder of {FILE_NAME}."
        raise InputError.at(place, f"cannot find the source `{name}`: {error.strerror}", hint) from error


def _overridden(options: Options, given: Mapping[str, Any]) -> Options:
    """Given paths count from the current folder. Given macros and include folders come on top of the file's."""
    changes = {key: given[key] for key in OPTION_KEYS if key in given}
    changes |= {key: os.path.abspath(given[key]) for key in ("lang_dir", "custom_tags") if key in given}
    changes["defines"] = {**options.defines, **given.get("defines", {})}
    changes["include_dirs"] = [*map(os.fspath, given.get("include_dirs", ())), *options.include_dirs]
    return options._replace(**changes)


def _mistakes(document: ProjectFile, key: str, value: Any) -> Iterator[Diagnostic]:
    place = document.locate(key, TABLE)
    if key not in KEYS:
        hint = did_you_mean(key, KEYS, f"It has {', '.join(KEYS)}.")
        yield Diagnostic(Severity.ERROR, f"`[build]` has no key `{key}`", place, hint)
    elif expected := _expected(key, value):
        hint = did_you_mean(value, TARGETS) if key == "target" and isinstance(value, str) else ""
        yield Diagnostic(Severity.ERROR, f"`{key}` must be {expected}", place, hint)
    elif key in _PATH_KEYS and re.search("[\0-\x1f]", "".join(value)):
        # TOML reads the `\n` of "src\new.nml" as a line end.
        yield Diagnostic(Severity.ERROR, f"`{key}` has a control character", place, BACKSLASH_HINT)


def _expected(key: str, value: object) -> str:
    """What the key takes, if the value is something else."""
    if key in _SWITCH_KEYS:
        return "" if isinstance(value, bool) else "true or false, without quotes"
    if key == "target":
        return "" if isinstance(value, str) and value in TARGETS else f"one of {', '.join(TARGETS)}"
    if key == "include_dirs":
        fits = isinstance(value, list) and all(isinstance(each, str) for each in value)
        return "" if fits else 'a list of folders, such as `["include"]`'
    if key == "defines":
        fits = isinstance(value, dict) and all(isinstance(each, str | int) for each in value.values())
        return "" if fits else 'a table of texts or whole numbers, such as `{ SPEED = 80, LABEL = "ROAD" }`'
    if not isinstance(value, str) or not value:
        return "a name in quotes"
    return "a name that ends in `.grf`" if key == "output" and not value.lower().endswith(".grf") else ""
