"""Which changes to road types and tram types break saved games."""

from collections.abc import Sequence

from nfogen.loader.describe import label_text
from nfogen.loader.features.tracktypes.model import TrackType, find_type
from nfogen.loader.game import Game

SLOT_MOVED = "before OpenTTD 15, saved tiles keep their slot and so change type"
TYPE_REMOVED = "its tiles and vehicles in saved games become another type"


def renamed_types(old: Game, new: Game) -> dict[bytes, bytes]:
    """Each label that is gone, with the new label of its kind that has it as an alternative."""
    heirs = {label: find_type(new, label) for label in old.types if label not in new.types}
    return {
        label: heir.label
        for label, heir in heirs.items()
        if heir and heir.label not in old.types and heir.kind == old.types[label].kind
    }


def type_removed(new: Game, before: TrackType) -> str:
    """Why a removed type breaks them. OpenTTD 15 finds a saved label among the alternatives too."""
    heir = find_type(new, before.label)
    return SLOT_MOVED if heir and heir.kind == before.kind else TYPE_REMOVED


def type_changed(old: Game, new: Game, before: TrackType, after: TrackType, key: str) -> str:
    """Why a change to the property with this key breaks them."""
    if key == "powered":
        return power_lost(old, new, before, after, "its vehicles")
    lost = [label for label in before.lists["alternative"] if not find_type(new, label)] if key == "alternative" else []
    return f"saved vehicles that ask for {_names(lost)} lose their type" if lost else ""


def power_lost(old: Game, new: Game, before: TrackType, after: TrackType, who: str) -> str:
    """Why vehicles get stuck when their type changes from `before` to `after`. A removed type is a break of its own."""
    heirs = [find_type(new, label) for label in before.lists["powered"] if old.types[label].kind == before.kind]
    lost = {each.label for each in heirs if each and each.kind == after.kind} - after.lists["powered"].keys()
    lost |= _powered_elsewhere(before) - _powered_elsewhere(after) - after.lists["powered"].keys()
    return f"{who} in saved games can no longer drive on {_names(sorted(lost))}" if lost else ""


def _powered_elsewhere(owner: TrackType) -> set[bytes]:
    """The labels in its powered list that only another GRF could define."""
    return {each.label for each in owner.dropped if each.value.key == "powered" and each.reason == "undefined"}


def _names(labels: Sequence[bytes]) -> str:
    return ", ".join(map(label_text, labels))
