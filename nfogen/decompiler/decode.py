"""From a GRF's bytes to an NML project that is checked against them."""

import sys
from collections.abc import Iterator, Sequence

from nfogen.decompiler.analysis.records import Unit, has_count, read_units, with_sounds
from nfogen.decompiler.expressions.expr import Unliftable
from nfogen.decompiler.header import header_units, read_header
from nfogen.decompiler.source import Project, write_project
from nfogen.decompiler.verify.rebuild import Original, Verdict, verify
from nfogen.diagnostics import InputError, Location
from nfogen.grf.actions.control import Assign, Label, Patch, Skip
from nfogen.grf.actions.parsed import Parsed
from nfogen.grf.container import read_container
from nfogen.grf.content import Sprite, read_contents
from nfogen.grf.fields import FormatError
from nfogen.nfo.decode import check_limits
from nfogen.nfo.decoded import Decoded
from nfogen.nfo.framing import split
from nfogen.nfo.index import declared_palette
from nfogen.sheets.pack import TooManyPixels
from nfogen.spec.features.roadvehs import ROAD_VEHICLES

_USE_NFO = "`--format nfo` keeps every byte, whatever it holds."
_RECURSION_LIMIT = 50_000  # Writing an expression recurses over it.
_RETRIES = 2
_OLDEST_LIFTED_FORMAT = 7  # Before it, languages are numbered otherwise.
_FEATURE_ACTIONS = range(5)


def decode_nml(data: bytes, name: str, check: bool) -> Decoded:
    """`name` is the GRF's, for messages. Raises `InputError` if it is damaged, or past a limit."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))
    original = _read(data, name)
    verdict = Verdict(False, "its load-time code is too tangled")
    for round_number, kept in enumerate(_choices(original)):
        for _ in range(1 + _RETRIES * (round_number == 0)):
            if not (project := _write(original, kept, name)):
                break
            if not check:
                return _decoded(project, original, "Not verified: the source may differ from the GRF.")
            earlier, verdict = verdict, verify(project.files, original)
            if verdict.faithful:
                return _decoded(project, original, f"Verified: {verdict.sentence}")
            suspects = {unit.entry for unit in original.units if _holds_any(unit, verdict.suspects)}
            if suspects <= kept or verdict.sentence == earlier.sentence:
                break
            kept |= suspects
    raise InputError.at(Location(name), f"no NML rebuilds this GRF: {verdict.sentence}", _USE_NFO)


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
    palette = declared_palette([each if isinstance(each, bytes) else None for each in contents])
    return Original(data, contents, read_units(contents, parsed), palette, parsed)


def _choices(original: Original) -> Iterator[set[int]]:
    """The entries to keep raw from the start: none, then more and more kinds, and at last all."""
    units, header = original.units, read_header(original.units)
    if has_count(original.contents) and header.format_version >= _OLDEST_LIFTED_FORMAT:
        yield set()
        vehicles = {unit.entry for unit in units if _feature_of(unit) == ROAD_VEHICLES.number}
        heading = {unit.entry for unit in header_units(units)}
        graphics = {unit.entry for unit in units if unit.data[:1] in (b"\x01", b"\x02", b"\x03")}
        control = {unit.entry for unit in units if isinstance(unit.action, Assign | Label | Patch | Skip)}
        yield from (kept for kept in (vehicles, graphics) if kept)
        yield vehicles | control
        yield vehicles | control | graphics | heading
    yield {unit.entry for unit in units}


def _feature_of(unit: Unit) -> int | None:
    has_ids = unit.data[:1] == b"\x04" and unit.data[2:3] >= b"\x80"
    return unit.data[1] if len(unit.data) > 1 and unit.data[0] in _FEATURE_ACTIONS and not has_ids else None


def _holds_any(unit: Unit, entries: frozenset[int]) -> bool:
    return not entries.isdisjoint(range(unit.entry, unit.end))


def _write(original: Original, kept: set[int], name: str) -> Project | None:
    try:
        return write_project(original.contents, original.units, original.palette, kept)
    except Unliftable:
        return None
    except FormatError as error:
        raise InputError.at(Location(name), f"a sprite cannot be read: {error}", _USE_NFO) from error
    except TooManyPixels:
        raise InputError.at(Location(name), "the sprites are too large to lay out on sheets", _USE_NFO) from None


def _decoded(project: Project, original: Original, verdict: str) -> Decoded:
    return Decoded(project.files, (_raw_count(project, original.units), verdict), ())


def _raw_count(project: Project, units: Sequence[Unit]) -> str:
    if not project.raw_blocks:
        return f"All {len(units):,} records became NML, with no `raw` block."
    blocks = f"{project.raw_blocks:,} `raw` block{'s' * (project.raw_blocks != 1)}"
    return f"{project.raw_records:,} of {len(units):,} records stay as NFO, in {blocks}. nmlc cannot read those."
