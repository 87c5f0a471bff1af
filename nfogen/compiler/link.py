"""Gives groups their IDs and jumps their targets, and turns the steps into entries."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from nfogen.compiler.claims import Claims
from nfogen.compiler.group_ids import number_groups
from nfogen.compiler.operators import ALL_BITS
from nfogen.compiler.output import Field, Group, Jump, Mark, Payload, Record, Section, Slot, Step, Verbatim
from nfogen.compiler.sprites import Blank, RecolourTable
from nfogen.diagnostics import SourceError
from nfogen.grf.actions import build_action
from nfogen.grf.actions.control import Label, Patch, PatchField, Skip
from nfogen.grf.content import EMPTY_SPRITE, IMPORTED_SOUND, Content, Sound, Sprite, recolour_table
from nfogen.grf.fields import new_tuple
from nfogen.grf.places import Part
from nfogen.sheets.model import EncodedSheets, Picture
from nfogen.spec.operations import Condition
from nfogen.spec.palettes import DOS_TO_WINDOWS, UNUSED_IN_DOS, WINDOWS

MAX_RECORD_BYTES = 1 << 20
_FIRST_LABEL = 0x10  # The game reads a count as a label if that label exists, so counts stay below this.
_SKIP_IN_ALL_STAGES = 9

FlatStep = Record | Mark | Jump | Payload | Verbatim


class Origin(NamedTuple):
    """Where in the source an entry, and parts of it, came from. A sprite has the pictures that it was cut from."""

    at: int
    parts: Mapping[Part, int] | None = None
    pictures: Sequence[Picture] = ()


def flatten(steps: Sequence[Step]) -> Iterator[FlatStep]:
    for step in steps:
        if isinstance(step, Section):
            yield from flatten(step.steps)
        else:
            yield step


def link(steps: list[FlatStep], sheets: EncodedSheets, claims: Claims) -> tuple[list[Content], list[Origin]]:
    """The entries of the GRF, and where each came from."""
    number_groups(steps)
    steps = _without_idle_jumps(steps)
    targets, labels = _jump_targets(steps, claims)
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
            records = [_built(_skip(step, targets.get(index, 0)))]
        else:
            records = [_built(Label(labels[step]))] if step in labels else []
        contents += records
        origins += [Origin(step.at, step.parts if isinstance(step, Record) else None)] * len(records)
    return contents, origins


_built = lru_cache(maxsize=4096, typed=True)(build_action)


def _entries_in(step: FlatStep) -> int:
    """How many entries of the GRF a step becomes. A mark counts as nothing, although it may become a label."""
    if isinstance(step, Payload):
        return len(step.entries)
    if isinstance(step, Record):
        return 1 + any(type(field) is Slot for field in step.fields)
    return isinstance(step, Jump | Verbatim)


def _without_idle_jumps(steps: list[FlatStep]) -> list[FlatStep]:
    """Drop each jump over nothing, since a count of 0 skips the rest of the file."""
    needed: list[FlatStep] = []
    marks_next: set[Mark] = set()
    for step in reversed(steps):
        if isinstance(step, Mark):
            marks_next.add(step)
        elif isinstance(step, Jump) and step.mark in marks_next:
            continue
        elif marks_next and _entries_in(step):
            marks_next.clear()
        needed.append(step)
    return needed[::-1]


def _jump_targets(steps: list[FlatStep], claims: Claims) -> tuple[dict[int, int], dict[Mark, int]]:
    """Work out the jumps: for each one's index its count or label, and the label of each mark that needs one."""
    if not any(isinstance(step, Jump) for step in steps):
        return {}, {}
    jumps = {index: step.mark for index, step in enumerate(steps) if isinstance(step, Jump) and step.mark}
    marks = {step: index for index, step in enumerate(steps) if isinstance(step, Mark)}
    sizes = [_entries_in(step) for step in steps]

    def is_far(start: int, mark: Mark) -> bool:
        between = range(start + 1, marks[mark])
        return len(between) >= _FIRST_LABEL or sum(sizes[index] or 1 for index in between) >= _FIRST_LABEL

    counts_are_labels = min(claims.labels, default=_FIRST_LABEL) < _FIRST_LABEL
    labelled = {mark for index, mark in jumps.items() if counts_are_labels or mark.loop or is_far(index, mark)}
    labels = _number_labels(steps, labelled, claims.labels | claims.skip_targets)
    for mark in labelled:
        sizes[marks[mark]] = 1
    counted = {index: labels.get(mark) or sum(sizes[index + 1 : marks[mark]]) for index, mark in jumps.items()}
    return counted, labels


def _number_labels(steps: list[FlatStep], labelled: set[Mark], taken: set[int]) -> dict[Mark, int]:
    """Give marks their labels.

    A jump goes to the next label of its number, so one is free again once passed. A loop's must be unique.
    """
    free = [label for label in range(0xFF, _FIRST_LABEL - 1, -1) if label not in taken]
    labels: dict[Mark, int] = {}

    def take(mark: Mark) -> None:
        if not free:
            message = f"more than {0x100 - _FIRST_LABEL} loops and nested long branches"
            raise SourceError(message, mark.at, "Flatten the nesting, or use fewer loops.")
        labels[mark] = free.pop()

    for step in steps:
        if isinstance(step, Mark) and step.loop and step in labelled:
            take(step)
    for step in steps:
        if isinstance(step, Jump) and step.mark in labelled and step.mark not in labels:
            take(step.mark)
        elif isinstance(step, Mark) and step in labels and not step.loop:
            free.append(labels[step])
    return labels


def _skip(jump: Jump, target: int) -> Skip:
    value = jump.value & ALL_BITS
    size = 1 if jump.condition <= Condition.BIT_CLEAR else 4 if jump.mask is None else 8
    mask = None if jump.mask is None else jump.mask & ALL_BITS
    return Skip(_SKIP_IN_ALL_STAGES, jump.variable, size, jump.condition, value, mask, target)


def _link(field: Field) -> int:
    return field.id if type(field) is Group else field if isinstance(field, int) else 0


def _record_bytes(record: Record) -> list[bytes]:
    """The record, after its Action 6 if it has slots."""
    make = record.action
    if not callable(make):
        return [_limited(_built(make), record.at)]

    data = _limited(_built(make(_link)), record.at)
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
    return [_built(Patch(tuple(changes))), data] if changes else [data]


def _limited(data: bytes, at: int) -> bytes:
    if len(data) > MAX_RECORD_BYTES:
        raise SourceError("this block is over the game's limit of 1 MiB for a record", at, "Split it.")
    return data


def _add_payload(payload: Payload, sheets: EncodedSheets, contents: list[Content], origins: list[Origin]) -> None:
    image_of = sheets.images.__getitem__
    for entry in payload.entries:
        if isinstance(entry, list):
            contents.append(new_tuple(Sprite, (tuple(map(image_of, entry)) if sheets.images else (),)))
            origins.append(new_tuple(Origin, (entry[0].at, None, entry)))
        elif isinstance(entry, Blank | RecolourTable):
            contents.append(EMPTY_SPRITE if isinstance(entry, Blank) else recolouring(entry.indices, sheets.palette))
            origins.append(Origin(entry.at))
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
