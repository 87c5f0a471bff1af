"""The page of `nfogen diff --html`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from nfogen.api.inputs import InputGrf
from nfogen.loader.scenarios.inputs import Scenario
from nfogen.loader.stages import Loader
from nfogen.previewer.baseset.read import BaseSet
from nfogen.previewer.data import LoadedFacts, PageData
from nfogen.previewer.diff_page import diff_page_files
from nfogen.previewer.sprites.table import PreviewedGrf, SpriteTable
from nfogen.spec.targets import TARGETS
from nfogen.updates.changelog import SAVED_GAMES
from nfogen.updates.events import item_names
from nfogen.updates.verdict import keeps_out, saved_games

if TYPE_CHECKING:
    from nfogen.api.diff import Compared


def make_diff_page(compared: "Compared", base_set: BaseSet | None) -> dict[str, bytes]:
    scenario = Scenario(target=TARGETS[compared.target])

    def page_data(grf: InputGrf) -> PageData:
        sprites = SpriteTable([PreviewedGrf(grf.contents, grf.location_of, lambda _: {})])
        return PageData(LoadedFacts(Loader([grf.contents]), scenario), sprites, base_set)

    old, new = page_data(compared.old), page_data(compared.new)
    differences = [each._replace(breaks_saves="") if keeps_out(each) else each for each in compared.differences]
    names = item_names(compared.loaded(compared.old)) | item_names(compared.loaded(compared.new))
    return diff_page_files(old, new, differences, names, _verdict(compared))


def _verdict(compared: "Compared") -> Sequence[str]:
    sampled = [f"Sampled, not covered: {', '.join(compared.sampled)}."] if compared.sampled else []
    if not compared.differences:
        return ["No difference was found.", *sampled]
    return [SAVED_GAMES[saved_games(compared.differences, compared.sampled)], *sampled]
