"""Runs the passes: preprocess, parse, declare, lower, read the sheets, link."""

import re
import sys
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from nfogen.compiler.context import Context
from nfogen.compiler.declare import declare
from nfogen.compiler.expressions.symbols import Symbols
from nfogen.compiler.expressions.values import Need
from nfogen.compiler.languages import Languages, read_languages
from nfogen.compiler.linker.entries import Origin, flatten, link
from nfogen.compiler.lower.header import language_records
from nfogen.compiler.lower.statements import prepare_all, run_all, too_deep
from nfogen.compiler.lower.strays import report_unknown_arguments, warn_of_strays
from nfogen.compiler.options import Options
from nfogen.compiler.output import FlatStep, Payload, Record
from nfogen.diagnostics import Diagnostic, InputError, Location, Problems, Severity, Source, SourceError
from nfogen.diagnostics.source import LINE_MARKER
from nfogen.files.reader import Reader
from nfogen.grf.actions.texts import Information
from nfogen.grf.content import Content, Sound, count_record
from nfogen.grf.places import Part
from nfogen.sheets.encode import encode_pictures
from nfogen.sheets.model import EncodedSheets, Picture
from nfogen.spec.operations import EXTENDED_STRINGS, EXTENDED_STRINGS_SINCE, PROPERTY_STRINGS
from nfogen.spec.palettes import ANY
from nfogen.syntax import ast
from nfogen.syntax.extents import NmlSource
from nfogen.syntax.parser import parse

_DIRECTIVE = rf"(?m)(?:^|\*/)[ \t]*(?!{LINE_MARKER})#"
# The passes recurse over expressions. Calls between Python functions use the heap, not the C stack.
RECURSION_LIMIT = 200_000
_FILES = attrgetter("file", "mask_file")


class Build(NamedTuple):
    """A compiled set, with all that the passes learnt about it.

    `origins` has one for each of `contents`, whose entry 0 is the count.
    """

    contents: list[Content]
    origins: list[Origin]
    diagnostics: list[Diagnostic]
    source: Source
    statements: list[ast.Statement]
    symbols: Symbols
    languages: Languages
    used_strings: set[str]
    includes: list[str]
    sheets: list[str]  # As the source names them.
    sounds: dict[Sound, str]
    options: Options

    def locate(self, entry: int, part: Part | None = None) -> Location:
        """Where in the source an entry, or a part of its record, came from."""
        origin = self.origins[entry]
        return self.source.locate(origin.parts.get(part, origin.at) if origin.parts and part else origin.at)


def build(path: str, options: Options, reader: Reader) -> Build:
    """Compile an NML source. Raises `InputError` with all that is wrong."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
    source, includes, found = _read_source(path, options, reader)
    problems = Problems(source, found)
    statements = parse(problems)
    languages = read_languages(options, reader, found)
    problems.stop_on_errors()
    if not statements:
        raise InputError.at(Location(path), "the file has nothing to compile", "A set starts with a `grf` block.")
    context = Context(problems, options, languages, reader)
    steps = _lower(context, statements)
    pictures = _pictures(steps)
    sheets = EncodedSheets({}, options.sheets.palette or ANY)
    if options.read_images:
        sheets = encode_pictures(pictures, reader, options.sheets, problems)
    context.palette = sheets.palette
    _stop_on_errors(problems)
    with problems:
        contents, origins = link(steps, sheets, context.out.claims)
    _stop_on_errors(problems)
    if document := context.target.rules.document:
        found.append(Diagnostic(Severity.NOTE, f"this GRF follows {document}, which no released game follows"))
    files = [name for sheet in dict.fromkeys(map(_FILES, pictures)) for name in sheet if name]
    if not _has_no_count(context, statements):
        contents, origins = [count_record(len(contents)), *contents], [Origin(0), *origins]
    _check_base_sprites(context, origins)
    return Build(
        contents,
        origins,
        found,
        source,
        statements,
        context.symbols,
        languages,
        {string.name for string in context.resolver.strings},
        includes,
        list(dict.fromkeys(files)),
        context.sound_files,
        options,
    )


def _has_no_count(context: Context, statements: Sequence[ast.Statement]) -> bool:
    """Whether the GRF starts without a count of ours. A base set's first entry is its sprite 0."""
    is_base_set = any(isinstance(each, ast.SpriteBlock) and each.keyword == "base_graphics" for each in statements)
    return _replaces_count(statements[0]) or (is_base_set and not context.has_header)


def _check_base_sprites(context: Context, origins: Sequence[Origin]) -> None:
    starts = (
        {origin.block: number for number, origin in reversed(list(enumerate(origins)))} if context.base_sprites else {}
    )
    for at, given in context.base_sprites.items():
        if starts.get(at, given) != given:
            message = f"this block starts at sprite {starts[at]}, not at {given}"
            context.problems.add(SourceError(message, at, "Check the number of sprites in the blocks above it."))
            break  # All later blocks are off as well.
    _stop_on_errors(context.problems)


def _replaces_count(first: ast.Statement) -> bool:
    if not isinstance(first, ast.Raw):
        return False
    from nfogen.compiler.lower.raw import replaces_count

    return replaces_count(first)


def needs_preprocessing(text: str, options: Options) -> bool:
    return bool(options.defines or ("#" in text and re.search(_DIRECTIVE, text)))


def _read_source(path: str, options: Options, reader: Reader) -> tuple[Source, list[str], list[Diagnostic]]:
    text = reader.read_text(path)
    if not needs_preprocessing(text, options):
        return NmlSource(path, text), [], []
    from nfogen.syntax.preprocess import preprocess

    return preprocess(path, text, reader, options.defines, options.include_dirs)


def _lower(context: Context, statements: list[ast.Statement]) -> list[FlatStep]:
    problems = context.problems
    if blocks := [statement for statement in ast.walk(statements) if isinstance(statement, ast.Raw)]:
        from nfogen.compiler.lower.raw import read_raw

        for block in blocks:
            read_raw(context, block, block is statements[0])
    try:
        declare(context, statements)
    except RecursionError:
        problems.add(too_deep(0))
    if any(isinstance(statement, ast.TownNamesBlock) for statement in statements):
        from nfogen.compiler.lower.townnames import Generators

        with problems:
            context.town_names = Generators(context, statements).prepare
        _stop_on_errors(problems)
    plans = prepare_all(context, statements, None, nested=False)
    report_unknown_arguments(context)
    if any(each.severity is Severity.ERROR for each in problems.found):
        _check_sheets_alone(context)
    for parameter in context.symbols.parameters.values():
        if parameter.is_read:
            with problems:
                parameter.number = context.out.take_parameter(parameter.at)
    _stop_on_errors(problems)
    warn_of_strays(context)
    context.out.first_scratch = context.out.free_parameter
    run_all(context, plans)
    _check_string_count(context)
    if context.resolver.sounds:
        from nfogen.compiler.lower.sounds import add_sounds

        add_sounds(context)
    context.header.steps += [*language_records(context), *context.strings.records()]
    if not context.has_header:
        if not _has_no_count(context, statements):
            problems.warn("the set has no `grf` block, so the game will not list it", statements[0].at, "Add one.")
        context.out.add(context.header)
    if (requests := context.symbols.jgrpp).chunks:  # First, since load-time code may stand above the `grf` block.
        place = len(context.raw_steps[statements[0].at]) if _replaces_count(statements[0]) else 0
        context.out.steps.insert(place, Record(Information(tuple(requests.chunks)), requests.first_at))
    return list(flatten(context.out.steps))


def _check_string_count(context: Context) -> None:
    if (at := context.strings.first_extended_at) is not None:
        room = sum(len(ids) for ids in PROPERTY_STRINGS if ids is not EXTENDED_STRINGS)
        need = Need(EXTENDED_STRINGS_SINCE, f"having more than {room:,} strings in properties and registers", at)
        context.target.require_all([need], to_guard=None)


def _check_sheets_alone(context: Context) -> None:
    """Report mistakes in the sprites in the same run, although lowering cannot go on."""
    pictures: list[Picture] = []
    for sprites in context.sprite_lists.values():
        if sprites.used or sprites.name not in context.symbols.blocks:
            with context.problems:
                pictures += _pictures([Payload(context.templates.entries(sprites), sprites.at)])
    if context.options.read_images:
        encode_pictures(pictures, context.reader, context.options.sheets, context.problems)


def _pictures(steps: list[FlatStep]) -> list[Picture]:
    payloads = [step.entries for step in steps if isinstance(step, Payload)]
    return [picture for entries in payloads for entry in entries if isinstance(entry, list) for picture in entry]


def _stop_on_errors(problems: Problems) -> None:
    """Raise `InputError` if there are errors. The passes find them out of order, so they are sorted first."""
    files = list(dict.fromkeys(each.location and each.location.file for each in problems.found))
    problems.found.sort(
        key=lambda d: (files.index(d.location and d.location.file), (d.location and d.location.line) or 0)
    )
    problems.stop_on_errors()
