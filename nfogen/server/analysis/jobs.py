"""Does the jobs of a worker."""

import sys
from collections.abc import Iterator, Sequence

from nfogen.compiler.build import RECURSION_LIMIT
from nfogen.diagnostics import Diagnostic
from nfogen.files.cache import Cache
from nfogen.server.analysis.checking import compile_project, lint_project
from nfogen.server.analysis.formatting import format_file
from nfogen.server.analysis.indexing import index_of
from nfogen.server.analysis.projects import Project, ProjectFinder
from nfogen.server.analysis.reading import Reading
from nfogen.server.analysis.remarks import Remarks
from nfogen.server.analysis.renaming import rename
from nfogen.server.model.messages import Checked, CheckJob, FormatJob, Indexed, Job, LintJob, RenameJob, Reply
from nfogen.server.model.paths import UnsavedReader, file_key


class Jobs:
    def __init__(self, cache: Cache) -> None:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
        self._cache = cache
        self._warm: set[str] = set()  # The projects whose sheets have been encoded.

    def replies(self, job: Job) -> Iterator[Reply]:
        file_key.cache_clear()  # Links may have changed.
        if isinstance(job, CheckJob):
            yield from self._check(job)
        elif isinstance(job, LintJob):
            project = self._with_cache(ProjectFinder(job.path, job.unsaved).best())
            reader = project.reader(job.unsaved)
            if (findings := lint_project(project, reader)) is not None:
                yield _checked(job, project, reader, findings)
        elif isinstance(job, RenameJob):
            yield rename(job)
        elif isinstance(job, FormatJob):
            yield format_file(job)

    def _with_cache(self, project: Project) -> Project:
        options = project.options
        return project._replace(options=options._replace(sheets=options.sheets._replace(cache=self._cache)))

    def _check(self, job: CheckJob) -> Iterator[Reply]:
        """The first encoding of a set's sheets can take many seconds, so all else is told before it."""
        finder = ProjectFinder(job.path, job.unsaved)
        project = self._with_cache(finder.best())
        key, reader = file_key(project.source), project.reader(job.unsaved)
        is_warm = key in self._warm
        outcome = compile_project(project._replace(options=project.options._replace(read_images=is_warm)), reader)
        yield _checked(job, project, reader, [*finder.mistakes, *outcome.diagnostics])
        yield Indexed(key, index_of(project, Reading(project, reader, outcome.built), reader))
        if not is_warm:
            texts = set(reader.paths_read)
            outcome = compile_project(project, reader)
            if outcome.built or not texts.issuperset(reader.paths_read):
                self._warm.add(key)
            yield _checked(job, project, reader, [*finder.mistakes, *outcome.diagnostics])


def _checked(job: Job, project: Project, reader: UnsavedReader, diagnostics: Sequence[Diagnostic]) -> Checked:
    remarks = Remarks(project.source, reader).of(diagnostics)
    paths = {job.path, project.project_file or job.path, *reader.paths_read}
    files = project.files.union(map(file_key, paths))
    members = frozenset(() if project.is_fragment else map(file_key, reader.paths_read))
    return Checked(file_key(project.source), files, members, remarks)
