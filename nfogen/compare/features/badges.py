"""Comparing badges."""

from collections.abc import Iterator

from nfogen.chains.variables import Situation
from nfogen.compare.chains.layers import LayerComparison
from nfogen.compare.chains.views import Question
from nfogen.compare.changes import Difference, arrow, differences
from nfogen.compare.texts import text_change
from nfogen.loader.describe import label_text
from nfogen.loader.features.badges import Badge
from nfogen.loader.game import DEFAULT_LAYER, Game
from nfogen.loader.strings import Text
from nfogen.spec.describe import describe
from nfogen.spec.features.badges import BADGES, FLAGS


def compare_badges(old: Game, new: Game, layers: LayerComparison) -> Iterator[Difference]:
    for label in {**old.badges, **new.badges}:
        before, after = old.badges.get(label), new.badges.get(label)
        subject = f"badge {label_text(label)}"
        if not (before and after):
            places = before.place if before else None, after.place if after else None
            yield Difference(subject, "", "added" if after else "removed", *places)
            continue
        flags = arrow(*(describe(FLAGS, each.flags) for each in (before, after)))
        name = text_change(_badge_name(old, before), _badge_name(new, after))
        yield from differences(subject, [("flags", flags), ("name", name)], before.place, after.place)
        for number in sorted(before.layers.keys() | after.layers.keys()):
            layer = BADGES.layer_at(number)
            chains = (each.layers.get(number, each.layers.get(DEFAULT_LAYER)) for each in (before, after))
            names = subject, layer.name if layer else "default"
            yield from layers.compare(
                names, Question(Situation(BADGES.number, old.scenario.version)), (next(chains), next(chains)), {}
            )


def _badge_name(game: Game, badge: Badge) -> Text:
    return game.item_text(badge.name[0], BADGES.number, badge.name[1]) if badge.name else {}
