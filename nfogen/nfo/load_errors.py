"""What keeps the game from loading a file whose framing is whole. `lint` looks deeper."""

from collections.abc import Iterator

from nfogen.grf.actions import Action
from nfogen.grf.actions.control import Skip
from nfogen.grf.actions.properties import Properties
from nfogen.grf.actions.texts import FORMAT_VERSION, Identity
from nfogen.grf.fields import FormatError
from nfogen.nfo.index import GrfIndex, has_count
from nfogen.spec.operations import Condition

NO_COUNT = "the first sprite is not the count of the others, so the game will not load this file as a NewGRF"
MAX_RECORD_SIZE = 1 << 20
_FORMAT_VERSIONS = range(2, FORMAT_VERSION + 1)
_DISABLES = "the game disables a GRF for that"


def load_errors(grf: GrfIndex) -> Iterator[tuple[int, str]]:
    """What the game would refuse, each with the index of its entry."""
    if not has_count(grf.records):
        yield 0, NO_COUNT
        return
    if not any(isinstance(action, Identity) for action in grf.actions.values()):
        yield 0, "the file has no Action 8, so the game will not list it as a NewGRF"
    skipped_until = 0
    for index, data in enumerate(grf.records):
        if isinstance(action := grf.actions.get(index), Skip):
            skipped_until = max(skipped_until, _skipped_until(action, index, grf))
        if data is None and index not in grf.announced_by:
            yield index, f"no action announces this sprite; {_DISABLES}"
        elif index in grf.actions and (fault := _fault(grf.actions[index], data or b"", grf, index < skipped_until)):
            yield index, f"{fault}; {_DISABLES}"
    if grf.missing:
        yield max(grf.actions), f"the action announces {grf.missing} more sprites than the file has"


def _skipped_until(action: Skip, index: int, grf: GrfIndex) -> int:
    """The entry before which a skip may pass over records, or 0 if OpenTTD is sure to run them."""
    is_answer = grf.extensions.test_at(action.variable, action.value) is not None
    if is_answer and action.condition in (Condition.BIT_SET, Condition.EQUAL):
        return 0  # Only JGRPP skips.
    label = grf.label_from(action.target, index)
    return label if label is not None else index + action.target + 1 if action.target else len(grf.records)


def _fault(action: Action | FormatError, data: bytes, grf: GrfIndex, may_be_skipped: bool) -> str:
    if len(data) > MAX_RECORD_SIZE:
        return "the record is over 1 MiB"
    if isinstance(action, FormatError):
        return str(action)
    if isinstance(action, Identity) and action.version not in _FORMAT_VERSIONS:
        return f"there is no GRF version {action.version}"
    if isinstance(action, Properties) and (feature := grf.feature(action.feature)):
        rows = [feature.property_at(each.number) for each in action.properties]
        if not may_be_skipped and (mapped := [row.number for row in rows if row and row.mapped_as]):
            return f"only JGRPP has property {mapped[0]:02X} of {feature.a_noun}, and nothing skips it in OpenTTD"
        if may_be_skipped and action.feature in grf.extensions.unread_features:
            return ""
        unknown = [*(row.number for row in rows if row and not row.in_game), *action.unread[:1]]
        return f"a {feature.noun} has no property {unknown[0]:02X}" if unknown else ""
    return ""
