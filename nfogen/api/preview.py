"""`nfogen preview` as a function."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from nfogen.api.inputs import InputGrf, Path, input_options, read_input, reader_beside
from nfogen.api.lint import lint_inputs
from nfogen.compiler.options import Options
from nfogen.diagnostics import Diagnostic, Problems, Source
from nfogen.files.reader import Reader
from nfogen.grf.actions.parsed import Parsed
from nfogen.linter.engine.config import find_config
from nfogen.loader.game import Game
from nfogen.loader.scenarios.inputs import Scenario
from nfogen.loader.stages import Loader
from nfogen.previewer.baseset.read import BaseSet, installed_base_set, named_base_set
from nfogen.previewer.data import LoadedFacts, PageData
from nfogen.previewer.page import INDEX, index_page, page_facts
from nfogen.previewer.samples import Json
from nfogen.previewer.sprites.table import PreviewedGrf, SheetArea, SpriteTable, line_of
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
    base_set = find_base_set(baseset)
    drawn = Previewer(base_set).draw([os.fspath(file) for file in files], options)
    findings = drawn.lint()
    page = {INDEX: index_page(drawn.facts, findings)}
    made = Preview({**drawn.pictures, **page}, findings, base_set.name if base_set else None)
    made.not_modelled = drawn.not_modelled
    return made


def find_base_set(baseset: bool | Path) -> BaseSet | None:
    if isinstance(baseset, bool):
        return installed_base_set() if baseset else None
    return named_base_set(os.fspath(baseset))


class _HaltingLoader(Loader):
    """Calls `before_load` ahead of each scenario. That may raise, to end work that is no longer wanted."""

    before_load: Callable[[], None] | None = None

    def load(self, scenario: Scenario | None = None) -> Game:
        if self.before_load:
            self.before_load()
        return super().load(scenario or Scenario())


class Drawn(NamedTuple):
    """A page but for lint's findings. `pictures` go by their paths."""

    facts: Json
    pictures: Mapping[str, bytes]
    not_modelled: tuple[str, ...]
    inputs: Sequence[InputGrf]
    target: str
    loader: Callable[[], _HaltingLoader]

    def lint(self, now_and_then: Callable[[], None] | None = None) -> tuple[Diagnostic, ...]:
        """Raises `InputError` for a mistake in nfogen.toml, and whatever `now_and_then` raises."""
        self.loader().before_load = now_and_then
        return lint_inputs(self.inputs, self.target, self.loader()).findings


class Previewer:
    """Draws a set, and draws it again after a change. What the change has left alone is not worked out again."""

    def __init__(self, base_set: BaseSet | None) -> None:
        self._base_set = base_set
        self._parsed = Parsed()
        self._sprites: SpriteTable | None = None
        self._loaded: dict[object, LoadedFacts] = {}  # The latest, by all that they depend on.

    def draw(
        self, paths: Sequence[str], options: Options, adapt: Callable[[Reader], Reader] = lambda reader: reader
    ) -> Drawn:
        """Read the set through the readers that `adapt` returns. Raises `InputError`."""
        readers = [adapt(reader_beside(path)) for path in paths]
        inputs = [read_input(path, options, reader) for path, reader in zip(paths, readers, strict=True)]
        if config := find_config(paths[0]):
            readers[0].read_text(config)  # So that a watch knows of it.
        grfs = [
            PreviewedGrf(each.contents, each.location_of, _sheet_areas(each, reader))
            for each, reader in zip(inputs, readers, strict=True)
        ]
        sprites = SpriteTable(grfs, self._sprites)
        loader = cache(partial(self._loader, inputs))
        key = options.target, *map(_without_media, inputs)
        if key not in self._loaded:
            self._loaded = {key: LoadedFacts(loader(), Scenario(target=TARGETS[options.target]))}
        facts, pictures = page_facts(PageData(self._loaded[key], sprites, self._base_set))
        self._sprites = sprites
        return Drawn(facts, pictures, self._loaded[key].not_modelled, inputs, options.target, loader)

    def _loader(self, inputs: Sequence[InputGrf]) -> _HaltingLoader:
        earlier, self._parsed = self._parsed, Parsed()
        records = (each for grf in inputs for each in grf.contents if isinstance(each, bytes))
        self._parsed.update((record, earlier[record]) for record in records if record in earlier)
        return _HaltingLoader([each.contents for each in inputs], parsed=self._parsed)


def _without_media(grf: InputGrf) -> tuple[object, ...]:
    """A GRF as far as loading it goes, which never looks into a picture or a sound."""
    return tuple(each if isinstance(each, bytes) else type(each) for each in grf.contents)


def _sheet_areas(grf: InputGrf, reader: Reader) -> Callable[[int], _Areas]:
    if grf.path.lower().endswith(".nfo"):
        return _nfo_areas(Source(grf.path, reader.read_text(grf.path), line_markers=True))
    build = grf.build
    if build is None:
        return lambda _: {}

    @cache
    def line(at: int) -> str:
        return line_of(build.source.locate(at))

    def lines(sheet_at: int, rectangle_at: int, call_at: int | None) -> str:
        sheet = line(sheet_at)
        found = [sheet]
        if call_at is not None and line(call_at) != sheet:
            found.append(f"template called at {line(call_at)}")
        if line(rectangle_at) != sheet:
            found.append(f"rectangle at {line(rectangle_at)}")
        return ", ".join(found)

    return lambda entry: {
        (each.zoom, 32 if each.full_colour else 8): SheetArea(
            each.file, each.x, each.y, each.width, each.height, lines(each.file_at, each.at, each.call_at)
        )
        for each in build.origins[entry].pictures
    }


def _nfo_areas(source: Source) -> Callable[[int], _Areas]:
    from nfogen.syntax.nfo_file import FULL_COLOUR, Real, parse_nfo

    lines = {number: each.pictures for number, each in enumerate(parse_nfo(Problems(source))) if isinstance(each, Real)}
    return lambda entry: {
        (each.zoom, 32 if each.depth == FULL_COLOUR else 8): SheetArea(
            each.file, each.x, each.y, each.width, each.height, line_of(source.locate(each.at))
        )
        for each in lines.get(entry, ())
    }
