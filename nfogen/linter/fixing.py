"""Makes the certain fixes in memory, and lints again until none is left."""

import os
from collections.abc import Callable, Mapping

from nfogen.diagnostics import Diagnostic, Edit, InputError, Severity
from nfogen.files.editing import check_unchanged, compatible, edited
from nfogen.files.reader import Reader
from nfogen.linter.engine.registry import INVALID_INPUT
from nfogen.linter.run import Linted

MAX_ROUNDS = 10  # A fix that overlaps another waits for the next round.


def with_fixes_made(lint: Callable[[Mapping[str, bytes]], Linted]) -> Linted:
    """What is left to report after the fixes, with the changed files. `lint` takes new contents by their real paths.

    Raises `InputError` if the result does not compile.
    """
    paths: dict[str, str] = {}  # As the findings name them.
    originals: dict[str, bytes] = {}
    contents: dict[str, bytes] = {}
    linted, count = lint(contents), 0
    for _ in range(MAX_ROUNDS):
        fixes = compatible(fix for each in linted.findings for fix in each.fixes if fix.is_certain)
        if not fixes or _errors(linted):
            break
        by_file: dict[str, list[Edit]] = {}
        for edit in (edit for fix in fixes for edit in fix.edits):
            by_file.setdefault(os.path.realpath(edit.file), []).append(edit)
        for real, edits in by_file.items():
            if real not in contents:
                paths[real] = edits[0].file
                originals[paths[real]] = contents[real] = Reader().read_saved(paths[real])
            contents[real] = edited(paths[real], contents[real], edits)
        linted, count = lint(contents), count + len(fixes)
        if errors := _errors(linted):
            message = "after the fixes the set would not compile, so nothing was written"
            raise InputError([Diagnostic(Severity.ERROR, message, hint="`--ignore RULE` leaves a fix out."), *errors])
    check_unchanged(originals)
    linted.fixed, linted.files = count, {paths[real]: content for real, content in contents.items()}
    return linted


def _errors(linted: Linted) -> list[Diagnostic]:
    return [each for each in linted.findings if each.rule == INVALID_INPUT]
