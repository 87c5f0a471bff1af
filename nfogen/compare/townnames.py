"""Comparing town names by what each seed gives. Saved games keep a style's place in the list, and each town's seed."""

from collections.abc import Hashable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from nfogen.compare.changes import Difference
from nfogen.compare.meanings import SharedTokens
from nfogen.compare.texts import text_change
from nfogen.grf.actions.townnames import NamePart
from nfogen.grf.places import Place
from nfogen.grf.text import decode_text
from nfogen.loader.game import Grf
from nfogen.loader.strings import Text, plain

_RENAMES = "towns in saved games get other names"


class _Style(NamedTuple):
    name: Text
    names: int  # A token that is equal for styles that make the same names.
    place: Place


def compare_town_names(old: Grf, new: Grf) -> Iterator[Difference]:
    tokens = SharedTokens()
    for before, after in zip_longest(_styles(old, tokens), _styles(new, tokens)):
        subject = f'town names "{plain((before or after).name)}"'
        if not (before and after):
            places = before and before.place, after and after.place
            yield Difference(subject, "", "added" if after else "removed", *places, _RENAMES if before else "")
            continue
        if change := text_change(before.name, after.name):
            yield Difference(subject, "styles", change, before.place, after.place)
        if before.names != after.names:
            yield Difference(subject, "names", "differ", before.place, after.place, _RENAMES)


def _styles(grf: Grf, tokens: SharedTokens) -> list[_Style]:
    parts: dict[int, list[NamePart]] = {}
    for _, action in grf.town_names:
        parts.setdefault(action.id, []).extend(action.parts)  # A second record with an ID adds to the first.
    known: dict[int | None, int] = {}

    def token(number: int | None) -> int:
        if number not in known:
            known[number] = tokens["endless", number]  # For one that refers to itself.
            known[number] = tokens[tuple(map(comparable, parts.get(number or 0, ())))]
        return known[number]

    def comparable(part: NamePart) -> Hashable:
        pieces = [
            (each.weight, token(each.reference) if each.text is None else decode_text(each.text))
            for each in part.pieces
        ]
        return (part.first_bit, part.bits, *pieces) if len(pieces) != 1 else tuple(content for _, content in pieces)

    return [
        _Style({language & 0x7F: decode_text(text) for language, text in action.styles}, token(action.id), place)
        for place, action in grf.town_names
        if action.styles
    ]
