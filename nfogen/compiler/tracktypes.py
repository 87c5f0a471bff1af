"""The compiler's model of road and tram types: the slots that their labels take in the game."""

from nfogen.diagnostics import Problems, SourceError
from nfogen.spec.originals import SLOTS
from nfogen.spec.rows import Feature
from nfogen.spec.targets import Target


class TypeSlots:
    """Counts the labels of a set's road and tram types, to report when the target has no room for them."""

    def __init__(self, target: Target, problems: Problems) -> None:
        self._target = target
        self._problems = problems
        self._labels = {feature: set(labels) for feature, labels in target.built_in.items()}

    def add_label(self, feature: Feature, label: bytes, at: int) -> None:
        """Take a slot for a label. The labels of other features take none."""
        own = self._labels.get(feature.number)
        if own is None or label in own or self._problems.in_dead_code:
            return
        own.add(label)
        if self._target.document:
            self._check_own_slots(feature, at)
        else:
            self._check_shared_slots(label, at)

    def _check_own_slots(self, feature: Feature, at: int) -> None:
        target = self._target
        if len(self._labels[feature.number]) == target.ids + 1:
            built_in = " and ".join(each.decode() for each in target.built_in[feature.number])
            message = f"{target.document} allows {target.ids} {feature.noun}s, {built_in} included"
            raise SourceError(message, at, "Remove a type, or use another `--target`.")

    def _check_shared_slots(self, label: bytes, at: int) -> None:
        if all(label in labels for labels in self._labels.values()):
            from nfogen.spec.describe import quoted

            hint = "Road and tram types share one set of labels. The game disables a GRF that runs both."
            self._problems.warn(f"{quoted(label)} labels both a road type and a tram type", at, hint)
        elif len(set[bytes]().union(*self._labels.values())) == SLOTS + 1:
            free = SLOTS - sum(map(len, self._target.built_in.values()))
            message = f"the set has more than {free} new labels, but the game has {SLOTS} slots for roads and trams"
            self._problems.warn(message, at, "Remove types, or let a setting choose among them.")
