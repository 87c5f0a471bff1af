"""Turns the steps into entries, with an Action 6 before each record that takes values from parameters."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from nfogen.compiler.claims import Claims
from nfogen.compiler.linker.group_ids import number_groups
from nfogen.compiler.linker.jumps import jump_targets, skip_for, without_idle_jumps
from nfogen.compiler.output import Field, FlatStep, Group, Jump, Payload, Record, Section, Slot, Step, Verbatim
from nfogen.compiler.sprites import Blank, RecolourTable
from nfogen.diagnostics import SourceError
from nfogen.grf.actions import build_action
from nfogen.grf.actions.control import Label, Patch, PatchField
from nfogen.grf.content import EMPTY_SPRITE, IMPORTED_SOUND, Content, Sound, Sprite, recolour_table
from nfogen.grf.fields import new_tuple
from nfogen.grf.places import Part
from nfogen.sheets.model import EncodedSheets, Picture
from nfogen.spec.palettes import DOS_TO_WINDOWS, UNUSED_IN_DOS, WINDOWS

MAX_RECORD_BYTES = 1 << 20


class Origin(NamedTuple):
    """Where in the source an entry, and parts of it, came from. A sprite has the pictures that it was cut from."""

    at: int
    parts: Mapping[Part, int] | None = None
    pictures: Sequence[Picture] = ()
    block: int | None = None  # For a sprite: where its block starts,
    number: int = 0  # and which of the block's sprites it is.


def flatten(steps: Sequence[Step]) -> Iterator[FlatStep]:
    for step in steps:
        if isinstance(step, Section):
            yield from flatten(step.steps)
        else:
            yield step


def link(steps: list[FlatStep], sheets: EncodedSheets, claims: Claims) -> tuple[list[Content], list[Origin]]:
    """The entries of the GRF, and where each came from."""
    number_groups(steps)
    steps = without_idle_jumps(steps)
    targets, labels = jump_targets(steps, claims)
    contents: list[Content] = []
    origins: list[Origin] = []
    for index, step in enumerate(steps):
        if isinstance(step, Payload):
            _add_payload(step, sheets, contents, origins)
            continue
        if isinstance(step, Record):
            records = _record_bytes(step)
        elif isinstance(step, Verbatim):
            records = [step.data]
        elif isinstance(step, Jump):
            records = [_built(skip_for(step, targets.get(index, 0)))]
        else:
            records = [_built(Label(labels[step]))] if step in labels else []
        contents += records
        parts = step.parts if isinstance(step, Record) else None
        origins += [new_tuple(Origin, (step.at, parts, (), None, 0))] * len(records)
    return contents, origins


_built = lru_cache(maxsize=4096, typed=True)(build_action)


def _link(field: Field) -> int:
    return field if isinstance(field, int) else field.id if type(field) is Group else 0


def _record_bytes(record: Record) -> list[bytes]:
    """The record, after its Action 6 if it has slots."""
    make = record.action
    if not callable(make):
        return [_limited(_built(make), record.at)]

    data = _limited(_built(make(_link)), record.at)
    if Slot not in map(type, record.fields):
        return [data]
    slots = [field for field in record.fields if type(field) is Slot]
    changes = []
    # The definitions alone know the layout. So each slot is filled with a byte of its own, and found again.
    for first in range(0, len(slots), 0xFF):
        batch = dict(enumerate(slots[first : first + 0xFF], 1))
        fillings: dict[Field, int] = {slot: int.from_bytes([byte] * slot.size) for byte, slot in batch.items()}
        marked = _built(make(lambda field: fillings.get(field) or _link(field)))  # noqa: B023
        differences = (int.from_bytes(data) ^ int.from_bytes(marked)).to_bytes(len(data))
        changes += [PatchField(slot.parameter, slot.size, differences.index(byte)) for byte, slot in batch.items()]
    if any(change.offset > 0xFFFF for change in changes):
        raise SourceError("this block is too long to take values from settings", record.at, "Split it.")
    return [_built(Patch(tuple(changes))), data]


def _limited(data: bytes, at: int) -> bytes:
    if len(data) > MAX_RECORD_BYTES:
        raise SourceError("this block is over the game's limit of 1 MiB for a record", at, "Split it.")
    return data


def _add_payload(payload: Payload, sheets: EncodedSheets, contents: list[Content], origins: list[Origin]) -> None:
    image_of = sheets.images.__getitem__
    for number, entry in enumerate(payload.entries):
        if isinstance(entry, list):
            contents.append(new_tuple(Sprite, (tuple(map(image_of, entry)) if sheets.images else (),)))
            origins.append(new_tuple(Origin, (entry[0].at, None, entry, payload.at, number)))
        elif isinstance(entry, Blank | RecolourTable):
            contents.append(EMPTY_SPRITE if isinstance(entry, Blank) else recolouring(entry.indices, sheets.palette))
            origins.append(Origin(entry.at, block=payload.at, number=number))
        else:
            contents.append(entry if isinstance(entry, Sound) else IMPORTED_SOUND.build(entry))
            origins.append(Origin(payload.at))


def recolouring(indices: bytes, palette: str) -> bytes:
    """A recolour table's entry in the GRF's palette, from indices in the DOS palette."""
    if palette != WINDOWS:
        return recolour_table(indices)
    table = bytearray(256)
    for index, colour in enumerate(indices):
        if index not in UNUSED_IN_DOS:
            table[DOS_TO_WINDOWS[index]] = DOS_TO_WINDOWS[colour]
    return recolour_table(bytes(table))
