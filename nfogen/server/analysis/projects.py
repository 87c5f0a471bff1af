"""Finding the project that a file belongs to."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from nfogen.compiler.options import Options
from nfogen.diagnostics import Diagnostic, InputError
from nfogen.projectfile.build import NoProject, find_build_table
from nfogen.projectfile.document import FILE_NAME, folders_from, project_files_from
from nfogen.server.model.messages import Unsaved
from nfogen.server.model.paths import SOURCE_ENDINGS, UnsavedReader, file_key, is_language_file
from nfogen.syntax.preprocess.trace import trace

MAX_LEVELS = 6  # How many folders are searched for the main source, from the file's own upwards.
MAX_SOURCES = 2000  # In one folder.
MAX_FOLDERS = 2000  # Searched for parts that no source includes.
_SURE_TOPS = (".git", FILE_NAME)
_CLUE = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|"[^"\n]*"|\#[ \t]*include[ \t]*(?:["<](?P<name>[^">\n]+)[">]|(?P<macro>\w))'
    r"|(?P<grf>grf)(?<!\wgrf)(?:\s|\\|//[^\n]*+|/\*.*?\*/)*+\{",
    re.DOTALL,
)


class Project(NamedTuple):
    """A main source, and how it is built. All its paths are absolute.

    A fragment is a file that no source with a `grf` block includes. A lone language file is its own `source`.
    """

    source: str
    options: Options
    folders: tuple[str, ...]
    files: frozenset[str] = frozenset()  # The keys of the source and of all that it may include.
    is_fragment: bool = False
    project_file: str | None = None

    def reader(self, unsaved: Unsaved) -> UnsavedReader:
        return UnsavedReader(self.folders, unsaved)


class _Clues(NamedTuple):
    """What a look at a text shows, without preprocessing it."""

    includes: tuple[str, ...] = ()
    has_grf: bool = False
    computes_includes: bool = False


class _Candidate(NamedTuple):
    project: Project
    has_grf: bool
    computes_includes: bool


class ProjectFinder:
    """Looks for the projects of one file. `mistakes` gets those of `nfogen.toml`."""

    def __init__(self, path: str, unsaved: Unsaved) -> None:
        self.mistakes: Sequence[Diagnostic] = ()
        self._path = path
        self._unsaved = unsaved
        self._reader = UnsavedReader((), unsaved)
        self._plain_projects: dict[str, Project] = {}  # By the source's folder.
        self._named = self._from_project_file()

    def best(self) -> Project:
        """The one of `nfogen.toml`, or else the nearest of those with most open files, or else the file alone."""
        if self._named and self._uses_file(named := self._candidate(self._named.source)):
            return named.project
        candidates = self._candidates()
        if found := self._outermost(candidates):
            return max(found, key=lambda each: len(each.files & self._unsaved.keys()))
        alone = self._candidate(self._path).project
        if is_language_file(self._path):
            return self._language_alone(alone)
        is_part = any(each.has_grf for each in candidates) or not self._path.lower().endswith(".nml")
        return alone._replace(is_fragment=is_part and os.path.exists(self._path))

    def all(self) -> list[Project]:
        """Every project nearby that uses the file, the best first."""
        best = self.best()
        others = self._outermost(self._candidates())
        return [best, *(each for each in others if file_key(each.source) != file_key(best.source))]

    def loose_parts(self, projects: Sequence[Project]) -> Iterator[str]:
        """The sources in the set's folder that are in none of its projects, as when a script joins them."""
        used = frozenset[str]().union(*(each.files for each in projects))
        for parent, folders, _ in islice(os.walk(projects[0].folders[0]), MAX_FOLDERS):
            folders[:] = sorted(each for each in folders if not each.startswith("."))
            for path in self._sources_in(parent):
                if file_key(path) not in used and not self._clues(path).has_grf:
                    yield path

    def _from_project_file(self) -> Project | None:
        try:
            table = find_build_table(os.path.dirname(self._path), reader=self._reader)
        except NoProject:
            return None
        except InputError as error:
            self.mistakes = error.diagnostics
            return None
        options = table.options._replace(
            include_dirs=[os.path.abspath(each) for each in table.options.include_dirs],
            sheets=table.options.sheets._replace(crop=table.source.crop),
        )
        source, project_file = os.path.abspath(table.source), os.path.abspath(table.source.project_file)
        return Project(source, options, tuple(map(os.path.abspath, table.source.folders)), project_file=project_file)

    def _outermost(self, candidates: Sequence[_Candidate]) -> list[Project]:
        """The projects that use the file. A source that another one includes is only a part, even with `grf`."""
        users = [each.project for each in candidates if each.has_grf and self._uses_file(each)]
        return [a for a in users if not any(file_key(a.source) in b.files and a.files < b.files for b in users)]

    def _candidates(self) -> list[_Candidate]:
        own = [] if is_language_file(self._path) else [self._path]
        sources: dict[str, str] = {}
        for path in (*own, *self._sources_nearby()):
            sources.setdefault(file_key(path), path)
        return [self._candidate(path) for path in sources.values()]

    def _sources_nearby(self) -> Iterator[str]:
        """The sources in the file's folder and above it, up to the top of the set, and then in the top's folders."""
        for folder in islice(folders_from(os.path.dirname(self._path)), MAX_LEVELS):
            yield from self._sources_in(folder)
            if self._is_top(folder):
                for inner in self._folders_in(folder):
                    yield from self._sources_in(inner)
                if not self._has(folder, *_SURE_TOPS):  # Many sets keep `lang` in `src`, below their main source.
                    yield from self._sources_in(os.path.dirname(folder))
                if not self._named or file_key(folder) == file_key(self._named.folders[0]):
                    return

    def _is_top(self, folder: str) -> bool:
        return self._has(folder, *_SURE_TOPS, Options().lang_dir)

    def _has(self, folder: str, *names: str) -> bool:
        return any(name.lower() in names for name in self._names_in(folder))

    def _folders_in(self, folder: str) -> list[str]:
        paths = (os.path.join(folder, name) for name in self._names_in(folder) if not name.startswith("."))
        return list(filter(os.path.isdir, paths))

    def _names_in(self, folder: str) -> list[str]:
        try:
            return self._reader.names_in(folder)
        except OSError:
            return []

    def _sources_in(self, folder: str) -> list[str]:
        names = [name for name in self._names_in(folder) if name.lower().endswith(SOURCE_ENDINGS)]
        # An `.nml` beside a `.pnml` is most likely made from it.
        names.sort(key=lambda name: (not name.lower().endswith(".pnml"), not name.lower().startswith("main.")))
        return [os.path.join(folder, name) for name in names[:MAX_SOURCES]]

    def _candidate(self, source: str) -> _Candidate:
        project = self._named or self._plain(source)
        project = project._replace(source=source, folders=(project.folders[0], os.path.dirname(source)))
        found = {file_key(source): self._clues(source)}
        waiting = [source]
        while waiting:
            path = waiting.pop()
            finder = copy(self._reader)
            finder.folders = (os.path.dirname(path), *project.options.include_dirs)
            for name in found[file_key(path)].includes:
                with suppress(OSError, ValueError):
                    if file_key(included := os.path.normpath(finder.find(name))) not in found:
                        found[file_key(included)] = self._clues(included)
                        waiting.append(included)
        has_grf = any(each.has_grf for each in found.values())
        computes = any(each.computes_includes for each in found.values())
        return _Candidate(project._replace(files=frozenset(found)), has_grf or computes, computes)

    def _plain(self, source: str) -> Project:
        """A source without a `[build]` table. It is built at the top of its set."""
        if (own := os.path.dirname(source)) not in self._plain_projects:
            top, usual = next(filter(self._is_top, islice(folders_from(own), MAX_LEVELS)), own), Options()
            lang_dir, custom_tags = (self._likely(each, top, own) for each in (usual.lang_dir, usual.custom_tags))
            options = Options(lang_dir=lang_dir, custom_tags=custom_tags)
            project_file = next(project_files_from(own), None)
            self._plain_projects[own] = Project(source, options, (top, own), project_file=project_file)
        return self._plain_projects[own]._replace(source=source)

    def _likely(self, name: str, top: str, own: str) -> str:
        """What a set's build script would give to `-l` or `-t`, if just one folder of the set has the usual name."""
        if self._has(top, name) or self._has(own, name):
            return name
        found = [each for each in self._folders_in(top) if self._has(each, name)]
        return os.path.join(found[0], name) if len(found) == 1 else name

    def _uses_file(self, candidate: _Candidate) -> bool:
        project, key = candidate.project, file_key(self._path)
        reader, options = project.reader(self._unsaved), project.options
        with suppress(OSError, InputError):
            if is_language_file(self._path):
                return file_key(reader.find(options.lang_dir)) == file_key(os.path.dirname(self._path))
            if key not in project.files and candidate.computes_includes:
                text = reader.read_text(project.source)
                traced = trace(project.source, text, reader, options.defines, options.include_dirs)
                return key in map(file_key, traced.files)
        return key in project.files

    def _language_alone(self, project: Project) -> Project:
        folder, name = os.path.split(self._path)
        has_default = project.options.default_lang.lower() in map(str.lower, self._names_in(folder))
        default = project.options.default_lang if has_default else name
        options = project.options._replace(lang_dir=folder, default_lang=default)
        return project._replace(options=options, folders=(os.path.dirname(folder), folder))

    def _clues(self, path: str) -> _Clues:
        if (text := self._unsaved.get(file_key(path))) is not None:
            return _clues_in(text)
        try:
            status = os.stat(path)
            return _saved_clues(path, status.st_mtime_ns, status.st_size)
        except (OSError, InputError):
            return _Clues()


@lru_cache(maxsize=10_000)
def _saved_clues(path: str, *_version: int) -> _Clues:
    return _clues_in(UnsavedReader((), {}).read_text(path))


@lru_cache(maxsize=16)
def _clues_in(text: str) -> _Clues:
    found = [match for match in _CLUE.finditer(text) if match.lastgroup]
    kinds = {match.lastgroup for match in found}
    return _Clues(tuple(match["name"] for match in found if match["name"]), "grf" in kinds, "macro" in kinds)
