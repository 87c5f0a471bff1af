"""`nfogen release` as a function."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from nfogen.api.compile import reader_for
from nfogen.api.diff import Change, Compared, compare_inputs
from nfogen.api.inputs import InputGrf, Path, grf_input, input_options, read_input, reader_beside
from nfogen.api.lint import lint_inputs
from nfogen.compiler.options import Options
from nfogen.diagnostics import Diagnostic, Location, Severity
from nfogen.files.archive import read_grf_bytes
from nfogen.files.reader import Reader
from nfogen.grf.places import Place
from nfogen.linter.engine.config import find_config
from nfogen.loader.header import Header
from nfogen.loader.stages import Loader
from nfogen.packager import bananas
from nfogen.packager.archive import file_stem, folder_name, write_archive
from nfogen.packager.texts import LICENSE, find_texts, folders_around
from nfogen.projectfile.build import OPTION_KEYS, find_build_table
from nfogen.syntax import ast
from nfogen.updates import verdict
from nfogen.updates.refusals import Update, check_update


class Member(NamedTuple):
    """A file in the archive, and the file that it was made from."""

    name: str
    source: str


class Release(NamedTuple):
    """A release. `archive` has the bytes for the file `name`, or is None if `diagnostics` has an error.

    `saved_games` is "safe", "broken", "kept-out" or "unknown". Without a previous release it is None, as is
    `changelog`. `dependencies` are all the files that were read.
    """

    name: str
    archive: bytes | None
    files: tuple[Member, ...]
    version: int
    previous_version: int | None
    saved_games: str | None
    changes: tuple[Change, ...]
    changelog: str | None
    form: bananas.Form
    not_checked: tuple[str, ...]
    diagnostics: tuple[Diagnostic, ...]
    dependencies: tuple[str, ...]


class _Plan(NamedTuple):
    source: str
    options: Options
    reader: Reader
    grf_name: str
    text_folders: Sequence[str]


def release(
    source: Path | None = None,
    *,
    previous: Path | None = None,
    force: bool = False,
    target: str | None = None,
    crop: bool | None = None,
    exact_units: bool | None = None,
    lang_dir: Path | None = None,
    default_lang: str | None = None,
    custom_tags: Path | None = None,
    defines: Mapping[str, str] | None = None,
    include_dirs: Sequence[Path] | None = None,
) -> Release:
    """Build and lint a set, check it against the `previous` release, and pack it in memory.

    Without `source` it takes the project of the current folder. An option that is None comes from there, or is as for
    `compile`. `force` turns lint's errors and the update's into warnings. Raises `InputError` for a file that cannot
    be read or compiled, and `ValueError` for a bad argument.
    """
    flags = {
        "target": target,
        "crop": crop,
        "exact_units": exact_units,
        "lang_dir": lang_dir,
        "default_lang": default_lang,
        "custom_tags": custom_tags,
        "defines": defines,
        "include_dirs": include_dirs,
    }
    plan = _plan(source, {name: value for name, value in flags.items() if value is not None})
    new = read_input(plan.source, plan.options, plan.reader)
    grf, header = new.grf(), _header(new)
    locate_field = partial(_locate_field, new, header)
    linted = lint_inputs([new], plan.options.target)
    checks = list(linted.findings)  # `force` overrules these, but not what is in `found`.
    found = list(bananas.check_grf(grf, new.contents, header, lambda entry: new.location_of(Place(0, entry))))
    not_checked = [] if linted.complete else ["lint in every scenario, of which only a sample was tried"]
    compared = None
    if previous is None:
        not_checked.append("the update of saved games, and the version: no previous release was given")
    else:
        old = grf_input(os.fspath(previous), read_grf_bytes(os.fspath(previous), plan.reader))
        compared = compare_inputs(old, new, plan.options.target)
        update = Update(_header(old), header, compared.differences, compared.sampled, compared.locate, locate_field)
        checks += check_update(update)
        not_checked += _left_open(compared, update)
        if not any(each.severity is Severity.ERROR for each in checks) or force:
            found += bananas.check_checksum(grf, old.grf(), locate_field("version"))

    texts = find_texts(plan.text_folders, plan.reader, found)
    form = bananas.upload_form(header, any(each.name == LICENSE for each in texts))
    diagnostics = (*(_overruled(checks) if force else checks), *found, *bananas.check_form(form, locate_field))
    folder, grf_name = folder_name(header), file_stem(plan.grf_name, header) + ".grf"
    is_refused = any(each.severity is Severity.ERROR for each in diagnostics)
    config = find_config(plan.source)
    return Release(
        f"{folder}.tar",
        None if is_refused else write_archive(folder, {grf_name: grf} | {each.name: each.data for each in texts}),
        (Member(grf_name, str(plan.source)), *(Member(each.name, each.path) for each in texts)),
        header.version,
        update.old.version if compared else None,
        compared.saved_games if compared else None,
        compared.changes if compared else (),
        compared.changelog() if compared else None,
        form,
        (*not_checked, bananas.NOT_CHECKED),
        diagnostics,
        tuple(dict.fromkeys(map(str, (*plan.reader.paths_read, *([config] if config else ()))))),
    )


def _plan(source: Path | None, given: Mapping[str, Any]) -> _Plan:
    if source is None:
        table = find_build_table(given=given)
        options = input_options(**table.arguments)
        return _Plan(table.source, options, reader_beside(table.source), _stem(table.output), table.source.folders)
    path = os.fspath(source)
    options = input_options(**{key: given.get(key, getattr(Options(), key)) for key in OPTION_KEYS})
    options = options._replace(sheets=options.sheets._replace(crop=given.get("crop", False)))
    return _Plan(path, options, reader_for(path), _stem(path), folders_around(path))


def _stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def _header(grf: InputGrf) -> Header:
    return Loader([grf.contents], lenient=True).programs[0].header


def _locate_field(grf: InputGrf, header: Header, name: str) -> Location:
    """The line of a field in the `grf` block, or without NML the record that has the GRF ID."""
    if grf.build:
        blocks = (each for each in ast.walk(grf.build.statements) if isinstance(each, ast.GrfBlock))
        fields = [field for block in blocks for field in block.fields]
        for field in reversed(fields):  # The last one counts.
            if isinstance(field.key, ast.Name) and field.key.name == name:
                return grf.build.source.locate(field.key.at)
    return grf.location_of(header.place) if header.place else Location(grf.path)


def _left_open(compared: Compared, update: Update) -> list[str]:
    older = [f"games saved with a version below {update.admits_older.stop}"] if update.admits_older else []
    return [*verdict.not_checked(compared.differences, compared.sampled), *older]


def _overruled(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    return [
        each._replace(severity=Severity.WARNING, message=f"{each.message} (overruled)")
        if each.severity is Severity.ERROR
        else each
        for each in diagnostics
    ]
