"""Turns differences into events: what happened to which item, in players' words."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from nfogen.compare.changes import Difference
from nfogen.loader.game import Game
from nfogen.updates.features.registry import VOCABULARIES
from nfogen.updates.items import PlayerItem, Vocabulary

CHANGED = "changed"
DETAILS = "details"
_GRF = "the GRF"
_NUMBERED = re.compile(r"(?s)([a-z ]+ \d+)(?: \((.*)\))?")
_ALL_ITEMS = re.compile(r"the .* items")
_SETTING = re.compile(r'(?s)setting "(.*)"')
_TRANSLATION = re.compile(r"(?:^|; )in (\w+), ")
_AMOUNT = re.compile(r"(?:date\((\d+), (\d+), (\d+)\)|(\d+(?:\.\d+)?)(?: (?P<unit>[a-z/]+))?)(?: \([\w /]+\))?")
_GAINED, _LOST = ("added", "now changed", "no longer disabled"), ("removed", "no longer changed", "now disabled")
_UNSEEN = ("version", "min_compatible_version", "format", "number", "preferred", "genders", "cases", "plural")
# By a difference's subject or, for the GRF, by the first word of its aspect.
_OF_THE_SET = {
    "desc": "description",
    "url": "website",
    "grfid": "GRF ID",
    "status": "games that the set works in",
    "messages": "messages",
    "deactivate": "sets that it turns off",
    "replaced": "sounds",
    "basecost": "prices",
    "the game's sprites": "graphics of the game itself",
    "the game's fonts": "fonts",
    "road vehicles": "order of the purchase list",
    "road stop classes": "order of the stop menu",
}
_OF_A_SETTING = {"name": "texts", "desc": "texts", "def_value": "default", "min_value": "range", "max_value": "range"}
THE_SET = PlayerItem("set")


class ChangelogSection(StrEnum):
    ADDED = "Added"
    REMOVED = "Removed"
    CHANGED = "Changed"


class ChangelogEvent(NamedTuple):
    """Such as: "running cost" was "lowered", with the values " from 80 to 60". `key` tells items of one name apart."""

    section: ChangelogSection
    key: str
    item: PlayerItem
    topic: str = ""
    verb: str = CHANGED
    values: str = ""


class _Known(NamedTuple):
    item: PlayerItem
    vocabulary: Vocabulary


def translated_languages(difference: Difference) -> list[str]:
    """The languages in which a text changed, unless it changed in the fallback language too."""
    if difference.aspect.startswith("messages in "):
        return [difference.aspect.removeprefix("messages in ")]
    if not _TRANSLATION.match(difference.change):
        return []
    return _TRANSLATION.findall(difference.change) + (["others"] if "more languages" in difference.change else [])


def find_events(differences: Sequence[Difference], old: Game, new: Game) -> Iterator[ChangelogEvent]:
    """`old` and `new` are the releases as loaded by default. They know the items' names and kinds."""
    by_key: dict[str, list[Difference]] = defaultdict(list)
    for each in differences:
        if each.judged and not translated_languages(each):
            numbered = _NUMBERED.fullmatch(each.subject)
            by_key[numbered[1] if numbered else each.subject].append(each)
    was, now = _known_items(old), _known_items(new)
    for key, own in by_key.items():
        if key in (_GRF, "types", *_OF_THE_SET) or _ALL_ITEMS.fullmatch(key):
            yield from (
                ChangelogEvent(ChangelogSection.CHANGED, _GRF, THE_SET, topic) for topic in _topics_of_the_set(own)
            )
        else:
            yield from _item_events(key, own, was.get(key), now.get(key))


def item_names(game: Game) -> dict[str, str]:
    """The names that players see, by subject."""
    return {key: known.item.name for key, known in _known_items(game).items() if known.item.name}


def _known_items(game: Game) -> dict[str, _Known]:
    return {key: _Known(item, vocabulary) for vocabulary in VOCABULARIES for key, item in vocabulary.items(game)}


def _first_word(aspect: str) -> str:
    return aspect.removeprefix("callback ").partition(" ")[0]


def _topics_of_the_set(differences: Sequence[Difference]) -> Iterator[str]:
    for each in differences:
        word = _first_word(each.aspect)
        if word == "name":  # Many sets have their version in their name.
            if len({re.sub(r"[\d.]+", "", text) for text in each.change.split(" -> ", 1)}) > 1:
                yield "name"
        elif word not in _UNSEEN and each.subject != "types":
            yield _OF_THE_SET.get(each.subject) or _OF_THE_SET.get(word, DETAILS)


def _item_events(
    key: str, own: Sequence[Difference], was: _Known | None, now: _Known | None
) -> Iterator[ChangelogEvent]:
    known = now or was
    item = known.item if known else _unknown_item(own[0].subject)
    whole = next((each for each in own if not each.aspect and each.change in (*_GAINED, *_LOST)), None)
    if whole and not (was and now):
        yield _arrival(key, item, whole.change in _GAINED)
    elif was and now and was.item.on_offer != now.item.on_offer:
        yield (
            ChangelogEvent(ChangelogSection.ADDED, key, item)
            if item.on_offer
            else ChangelogEvent(ChangelogSection.REMOVED, key, was.item)
        )
    else:
        by_topic: dict[str, list[ChangelogEvent]] = defaultdict(list)
        for each in own:
            event = _change(
                ChangelogEvent(ChangelogSection.CHANGED, key, item), each, known.vocabulary if known else None
            )
            by_topic[event.topic].append(event)
        for first, *others in by_topic.values():  # Such as a cost that is lowered, and now has a callback too.
            yield first if all(each == first for each in others) else first._replace(verb=CHANGED, values="")


def _unknown_item(subject: str) -> PlayerItem:
    """An item that no vocabulary has, or that only some games have."""
    if setting := _SETTING.fullmatch(subject):
        return PlayerItem("setting", setting[1])
    if numbered := _NUMBERED.fullmatch(subject):
        return PlayerItem(numbered[1].rpartition(" ")[0], numbered[2] or "")
    noun, _, name = subject.rpartition(" ")
    return PlayerItem(noun, name) if noun else PlayerItem(name)


def _arrival(key: str, item: PlayerItem, is_gained: bool) -> ChangelogEvent:
    if item.is_built_in and item.on_offer:
        return ChangelogEvent(ChangelogSection.CHANGED, key, item, DETAILS)
    # To define one of the game's own items as not on offer is to take it away.
    return ChangelogEvent(
        ChangelogSection.ADDED if is_gained != item.is_built_in else ChangelogSection.REMOVED, key, item
    )


def _change(event: ChangelogEvent, difference: Difference, vocabulary: Vocabulary | None) -> ChangelogEvent:
    word = _first_word(difference.aspect)
    if not word:
        return event._replace(topic="availability")
    if vocabulary is None:
        vocabulary = next((each for each in VOCABULARIES if word in (*each.topics, *each.amounts)), None)
    if event.item.noun == "setting" or vocabulary is None:
        return event._replace(topic=_OF_A_SETTING.get(word, DETAILS))
    if word not in vocabulary.amounts:
        return event._replace(topic=vocabulary.topics.get(word, DETAILS))
    event = event._replace(topic=vocabulary.amounts[word])
    # A callback, or a change that needs a setting, was seen in one game. It may go the other way in another.
    return event if difference.aspect != word or difference.when else _with_direction(event, difference.change)


def _with_direction(event: ChangelogEvent, change: str) -> ChangelogEvent:
    old, _, new = change.partition(" -> ")
    before, after = _AMOUNT.fullmatch(old), _AMOUNT.fullmatch(new)
    if not before or not after or before["unit"] != after["unit"]:  # A speed limit of 0 has no unit, and is none.
        return event
    was, now = ([float(each) for each in match.group(1, 2, 3, 4) if each] for match in (before, after))
    if before[1] and after[1]:
        years = f" from {before[1]} to {after[1]}" if before[1] != after[1] else ""
        return event._replace(verb="moved later" if now > was else "moved earlier", values=years)
    values = f" from {old.partition(' (')[0]} to {new.partition(' (')[0]}"
    return event if was == now else event._replace(verb="raised" if now > was else "lowered", values=values)
