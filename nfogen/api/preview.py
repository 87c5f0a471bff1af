"""`nfogen preview` as a function."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from nfogen.api.inputs import InputGrf, Path, input_options, read_input, reader_beside
from nfogen.api.lint import lint_inputs
from nfogen.compiler.options import Options
from nfogen.diagnostics import Diagnostic, Problems, Source
from nfogen.files.reader import Reader
from nfogen.linter.engine.config import find_config
from nfogen.loader.scenarios.inputs import Scenario
from nfogen.previewer.baseset.read import BaseSet, installed_base_set, named_base_set
from nfogen.previewer.data import PageData
from nfogen.previewer.page import page_files
from nfogen.previewer.sprites.table import PreviewedGrf, SheetArea
from nfogen.spec.targets import DEFAULT_TARGET, TARGETS

_Areas = Mapping[tuple[int, int], SheetArea]


class _PreviewItems(NamedTuple):
    files: Mapping[str, bytes]
    findings: tuple[Diagnostic, ...]
    baseset: str | None


class Preview(_PreviewItems):
    """A page and its pictures, by their paths in the output folder, with lint's findings and the base set's name.

    `not_modelled` names the features that the GRFs define and that the page leaves out.
    """

    not_modelled: tuple[str, ...] = ()


def preview(
    *files: Path,
    baseset: bool | Path = True,
    target: str = DEFAULT_TARGET,
    exact_units: bool = False,
    lang_dir: Path = "lang",
    default_lang: str = "english.lng",
    custom_tags: Path = "custom_tags.txt",
    defines: Mapping[str, str] | None = None,
    include_dirs: Sequence[Path] = (),
) -> Preview:
    """Make the page for these GRFs or sources, in this load order, in memory. Raises `InputError` for bad input.

    `baseset` is its `.obg`, `.tar` or folder: True for the installed one, False for plain ground.
    """
    if not files:
        raise ValueError("there is no file to preview")
    options = input_options(target, exact_units, lang_dir, default_lang, custom_tags, defines, include_dirs)
    return make_preview([os.fspath(file) for file in files], options, find_base_set(baseset))


def find_base_set(baseset: bool | Path) -> BaseSet | None:
    if isinstance(baseset, bool):
        return installed_base_set() if baseset else None
    return named_base_set(os.fspath(baseset))


def make_preview(
    paths: Sequence[str],
    options: Options,
    base_set: BaseSet | None,
    adapt: Callable[[Reader], Reader] = lambda reader: reader,
    watch: str | None = None,
) -> Preview:
    """Make the page, reading the set through the readers that `adapt` returns."""
    readers = [adapt(reader_beside(path)) for path in paths]
    inputs = [read_input(path, options, reader) for path, reader in zip(paths, readers, strict=True)]
    grfs = [
        PreviewedGrf(each.contents, each.location_of, _sheet_areas(each, reader))
        for each, reader in zip(inputs, readers, strict=True)
    ]
    if config := find_config(paths[0]):
        readers[0].read_text(config)  # So that a watch knows of it.
    findings = lint_inputs(inputs, options.target).findings
    data = PageData(grfs, Scenario(target=TARGETS[options.target]), base_set)
    made = Preview(page_files(data, findings, watch), findings, base_set.name if base_set else None)
    made.not_modelled = data.not_modelled
    return made


def _sheet_areas(grf: InputGrf, reader: Reader) -> Callable[[int], _Areas]:
    if grf.path.lower().endswith(".nfo"):
        return _nfo_areas(Source(grf.path, reader.read_text(grf.path), line_markers=True))
    build = grf.build
    if build is None:
        return lambda _: {}
    return lambda entry: {
        (each.zoom, 32 if each.full_colour else 8): SheetArea(
            each.file,
            each.x,
            each.y,
            each.width,
            each.height,
            build.source.locate(each.file_at),
            build.source.locate(each.at),
            None if each.call_at is None else build.source.locate(each.call_at),
        )
        for each in build.origins[entry].pictures
    }


def _nfo_areas(source: Source) -> Callable[[int], _Areas]:
    from nfogen.syntax.nfo_file import FULL_COLOUR, Real, parse_nfo

    lines = {number: each.pictures for number, each in enumerate(parse_nfo(Problems(source))) if isinstance(each, Real)}
    return lambda entry: {
        (each.zoom, 32 if each.depth == FULL_COLOUR else 8): SheetArea(
            each.file, each.x, each.y, each.width, each.height, *[source.locate(each.at)] * 2
        )
        for each in lines.get(entry, ())
    }
