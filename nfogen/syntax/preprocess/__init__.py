"""A C preprocessor for NML, which remembers where each piece of its result was written."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nfogen.diagnostics import Diagnostic, InputError, Source, SourceError
from nfogen.files.reader import Reader
from nfogen.syntax.preprocess.directives import Preprocessor


class Preprocessed(NamedTuple):
    source: Source
    included: list[str]
    warnings: list[Diagnostic]


def preprocess(
    path: str, text: str, reader: Reader, defines: Mapping[str, str], include_folders: Sequence[str]
) -> Preprocessed:
    """Expand `text`, the content of `path`, or raise `InputError`. A key of `defines` is `NAME` or `NAME(a,b)`."""
    preprocessor = Preprocessor(reader, include_folders)
    problems = preprocessor.problems
    try:
        for head, body in defines.items():
            preprocessor.predefine(head, body)
        source = preprocessor.run(path, text)
    except SourceError as error:
        problems.add(error)
        raise InputError(problems.found) from None
    return Preprocessed(source, preprocessor.includes.paths(), problems.found)
