"""The things that a changelog speaks of."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from nfogen.loader.game import Game


class PlayerItem(NamedTuple):
    """Something of a set as players know it, such as the "tram" named "Lightline"."""

    noun: str
    name: str = ""
    on_offer: bool = True  # Players can build or buy it.
    is_built_in: bool = False  # It is the game's own, which the set only changes.


class Vocabulary(NamedTuple):
    """A feature in players' words.

    `items` gives each item with its subject in `diff`, less the name in brackets. `topics` has the words for
    properties, layers and callbacks. For those in `amounts`, more is more, so they are "raised" or "lowered".
    """

    items: Callable[[Game], Iterator[tuple[str, PlayerItem]]]
    topics: Mapping[str, str]
    amounts: Mapping[str, str]


def by_words(words: Mapping[str, str]) -> dict[str, str]:
    """Turns `{"looks": "underlay gui"}` into `{"underlay": "looks", "gui": "looks"}`."""
    return {name: topic for topic, names in words.items() for name in names.split()}
