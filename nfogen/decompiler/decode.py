"""From a GRF's bytes to an NML project that is checked against them."""

import sys
from collections.abc import Iterator

from nfogen.decompiler.analysis.header import shares_bits
from nfogen.decompiler.analysis.records import has_count, read_records, with_sounds
from nfogen.decompiler.emit.project import DecodedProject, write_project
from nfogen.decompiler.expressions.expr import Inexpressible
from nfogen.decompiler.expressions.names import safe_in_comment
from nfogen.decompiler.verify.rebuild import Original, Verification, verify
from nfogen.decompiler.verify.retreat import whole_kinds, widened
from nfogen.diagnostics import InputError, Location
from nfogen.grf.actions.parsed import Parsed
from nfogen.grf.container import read_container
from nfogen.grf.content import Sprite, read_contents
from nfogen.grf.fields import FormatError
from nfogen.nfo.decoded import Decoded
from nfogen.nfo.framing import split
from nfogen.nfo.index import declared_palette, pseudo_sprites, read_header
from nfogen.nfo.limits import check_limits
from nfogen.sheets.pack import TooManyPixels
from nfogen.spec.features import feature_at, lists_layouts

_USE_NFO = "`--format nfo` keeps every byte, whatever it holds."
_SHARED_BITS = " Two settings share a bit, which nmlc refuses."
_RECURSION_LIMIT = 50_000  # Writing an expression recurses over it.
_RETRIES = 6
_GRAPHICS_ACTIONS = (0x01, 0x02, 0x03)
_OLDEST_NML_FORMAT = 7  # Before it, languages are numbered otherwise.


def decode_nml(data: bytes, name: str, check: bool) -> Decoded:
    """Decodes a GRF to an NML project.

    `name` is the GRF's, for messages. Raises `InputError` if it is damaged, or past a limit.
    """
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))
    original = _read(data, name)
    verification = Verification(False, "its load-time code is too tangled")
    why = _why_all_raw(original)
    for round_number, entries in enumerate(_choices(original, is_all_raw=bool(why))):
        raw_entries = dict.fromkeys(entries, why) | dict(_beyond_rows(original))
        for _ in range(1 if round_number else 1 + _RETRIES):
            if not (project := _write(original, raw_entries, name)):
                break
            if not check:
                return _decoded(project, original, "Not verified: the source may differ from the GRF.")
            verification = verify(project, original)
            if verification.faithful:
                return _decoded(project, original, verification.sentence)
            if not (more := widened(original.records, verification.suspects, raw_entries)):
                break
            raw_entries |= more
        why = why or f"with less of it raw, the GRF did not rebuild the same ({safe_in_comment(verification.sentence)})"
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


def _why_all_raw(original: Original) -> str:
    if not has_count(original.contents):
        return "NML cannot describe base graphics"
    if read_header(pseudo_sprites(original.contents)).format_version < _OLDEST_NML_FORMAT:
        return f"the GRF has no header, or its format is older than {_OLDEST_NML_FORMAT}"
    return ""


def _beyond_rows(original: Original) -> Iterator[tuple[int, str]]:
    """The graphics of the features whose layouts are a property, each with that reason."""
    for record in original.records:
        feature = feature_at(record.data[1]) if len(record.data) > 1 and record.data[0] in _GRAPHICS_ACTIONS else None
        if feature and lists_layouts(feature):
            yield record.entry, f"nfogen does not write {feature.a_noun}'s `sprite_layouts`"


def _choices(original: Original, is_all_raw: bool) -> Iterator[set[int]]:
    """The entries to keep raw from the start: none, then more and more kinds, and at last all."""
    if not is_all_raw:
        yield set()
        yield from whole_kinds(original.records)
    yield {record.entry for record in original.records}


def _write(original: Original, raw_entries: dict[int, str], name: str) -> DecodedProject | None:
    try:
        return write_project(original.contents, original.records, original.palette, raw_entries)
    except Inexpressible:
        return None
    except FormatError as error:
        raise InputError.at(Location(name), f"a sprite cannot be read: {error}", _USE_NFO) from error
    except TooManyPixels:
        raise InputError.at(Location(name), "the sprites are too large to lay out on sheets", _USE_NFO) from None


def _decoded(project: DecodedProject, original: Original, verification: str) -> Decoded:
    return Decoded(project.files, (_raw_count(project, original), verification), ())


def _raw_count(project: DecodedProject, original: Original) -> str:
    records = original.records
    if not project.raw_blocks:
        is_odd = shares_bits(read_header(pseudo_sprites(original.contents)))
        return f"All {len(records):,} records became NML, with no `raw` block.{_SHARED_BITS if is_odd else ''}"
    blocks = f"{project.raw_blocks:,} `raw` {'block' if project.raw_blocks == 1 else 'blocks'}"
    count = f"{project.raw_records:,} of {len(records):,} records stay as NFO, in {blocks}. nmlc cannot read those."
    return "\n".join((count, *project.raw_reasons))
