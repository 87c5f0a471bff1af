"""Describes a finding by what stays the same when its lines move."""

import hashlib
import re
from bisect import bisect_right
from collections.abc import Sequence
from operator import itemgetter

from nfogen.diagnostics import Diagnostic, Location, Source
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.engine.baseline import Accepted, Baseline
from nfogen.syntax.extents import words

_MAX_TEXT = 100
_QUOTED = re.compile(r'`([^`]*)`|"([^"]*)"')
_STATE = re.compile(r"\(when .*\)")  # One example of several, which a change elsewhere can turn into another.
_SPACE_BEFORE = re.compile(r" (?=[,:;)\]])|(?<=[(\[]) |(?<=\w) (?=\()")
# Which argument names a block. Where none does, the name follows the keyword.
_NAME_ARGUMENT = {"item": 1, "switch": 2, "random_switch": 2, "spriteset": 0, "alternative_sprites": 0, "replace": 0}
_NAMED = frozenset((*_NAME_ARGUMENT, "replacenew", "template", "spritegroup", "spritelayout", "tilelayout"))


class Fingerprints:
    def __init__(self, files: Sequence[LintedFile], baseline: Baseline) -> None:
        self._baseline = baseline
        self._sources = {each.name: each for file in files if file.build for each in file.build.source.written_files()}
        self._language_files = {each.name for file in files for each in file.language_files}
        self._entries_only = {file.input.locate(0, None).file for file in files if not file.build}
        self._blocks: dict[str, list[tuple[int, str]]] = {}

    def of(self, finding: Diagnostic, about: str, enclosing: Sequence[Location]) -> Accepted:
        """`enclosing` are the calls of macros and templates that lead to the finding, outermost last."""
        at = finding.location
        quoted = _QUOTED.finditer(f"{about} {_STATE.sub('', finding.message)}")
        # A path in a message depends on the current folder.
        names = {
            re.split(r"[/\\]", each[1])[-1] if each[1] and ".lng" in each[1] else each[1] or each[2] for each in quoted
        }
        blocks = dict.fromkeys(self._block(each) for each in (*reversed(enclosing), at) if each)
        return Accepted(
            self._baseline.relative(at.file) if at and at.file else "",
            finding.rule,
            ", ".join(filter(None, blocks)),
            _shortened(self._text(at)) if at else "",
            finding.severity,
            tuple(sorted(filter(None, names))),
        )

    def _text(self, at: Location) -> str:
        """The marked text without its layout. In NFO it has none that lasts, since each line has its number."""
        if at.line is None or at.file in self._entries_only:
            return ""
        if at.file in self._language_files:
            return at.text.partition(":")[0].strip()
        if source := self._source_of(at):
            start, end = (
                source.offset(at.line, at.column or 1),
                source.offset(at.end_line or at.line, at.end_column or 1),
            )
            tokens = words(source.text, start, end)
        else:
            tokens = words(
                at.text, (at.column or 1) - 1, at.end_column - 1 if at.end_column and at.end_line == at.line else None
            )
        return _SPACE_BEFORE.sub("", " ".join(each[1] for each in tokens))

    def _block(self, at: Location) -> str:
        if not (source := self._source_of(at)) or at.line is None:
            return ""
        if at.file not in self._blocks:
            self._blocks[at.file] = _named_blocks(source.text)
        blocks = self._blocks[at.file]
        _, name = blocks[bisect_right(blocks, source.offset(at.line, at.column or 1), key=itemgetter(0)) - 1]
        return name

    def _source_of(self, at: Location) -> Source | None:
        """The file that has a place. After a line marker, a place names a file or a line that was not read."""
        source = self._sources.get(at.file)
        return source if source and at.line and source.text.startswith(at.text, source.offset(at.line, 1)) else None


def _named_blocks(text: str) -> list[tuple[int, str]]:
    """The offsets at which the named block around the text changes, each with the name from there on."""
    changes = [(0, "")]
    head: list[str] = []
    start, depth, named_depth = 0, 0, None
    for token in words(text, 0):
        word = token[1]
        if word in _NAMED and named_depth is None:
            head, start = [word], token.start(1)
        elif word == "{":
            if head:
                changes.append((start, _name(head)))
                head, named_depth = [], depth
            depth += 1
        elif word == "}":
            depth -= 1
            if depth == named_depth:
                changes.append((token.end(), ""))
                named_depth = None
        elif head:
            head.append(word)
    return changes


def _name(head: list[str]) -> str:
    keyword, *rest = head
    if rest[:1] != ["("]:
        return " ".join(head[:2])
    arguments = "".join(rest[1:-1]).split(",")
    return _shortened(f"{keyword} {arguments[min(_NAME_ARGUMENT.get(keyword, 0), len(arguments) - 1)]}")


def _shortened(text: str) -> str:
    if len(text) <= _MAX_TEXT:
        return text
    return f"{text[:_MAX_TEXT]}... {hashlib.sha256(text.encode(errors='backslashreplace')).hexdigest()[:8]}"
