"""The numbers that `raw` records use, which the compiler must not give to anything else."""

from nfogen.grf.actions import Action
from nfogen.grf.actions.control import Label, Skip
from nfogen.grf.actions.graphics import Sounds, SpriteSets
from nfogen.grf.actions.properties import Properties
from nfogen.grf.actions.texts import Strings
from nfogen.grf.actions.uses import parameters_used


class Claims:
    """What the `raw` blocks of a set have taken.

    Group IDs are not here: they are free again after their last use, so `link` works them out.
    """

    def __init__(self) -> None:
        self.parameters: set[int] = set()
        self.strings: set[int] = set()
        self.labels: set[int] = set()
        self.skip_targets: set[int] = set()
        self.first_free_set: dict[int, int] = {}
        self.item_ids: dict[int, set[int]] = {}
        self.sounds_at: int | None = None

    def add(self, action: Action, at: int) -> None:
        self.parameters.update(parameters_used(action))
        match action:
            case Strings(generic=True):
                self.strings.update(range(action.first, action.first + len(action.texts)))
            case Label():
                self.labels.add(action.label)
            case Skip():
                self.skip_targets.add(action.target)
            case SpriteSets(feature=feature):
                self.first_free_set[feature] = max(self.first_free_set.get(feature, 0), action.first + action.sets)
            case Properties():
                self.item_ids.setdefault(action.feature, set()).update(range(action.first, action.first + action.ids))
            case Sounds():
                self.sounds_at = at
