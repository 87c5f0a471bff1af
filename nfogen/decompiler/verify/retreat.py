"""Which records to keep raw after a failed check: as few as will do, and more each time."""

from collections.abc import Iterator, Mapping, Sequence

from nfogen.decompiler.analysis.header import header_records
from nfogen.decompiler.analysis.records import GrfRecord
from nfogen.grf.actions.control import Assign, Label, Patch, Skip
from nfogen.spec.features import ITEM_FEATURES

_FEATURE_ACTIONS = range(5)
_GRAPHICS_ACTIONS = (b"\x01", b"\x02", b"\x03")
_SAME_ITEM = "the item still behaved differently with less of it raw"
_SAME_FEATURE = "the GRF still behaved differently with less of this feature raw"


def widened(records: Sequence[GrfRecord], suspects: Mapping[int, str], raw: Mapping[int, str]) -> dict[int, str]:
    """More entries to keep raw: the suspects' records, or else their items', or else their features'."""
    at_fault = {
        record.entry: (record, suspects[entry])
        for record in records
        for entry in range(record.entry, record.end)
        if entry in suspects
    }
    items = {item for record, _ in at_fault.values() for item in record.items}
    features = {_feature_of(record) for record, _ in at_fault.values()} - {None}
    for wanted in (
        {entry: why for entry, (_, why) in at_fault.items()},
        {record.entry: _SAME_ITEM for record in records if not items.isdisjoint(record.items)},
        {record.entry: _SAME_FEATURE for record in records if _feature_of(record) in features},
    ):
        if not wanted.keys() <= raw.keys():
            return {entry: why for entry, why in wanted.items() if entry not in raw}
    return {}


def whole_kinds(records: Sequence[GrfRecord]) -> Iterator[set[int]]:
    """Sets of entries to keep raw if no record is a suspect."""
    with_callbacks = {record.entry for record in records if _has_callbacks(_feature_of(record))}
    header = {record.entry for record in header_records(records)}
    graphics = {record.entry for record in records if record.data[:1] in _GRAPHICS_ACTIONS}
    control = {record.entry for record in records if isinstance(record.action, Assign | Label | Patch | Skip)}
    yield from filter(None, (control, graphics, with_callbacks))
    yield with_callbacks | control
    yield with_callbacks | control | graphics | header


def _has_callbacks(feature: int | None) -> bool:
    return feature is not None and feature in ITEM_FEATURES and bool(ITEM_FEATURES[feature].callbacks)


def _feature_of(record: GrfRecord) -> int | None:
    has_ids = record.data[:1] == b"\x04" and record.data[2:3] >= b"\x80"
    return record.data[1] if len(record.data) > 1 and record.data[0] in _FEATURE_ACTIONS and not has_ids else None
