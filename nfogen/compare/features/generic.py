"""Comparing items by their rows alone.

For a feature that is registered with `ByRows`, this is the whole judgement. For any other it only names what differs:
`unmodelled.py` still wants the records equal.
"""

from collections.abc import Iterator
from itertools import zip_longest

from nfogen.chains.nodes import Chain
from nfogen.chains.variables import Situation, item_situation
from nfogen.compare.chains.callbacks import compare_answers
from nfogen.compare.chains.layers import LayerComparison
from nfogen.compare.chains.listed_layouts import ProbedLayouts, probed_layouts, with_indices
from nfogen.compare.chains.views import Question
from nfogen.compare.changes import Difference, arrow, differences, members_change
from nfogen.compare.features.order import first_moved
from nfogen.compare.features.row_values import property_changes, shared_change
from nfogen.compare.texts import text_change
from nfogen.loader.describe import label_text
from nfogen.loader.features.byrows import RowItem
from nfogen.loader.game import DEFAULT_LAYER, Game
from nfogen.loader.strings import plain
from nfogen.spec.features import FEATURES, VEHICLE_FEATURES
from nfogen.spec.features.globalvars import CARGO_TABLE
from nfogen.spec.operations import PURCHASE_LAYER
from nfogen.spec.rows import Answer, Feature, Kind

_Slot = tuple[int | None, bytes | int]  # The vehicle that leads, if any, and a layer or a cargo's label.


def compare_row_items(old: Game, new: Game, layers: LayerComparison) -> Iterator[Difference]:
    old_items, new_items = old.grfs[0].row_items, new.grfs[0].row_items
    keys = sorted(old_items.keys() | new_items.keys())
    for key in keys:
        before, after = old_items.get(key), new_items.get(key)
        if before and after:
            yield from _item(layers, before, after)
        elif before:
            yield Difference(_subject(old, before), "", "removed", before.place, None)
        elif after:
            yield Difference(_subject(new, after), "", "added", None, after.place)
    yield from _disabled_originals(old, new)
    features = [FEATURES[number] for number in dict.fromkeys(number for number, _ in keys)]
    for feature in features:
        yield from _among_items(old, new, feature)
    if any(feature.callbacks for feature in features):
        yield from _cargo_tables(old, new)
    yield from _feature_callbacks(layers)


def _disabled_originals(old: Game, new: Game) -> Iterator[Difference]:
    before, after = old.grfs[0].disabled_originals, new.grfs[0].disabled_originals
    for key in sorted(before.keys() ^ after.keys()):
        feature, number = key
        change = "now disabled" if key in after else "no longer disabled"
        yield Difference(f"original {FEATURES[feature].noun} {number}", "", change, before.get(key), after.get(key))


def _subject(game: Game, item: RowItem) -> str:
    labels = (each.stored for each in item.values.values() if each.row.value.kind is Kind.LABEL)
    name = plain(game.item_text(0, item.feature, item.id), game.scenario.language)
    named = (each for each in item.values.values() if each.row.name == "name" and each.row.value.kind is Kind.STRING)
    name = name or next((plain(game.text(each) or {}, game.scenario.language) for each in named), "")
    name = name or next((label_text(label) for label in labels if isinstance(label, bytes)), "")
    return f"{FEATURES[item.feature].noun} {item.id}" + (f" ({name})" if name else "")


def _item(layers: LayerComparison, before: RowItem, after: RowItem) -> Iterator[Difference]:
    old, new = layers.games
    subject = _subject(old, before)
    names = old.item_text(0, before.feature, before.id), new.item_text(0, after.feature, after.id)
    yield from differences(subject, [("name", text_change(*names))], before.place, after.place)
    yield from property_changes(subject, old, new, before, after)
    yield from _chains(subject, layers, before, after)


def _among_items(old: Game, new: Game, feature: Feature) -> Iterator[Difference]:
    """What depends on the order in which the items got their properties."""
    subject = f"the {feature.noun} items"
    if feature.sort_property is not None:
        numbers = [{n for number, n in game.grfs[0].row_items if number == feature.number} for game in (old, new)]
        moved = first_moved(old, new, feature, numbers[0] | numbers[1]) if numbers[0] == numbers[1] else None
        if moved is not None:
            yield Difference(subject, "order in the purchase list", f"differs from vehicle {moved} on")
    was, now = ([key for key in game.grfs[0].menu_order if key[0] == feature.number] for game in (old, new))
    if [each for each in was if each in now] != [each for each in now if each in was]:
        yield Difference(subject, "order in the build menu", "differs")
    yield from differences(subject, [("order of definition", shared_change(old, new, feature))])


def _cargo_tables(old: Game, new: Game) -> Iterator[Difference]:
    """The game chooses a default cargo by the table's order, and callbacks answer with its indices."""
    before, after = old.grfs[0].table(CARGO_TABLE.name), new.grfs[0].table(CARGO_TABLE.name)
    if before != after:
        yield Difference("the GRF", CARGO_TABLE.name, members_change(before, after, label_text) or "its order differs")


def _feature_callbacks(layers: LayerComparison) -> Iterator[Difference]:
    """The chains of an Action 3 without IDs. They are asked with any callback."""
    old, new = layers.games
    before, after = old.grfs[0].feature_chains, new.grfs[0].feature_chains
    for number in sorted(before.keys() | after.keys()):
        question = Question(Situation(number, new.scenario.version), Answer.NUMBER)
        names = f"the {FEATURES[number].noun} items", "callback of the whole feature"
        for first, second in zip_longest(before.get(number, ()), after.get(number, ())):
            yield from layers.compare(names, question, (first, second), {})


def _chains(subject: str, layers: LayerComparison, before: RowItem, after: RowItem) -> Iterator[Difference]:
    old, new = layers.games
    feature, version = FEATURES[after.feature], new.scenario.version
    sides = _by_slot(old, feature, before), _by_slot(new, feature, after)
    flags = feature.flags_of(before.number) | feature.flags_of(after.number)
    purchase: list[_Slot] = [(None, PURCHASE_LAYER)] if feature.layer_at(PURCHASE_LAYER) else []
    listed = _listed_layouts(before), _listed_layouts(after)
    for slot in dict.fromkeys((*sides[0], *sides[1], *purchase)):
        _, layer = slot
        name, chains = _slot_name(feature, slot), (_chain_for(sides[0], slot), _chain_for(sides[1], slot))
        # Elsewhere, the mere presence of a chain can put an item in a menu, or hide the chain of another cargo.
        only_falls_back = feature.number in VEHICLE_FEATURES or layer == PURCHASE_LAYER
        if (slot in sides[0]) != (slot in sides[1]) and not only_falls_back:
            change = arrow(*("given" if slot in side else "not given" for side in sides))
            yield Difference(subject, f"graphics{name}", change, before.place, after.place)
        elif feature.callbacks and any(chains):
            situation = item_situation(feature, version, layer == PURCHASE_LAYER, after.number)
            yield from compare_answers(layers, (subject, name), situation, flags, chains)
            yield from _layout_registers(layers, (subject, name), situation, listed, chains)
        elif any(chains):
            row, situation = (
                feature.layer_at(layer) if isinstance(layer, int) else None,
                Situation(feature.number, version),
            )
            given = situation.without_tile() if row and not row.on_tile else {}
            question = Question(situation, sprites=row.sprites if row else 0)
            yield from layers.compare((subject, f"graphics{name}"), question, chains, given)


def _layout_registers(
    layers: LayerComparison,
    names: tuple[str, str],
    situation: Situation,
    listed: tuple[ProbedLayouts, ProbedLayouts],
    chains: tuple[Chain | None, Chain | None],
) -> Iterator[Difference]:
    """The differences in what two chains leave in the registers of their items' listed layouts."""
    old, new = listed
    subject, suffix = names
    for probe in new.drawings if old.shape == new.shape else ():
        before, after = (
            Chain(each.chain(probe, chain and chain.root), each.place)
            for each, chain in zip(listed, chains, strict=True)
        )
        aspect = f"computed values of sprite layout {probe.layout}{suffix}"
        for found in layers.compare((subject, aspect), Question(situation), (before, after), probe.given):
            yield found._replace(change=with_indices(found.change))


def _listed_layouts(item: RowItem) -> ProbedLayouts:
    values = (each.given for each in reversed(item.history) if each.given.row.value.kind is Kind.SPRITE_LAYOUTS)
    last = next(values, None)
    layouts, place = (last.stored, last.place) if last and isinstance(last.stored, tuple) else ((), item.place)
    return probed_layouts(item.feature, layouts, place)


def _by_slot(game: Game, feature: Feature, item: RowItem) -> dict[_Slot, Chain]:
    """The chains that the game takes."""
    cargoes = game.grfs[0].tables.get(CARGO_TABLE.name, ())
    own = [((None, layer), chain) for layer, chain in item.layers.items()]
    found: dict[_Slot, Chain] = {}
    for (leader, layer), chain in (*own, *item.overrides.items()):
        if feature.has_default if layer == DEFAULT_LAYER else feature.layer_at(layer):
            found[leader, layer] = chain
        elif feature.by_cargo and layer != DEFAULT_LAYER:
            label = cargoes[layer].stored if layer < len(cargoes) else None
            found[leader, label if isinstance(label, bytes) else layer] = chain
    return found


def _chain_for(side: dict[_Slot, Chain], slot: _Slot) -> Chain | None:
    leader, layer = slot
    order = (slot, (leader, DEFAULT_LAYER), (None, layer), (None, DEFAULT_LAYER))
    return next((side[each] for each in order if each in side), None)


def _slot_name(feature: Feature, slot: _Slot) -> str:
    leader, layer = slot
    behind = "" if leader is None else f" behind vehicle {leader}"
    if isinstance(layer, bytes):
        return f" for {label_text(layer)}{behind}"
    if row := feature.layer_at(layer):
        return f" of `{row.name}`{behind}"
    return behind if layer == DEFAULT_LAYER else f" for cargo {layer}{behind}"
