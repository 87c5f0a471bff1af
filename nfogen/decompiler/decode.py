"""From a GRF's bytes to an NML project that is checked against them."""

import sys
from collections.abc import Iterator, Sequence

from nfogen.decompiler.analysis.header import header_records
from nfogen.decompiler.analysis.records import GrfRecord, has_count, read_records, with_sounds
from nfogen.decompiler.emit.project import DecodedProject, write_project
from nfogen.decompiler.expressions.expr import Inexpressible
from nfogen.decompiler.verify.rebuild import Original, Verification, verify
from nfogen.diagnostics import InputError, Location
from nfogen.grf.actions.control import Assign, Label, Patch, Skip
from nfogen.grf.actions.parsed import Parsed
from nfogen.grf.container import read_container
from nfogen.grf.content import Sprite, read_contents
from nfogen.grf.fields import FormatError
from nfogen.nfo.decode import check_limits
from nfogen.nfo.decoded import Decoded
from nfogen.nfo.framing import split
from nfogen.nfo.index import declared_palette, pseudo_sprites, read_header
from nfogen.sheets.pack import TooManyPixels
from nfogen.spec.features import ITEM_FEATURES, LAYOUT_FEATURES

_USE_NFO = "`--format nfo` keeps every byte, whatever it holds."
_RECURSION_LIMIT = 50_000  # Writing an expression recurses over it.
_RETRIES = 2
_OLDEST_NML_FORMAT = 7  # Before it, languages are numbered otherwise.
_FEATURE_ACTIONS = range(5)


def decode_nml(data: bytes, name: str, check: bool) -> Decoded:
    """Decodes a GRF to an NML project.

    `name` is the GRF's, for messages. Raises `InputError` if it is damaged, or past a limit.
    """
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))
    original = _read(data, name)
    verification = Verification(False, "its load-time code is too tangled")
    for round_number, raw_entries in enumerate(_choices(original)):
        for _ in range(1 if round_number else 1 + _RETRIES):
            if not (project := _write(original, raw_entries, name)):
                break
            if not check:
                return _decoded(project, original, "Not verified: the source may differ from the GRF.")
            earlier, verification = verification, verify(project.files, original)
            if verification.faithful:
                return _decoded(project, original, verification.sentence)
            suspects = {record.entry for record in original.records if _holds_any(record, verification.suspects)}
            if suspects <= raw_entries or verification.sentence == earlier.sentence:
                break
            raw_entries |= suspects
    raise InputError.at(Location(name), f"no NML rebuilds this GRF: {verification.sentence}", _USE_NFO)


def _read(data: bytes, name: str) -> Original:
    container = read_container(data)
    if damage := container.damage:
        hint = "`--format nfo` saves what can be read." if container.frames else ""
        raise InputError.at(Location(name, sprite=damage.sprite, offset=damage.offset), damage.message, hint)
    check_limits(split(container)[0], container, name)
    parsed, contents = Parsed(), read_contents(container)
    if len(contents) <= (bool(contents) and has_count(contents)):
        raise InputError.at(Location(name), "the GRF is empty", _USE_NFO)
    for number, content in enumerate(contents):
        if content == Sprite(()):
            raise InputError.at(Location(name, sprite=number), "the sprite has no image that can be read", _USE_NFO)
    contents = with_sounds(contents, parsed) if container.version == 1 else contents
    palette = declared_palette(pseudo_sprites(contents))
    return Original(data, contents, read_records(contents, parsed), palette, parsed)


def _choices(original: Original) -> Iterator[set[int]]:
    """The entries to keep raw from the start: few, then more and more kinds, and at last all."""
    records, header = original.records, read_header(pseudo_sprites(original.contents))
    if has_count(original.contents) and header.format_version >= _OLDEST_NML_FORMAT:
        yield {record.entry for record in records if _feature_of(record) in LAYOUT_FEATURES}  # Nothing writes layouts.
        with_callbacks = {record.entry for record in records if _has_callbacks(_feature_of(record))}
        header_entries = {record.entry for record in header_records(records)}
        graphics = {record.entry for record in records if record.data[:1] in (b"\x01", b"\x02", b"\x03")}
        control = {record.entry for record in records if isinstance(record.action, Assign | Label | Patch | Skip)}
        yield from (raw_entries for raw_entries in (with_callbacks, graphics) if raw_entries)
        yield with_callbacks | control
        yield with_callbacks | control | graphics | header_entries
    yield {record.entry for record in records}


def _has_callbacks(feature: int | None) -> bool:
    return feature is not None and feature in ITEM_FEATURES and bool(ITEM_FEATURES[feature].callbacks)


def _feature_of(record: GrfRecord) -> int | None:
    has_ids = record.data[:1] == b"\x04" and record.data[2:3] >= b"\x80"
    return record.data[1] if len(record.data) > 1 and record.data[0] in _FEATURE_ACTIONS and not has_ids else None


def _holds_any(record: GrfRecord, entries: frozenset[int]) -> bool:
    return not entries.isdisjoint(range(record.entry, record.end))


def _write(original: Original, raw_entries: set[int], name: str) -> DecodedProject | None:
    try:
        return write_project(original.contents, original.records, original.palette, raw_entries)
    except Inexpressible:
        return None
    except FormatError as error:
        raise InputError.at(Location(name), f"a sprite cannot be read: {error}", _USE_NFO) from error
    except TooManyPixels:
        raise InputError.at(Location(name), "the sprites are too large to lay out on sheets", _USE_NFO) from None


def _decoded(project: DecodedProject, original: Original, verification: str) -> Decoded:
    return Decoded(project.files, (_raw_count(project, original.records), verification), ())


def _raw_count(project: DecodedProject, records: Sequence[GrfRecord]) -> str:
    if not project.raw_blocks:
        return f"All {len(records):,} records became NML, with no `raw` block."
    blocks = f"{project.raw_blocks:,} `raw` {'block' if project.raw_blocks == 1 else 'blocks'}"
    return f"{project.raw_records:,} of {len(records):,} records stay as NFO, in {blocks}. nmlc cannot read those."
