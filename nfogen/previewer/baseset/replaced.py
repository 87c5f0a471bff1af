"""What the GRFs change about the game's own sprites."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from nfogen.grf.places import Place
from nfogen.loader.game import Game
from nfogen.loader.scenarios.dependence import Dependence
from nfogen.previewer.baseset.defaults import DEFAULTS, Slot, depot_has_track, replaced_slots, replacements
from nfogen.previewer.dependencies import record_inputs
from nfogen.previewer.samples import Fact, Json, Samples
from nfogen.spec.variables import LOAD_BITS


class ReplacementCollector:
    """Gathers the sprites that GRFs replace, and the two choices that they make about how tiles are drawn."""

    def __init__(self, dependence: Dependence) -> None:
        self.depot_has_track, self.paved_desert = Fact(always=True), Fact(always=True)
        self._dependence = dependence
        self._replaced: dict[Slot, Fact] = defaultdict(lambda: Fact(always=True))

    def note(self, game: Game, load: int) -> None:
        slots: dict[Slot, tuple[Place, int]] = {}
        has_track = None
        for block in replacements(game):
            inputs = record_inputs(self._dependence, [block.place])
            slots |= {slot: (Place(block.place.grf, entry), inputs) for slot, entry in replaced_slots(block)}
            if (answer := depot_has_track(block)) is not None:
                has_track = answer, inputs
        for slot, (place, inputs) in slots.items():
            self._replaced[slot].note(place, inputs, load)
        if has_track:
            self.depot_has_track.note(*has_track, load)
        variable, bit = LOAD_BITS["desert_paved_roads"]
        if paving := [grf.index for grf in game.grfs if grf.variables.get(variable, 0) >> bit & 1]:
            self.paved_desert.note(True, self._dependence.joint.get((paving[0], "variable", variable), 0), load)

    def facts(self) -> Iterable[Fact]:
        return (*self._replaced.values(), self.depot_has_track, self.paved_desert)

    def json(self, samples: Samples, sprite_at: Callable[[Place], int]) -> Json:
        """The replaced sprites, by their name in `DEFAULTS` and their index there."""
        replaced = self._replaced
        return {
            name: {n: samples.table(replaced[slot], sprite_at) for n, slot in enumerate(slots) if slot in replaced}
            for name, slots in DEFAULTS.items()
        }
