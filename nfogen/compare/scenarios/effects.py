"""All that one GRF may do to the game, as formulas, sorted by what it does it to."""

from collections.abc import Collection, Hashable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from nfogen.chains.formulas import Op, Symbolic, all_of, any_of, apply, choose, equal, negated
from nfogen.chains.nodes import Conditional, Node
from nfogen.chains.search import Finder
from nfogen.compare.chains.listed_layouts import ProbedLayouts, probed_layouts, shape
from nfogen.compare.glyphs import widths
from nfogen.compare.meanings import Meanings
from nfogen.compare.pixels import Pixels
from nfogen.compare.texts import comparable
from nfogen.grf.actions import announced
from nfogen.grf.actions.control import Deactivate
from nfogen.grf.actions.graphics import Glyphs, Graphics, Replace, ReplaceNew, Sounds
from nfogen.grf.actions.properties import Properties
from nfogen.grf.actions.texts import Message, Strings
from nfogen.grf.actions.townnames import TownNames
from nfogen.grf.content import EMPTY_SPRITE
from nfogen.grf.places import Place
from nfogen.grf.text import decode_text
from nfogen.loader.features.registry import is_by_rows
from nfogen.loader.game import DEFAULT_LAYER, GivenValue, Grf, Stage
from nfogen.loader.items import glyphs_of
from nfogen.loader.jgrpp import is_unread
from nfogen.loader.program import Program
from nfogen.loader.stages import is_unmodelled
from nfogen.loader.strings import item_properties, message_languages, string_table
from nfogen.loader.symbolic.guards import NEVER, Guards, TooTangled
from nfogen.loader.symbolic.patches import formulas_in
from nfogen.loader.symbolic.run import Event, Trace
from nfogen.spec.dates import DAYS_TO_1920
from nfogen.spec.features import FEATURES, VEHICLE_FEATURES, FeatureId
from nfogen.spec.rows import Feature, Kind, Property, Wire
from nfogen.spec.variables import CARGO, TABLES

TABLE_ROWS = {table.row: kind for kind, table in TABLES.items()}


class EffectTarget(NamedTuple):
    """What an effect changes: one part of an item, given as its feature and ID, or else of the GRF."""

    item: tuple[int, int] | None
    part: Hashable


class Act(NamedTuple):
    """Something that is done under a condition."""

    when: Symbolic
    what: Hashable
    values: tuple[Symbolic, ...] = ()


UNSET = Act(0, None, (0,))


class ListedLayouts(NamedTuple):
    """The sprite layouts that a property gives an item, and when."""

    when: Symbolic
    layouts: ProbedLayouts


class ChainSlot(NamedTuple):
    """Where an Action 3 puts a chain. A cargo's `layer` is its label. `leaders` are those of a livery override."""

    layer: int | bytes
    leaders: tuple[int, ...] = ()


def properties_of(event: Event, program: Program) -> Iterator[tuple[Property, int, Any]]:
    """The row, the ID and the value of each thing that an event's Action 0 sets."""
    action = event.action
    for number, values, _ in action.properties if isinstance(action, Properties) else ():
        row = program.row(action.feature, number)
        yield from ((row, item, value) for item, value in enumerate(values, action.first))


def varying_tables(trace: Trace, program: Program) -> set[str]:
    """The translation tables that are not the same in every scenario."""
    return {
        TABLE_ROWS[row]
        for event in trace.events
        for row, _, value in properties_of(event, program)
        if row in TABLE_ROWS and (event.when != 1 or not isinstance(value, bytes))
    }


def constant_parts(trace: Trace, program: Program, varying: Collection[str], finder: Finder, guards: Guards) -> Grf:
    """A GRF with only the strings, sounds and tables, which give numbers their meaning. Raises `TooTangled`."""
    grf = Grf(0, program.header, [], {}, program.strings)
    events = [event for event in trace.events if event.stage is Stage.ACTIVATION]
    users = dict.fromkeys(
        event.when
        for event in events
        if isinstance(event.action, Properties | Graphics) and event.action.feature != FeatureId.GLOBALVARS
    )
    are_used = all_of((any_of(users), negated(trace.stopped)))

    def may_be_missed(event: Event) -> bool:
        if event.when == 1 or all(guards.unless(guards.of(user), guards.of(event.when)) == NEVER for user in users):
            return False
        return finder.find(all_of((are_used, negated(event.when)))) is not None

    for event in events:
        action, place = event.action, Place(0, event.entry)
        if _named_items(event):
            continue
        is_sound = isinstance(action, Sounds) or event.data[:2] == bytes((0x00, FeatureId.SOUNDEFFECTS))
        gives_meaning = is_sound or (isinstance(action, Strings) and action.generic)
        if gives_meaning and may_be_missed(event):
            raise TooTangled("strings or sounds that depend on a condition")
        if isinstance(action, Strings) and action.generic:
            grf.string_actions.append((place, action))
        elif isinstance(action, Sounds):
            grf.sounds += program.contents[event.entry + 1 : event.entry + 1 + action.sounds]
        for row, item, value in properties_of(event, program):
            given = GivenValue(row.key, value, place, row, action.feature, item)
            if is_sound:
                grf.globals[action.feature, row.number, item] = given
            elif row in TABLE_ROWS and TABLE_ROWS[row] not in varying:
                grf.tables[row.name] = [*grf.tables.get(row.name, [])[:item], given]
    return grf


class Effects:
    """One side's effects. If two sides' are equal in a scenario, so are the games that they leave.

    The reverse need not hold: a default may be spelled out, for example.
    """

    def __init__(self, trace: Trace, program: Program, meanings: Meanings, pixels: Pixels) -> None:
        self._program, self._meanings, self._pixels = program, meanings, pixels
        self.last: dict[EffectTarget, Act] = {}  # Where the last one counts. `when` says whether there is any.
        self.ordered: dict[EffectTarget, list[Act]] = {}  # Where each counts, in its order.
        self.selections: set[EffectTarget] = set()  # Those of `last` that pick among few things, and are no quantity.
        self.chains: dict[EffectTarget, Node] = {}  # Their parts are `ChainSlot`s.
        self.entries: dict[tuple[int, int] | None, set[int]] = {}  # The records of each item.
        self.layouts: dict[tuple[int, int], list[ListedLayouts]] = {}  # All that an item may end up with.
        self._owners = _owners(trace, program)
        self._leaders: dict[int, Event] = {}  # By feature: the last Action 3 that is no livery override.
        for _, events in groupby(trace.events, _named_items):
            self._add(list(events))

    def _add(self, events: list[Event]) -> None:
        if _named_items(events[0]):
            self._names(events)
            return
        for event in events:
            action = event.action
            if event.stage is Stage.ACTIVATION and is_unread(self._program.header.extensions, event.data, action):
                self._unmodelled(event)
            if isinstance(action, Message):
                self._message(event, action)
            elif isinstance(action, TownNames):
                self._append(EffectTarget(None, "town names"), event, event.data)
            elif isinstance(action, Deactivate):
                for grf_id in action.grf_ids:
                    self._set(EffectTarget(None, ("deactivate", grf_id)), event, 1)
            elif event.stage is Stage.ACTIVATION and is_unmodelled(event.data, action):
                self._unmodelled(event)
                if isinstance(action, Properties) and is_by_rows(action.feature):  # Its start still acts.
                    self._properties(event, action)
            elif isinstance(action, Properties):
                self._properties(event, action)
            elif event.stage is Stage.ACTIVATION and isinstance(action, Graphics):
                self._graphics(event, action)
            elif event.stage is Stage.ACTIVATION and isinstance(action, Replace | ReplaceNew):
                self._replace(event, action)
            elif event.stage is Stage.ACTIVATION and isinstance(action, Glyphs):
                self._glyphs(event, action)

    def _set(self, target: EffectTarget, event: Event, value: Symbolic) -> None:
        self.entries.setdefault(target.item, set()).add(event.entry)
        when, _, (earlier,) = self.last.get(target, UNSET)
        self.last[target] = Act(any_of((when, event.when)), None, (choose(event.when, value, earlier),))

    def _append(self, target: EffectTarget, event: Event, what: Hashable, *values: Symbolic) -> None:
        self.entries.setdefault(target.item, set()).add(event.entry)
        self.ordered.setdefault(target, []).append(Act(event.when, what, values))

    def _message(self, event: Event, action: Message) -> None:
        data, _, _ = action.details.partition(b"\0")
        what = action.severity, action.message, decode_text(action.text or b""), decode_text(data), len(event.values)
        for language in message_languages(action.language, self._program.header.format_version):
            self._append(EffectTarget(None, ("message", event.stage, language)), event, what, *event.values)

    def _names(self, events: list[Event]) -> None:
        """The names that neighbouring records give to the same items, in one language each."""
        actions = ((Place(0, event.entry), event.action) for event in events)
        table = string_table(actions, self._program.header.format_version)
        for row, feature, number, string_id in item_properties(events[0].action):
            given = table.by_id[string_id].text if string_id in table.by_id else {}
            text = self._meanings.grf.strings.expand(given, self._meanings.version)
            event = self._once_it_exists(events[0], FEATURES[feature], number)
            target = (
                EffectTarget(None, ("shared", feature)) if row.is_shared else EffectTarget((feature, number), row.name)
            )
            self._append(target, event, (row.number, number, tuple(sorted(text.items()))))
        for item, string in table.names.items():
            text = self._meanings.grf.strings.expand(string.text, self._meanings.version)
            is_whole = len(self.ordered.get(EffectTarget(item, "name"), ())) == 0  # Else it adds to earlier languages.
            self._append(
                EffectTarget(item, "name"), events[0], comparable(text) if is_whole else tuple(sorted(text.items()))
            )

    def _unmodelled(self, event: Event) -> None:
        payload = self._program.contents[event.entry + 1 : event.entry + 1 + announced(event.action)]
        what = event.data, *(self._pixels.digest(each, self._meanings.side) for each in payload)
        self._append(EffectTarget(None, "unmodelled"), event, what, *formulas_in(event.action))

    def _replace(self, event: Event, action: Replace | ReplaceNew) -> None:
        kind = action.kind if isinstance(action, ReplaceNew) else None
        blocks = action.blocks if isinstance(action, Replace) else ((action.sprites, action.offset or 0),)
        numbers = (number for count, first in blocks for number in range(first, first + count))
        for number, sprite in zip(
            numbers, self._program.contents[event.entry + 1 : event.entry + 1 + announced(action)], strict=False
        ):
            if sprite != EMPTY_SPRITE:
                token = self._meanings.of_sprite(sprite)
                self._set(EffectTarget(None, ("replace", kind, number)), event, token)

    def _glyphs(self, event: Event, action: Glyphs) -> None:
        for key, glyph in glyphs_of(self._program, event.entry, action):
            token = self._meanings.tokens[self._pixels.digest(glyph.sprite, self._meanings.side), widths(glyph.sprite)]
            self._set(EffectTarget(None, ("glyph", key)), event, token)

    def _once_it_exists(self, event: Event, feature: Feature, number: int) -> Event:
        """An event, narrowed to where the item has been given the property that must come first."""
        firsts = (
            EffectTarget((feature.number, number), (event.stage, row.number))
            for row in feature.properties
            if row.comes_first
        )
        return event._replace(when=all_of((event.when, *(self.last.get(each, UNSET).when for each in firsts))))

    def _properties(self, original: Event, action: Properties) -> None:
        event = original
        if action.unread:
            self._append(EffectTarget(None, "unread"), event, action.unread)
        for row, number, stored in properties_of(event, self._program):
            feature, kind = FEATURES[action.feature], row.value.kind
            is_read = feature.is_reserved(row) if event.stage is Stage.RESERVATION else not feature.only_reserves
            if not is_read or self._is_constant_part(row):
                continue
            item = self._owners.get((feature.number, number), (feature.number, number)) if feature.ids else None
            value = self._value(row, stored)
            if feature.disables(row, stored):
                self._set(EffectTarget(None, ("disabled", feature.number, number)), original, 1)
                continue
            event = original if row.comes_first else self._once_it_exists(original, feature, number)
            if feature.refuses_early_properties:
                self._set(
                    EffectTarget(None, "early"), event._replace(when=all_of((original.when, negated(event.when)))), 1
                )
            self._note_order(event, feature, row, number, stored, value)
            if row.is_shared or row.comes_first:
                self._append(EffectTarget(None, ("shared", feature.number)), event, (row.number, number), value)
            if not feature.ids:
                in_order = row in TABLE_ROWS or row.wire in (Wire.LABEL_PAIR, Wire.SNOW_TABLE)
                target = EffectTarget(None, (event.stage, feature.number, row.number, None if in_order else number))
                if in_order:
                    self._append(target, event, number, *(stored if row.wire is Wire.SNOW_TABLE else (value,)))
                else:
                    self._set(target, event, value)
            elif (kind is Kind.LABEL and event.stage is Stage.RESERVATION) or row.number == feature.sort_property:
                self._append(EffectTarget(None, ("order", event.stage)), event, (feature.number, number), value)
                self._set(EffectTarget(item, (event.stage, row.number)), event, value)
            elif is_by_rows(feature.number):
                self._by_rows(EffectTarget(item, (event.stage, row.number)), event, feature, row, value)
            elif (feature.number, number) in self._owners or row.mapped_as:  # JGRPP may ignore the last value.
                self._append(EffectTarget(item, (event.stage, row.number)), event, number, value)
            elif kind is Kind.LABELS:
                for label in stored:
                    self._set(EffectTarget(item, (event.stage, row.number, label)), event, 1)
            else:
                is_date = kind in (Kind.DATE, Kind.SHORT_DATE)
                target = EffectTarget(item, (event.stage, Kind.DATE if is_date else row.number))
                self._set(target, event, value)
                if row.value.table or kind in (Kind.FLAGS, Kind.SHORTENING, Kind.LABEL):
                    self.selections.add(target)

    def _by_rows(self, target: EffectTarget, event: Event, feature: Feature, row: Property, value: Symbolic) -> None:
        """A property of the shared model. Where one field has several values or properties, their order counts."""
        self._set(target, event, value)
        for number in row.replaces:
            self._append(EffectTarget(target.item, (event.stage, "field", number)), event, "cleared")
        if any(row.field in each.replaces for each in feature.properties):
            self._append(EffectTarget(target.item, (event.stage, "field", row.field)), event, row.number, value)
        self._note_cargo_table(target.item, event)
        if row.clears is not None:
            is_zero = event._replace(when=all_of((event.when, equal(value, 0))))
            self._set(EffectTarget(target.item, (event.stage, row.clears)), is_zero, 0)
        if row.keeps_earlier or row.mapped_as or any(each.overwrites == row.field for each in feature.properties):
            self._append(EffectTarget(target.item, (event.stage, "field", row.field)), event, row.number, value)

    def _note_order(
        self, event: Event, feature: Feature, row: Property, number: int, stored: Any, value: Symbolic
    ) -> None:
        """Keep what a value takes from other items, as they are at that moment."""
        kind, item = row.value.kind, (feature.number, number)
        if any(each.value.kind is Kind.COPY and each.field == row.field for each in feature.properties):
            self._append(EffectTarget(None, ("copied", feature.number, row.field)), event, (row.number, number), value)
        if kind is Kind.TILE_LAYOUTS:
            self._append(EffectTarget(None, ("shared", row.value.tiles)), event, item)
        elif kind is Kind.SPRITE_LAYOUTS:
            self.layouts.setdefault(item, []).append(
                ListedLayouts(event.when, probed_layouts(feature.number, stored, Place(0, event.entry)))
            )
        elif kind is Kind.COPY and feature.property_at(row.field).value.kind is Kind.SPRITE_LAYOUTS:  # type: ignore[union-attr]
            copied = [
                each._replace(when=all_of((event.when, each.when)))
                for each in self.layouts.get((feature.number, stored), ())
            ]
            self.layouts.setdefault(item, []).extend(copied)

    def _note_cargo_table(self, item: tuple[int, int] | None, event: Event) -> None:
        table = self._meanings.numberings.get(CARGO)
        self._set(EffectTarget(item, CARGO), event, self._meanings.side if table else 0)

    def _is_constant_part(self, row: Property) -> bool:
        return row in TABLE_ROWS and row.name in self._meanings.grf.tables

    def _value(self, row: Property, stored: Any) -> Symbolic:
        """A stored value in the tokens that both sides share."""
        meaning, meanings = row.value, self._meanings
        if isinstance(stored, bytes):
            return int.from_bytes(stored, "little") if row.wire is Wire.LABEL else meanings.tokens[stored]
        if meaning.kind is Kind.SPRITE_LAYOUTS:
            return meanings.tokens[shape(stored)]
        if isinstance(stored, tuple):
            members = tuple(meanings.of_index(meaning.table, each) for each in stored) if meaning.table else stored
            members = tuple(map(meanings.of_sound, stored)) if meaning.kind is Kind.SOUNDS else members
            return meanings.tokens[frozenset(members) if meaning.kind is Kind.INDICES else members]
        if meaning.table:
            return meanings.of_index(meaning.table, stored)
        if meaning.kind in (Kind.ZERO, Kind.CARGO_BITS):  # The old refit mask has a bit for each cargo too.
            return meanings.of_cargo_bits(stored)
        if meaning.kind is Kind.SHORT_DATE:
            return apply(Op.ADD, stored, DAYS_TO_1920)
        translate = {Kind.STRING: meanings.of_string, Kind.SOUND: meanings.of_sound}.get(meaning.kind)
        value: Symbolic = translate(stored) if translate else stored
        return value

    def _graphics(self, original: Event, action: Graphics) -> None:
        feature, cargoes = FEATURES[action.feature], self._meanings.grf.table(TABLES[CARGO].row.name)
        if not action.ids and not action.livery_override:
            raise TooTangled("a callback of a whole feature")
        is_livery = action.livery_override and feature.number in VEHICLE_FEATURES
        leaders = self._leaders_of(original) if is_livery else ()
        for number in action.ids:
            item = self._owners.get((feature.number, number), (feature.number, number))
            event = self._once_it_exists(original, feature, number)
            self._set(EffectTarget(item, "graphics"), event, 1)
            if is_by_rows(feature.number):
                self._note_cargo_table(item, event)
            for layer, node in event.chains.items():
                if layer == DEFAULT_LAYER and not feature.has_default:
                    continue
                is_cargo = feature.by_cargo and 0 <= layer < len(cargoes) and not feature.layer_at(layer)
                slot = ChainSlot(cargoes[layer] if is_cargo else layer, leaders)
                if node is not None:
                    first_counts = is_livery or (feature.keeps_first_default and layer == DEFAULT_LAYER)
                    self._set_chain(EffectTarget(item, slot), event, node, first_counts)
        if not is_livery:
            self._leaders[feature.number] = original

    def _leaders_of(self, override: Event) -> tuple[int, ...]:
        """The vehicles behind which a livery override applies."""
        last = self._leaders.get(override.action.feature)
        if last and last.when not in (1, override.when):
            raise TooTangled("a livery override whose leading vehicle depends on a condition")
        return last.action.ids if last else ()

    def _set_chain(self, target: EffectTarget, event: Event, node: Node, first_counts: bool) -> None:
        has_chain = target._replace(part=("has", target.part))
        if first_counts:
            event = event._replace(when=all_of((event.when, negated(self.last.get(has_chain, UNSET).when))))
            self._append(EffectTarget(None, "first chains"), event, target)
        self._set(has_chain, event, 1)
        earlier = self.chains.get(target)
        self.chains[target] = node if event.when == 1 else Conditional(Place(0, event.entry), event.when, node, earlier)


def _named_items(event: Event) -> object:
    """For an Action 4 that names items, what its neighbours for other languages share with it."""
    action = event.action
    if not isinstance(action, Strings) or is_unmodelled(event.data, action):
        return None
    if action.generic and not any(item_properties(action)):
        return None
    return action.feature, action.first, len(action.texts), event.when


def _owners(trace: Trace, program: Program) -> dict[tuple[int, int], tuple[int, int]]:
    """For each item that shares a label with another, the first of them all. The game makes one item of those."""
    groups: list[set[object]] = []
    for event in (event for event in trace.events if event.stage is Stage.RESERVATION):
        for row, number, label in properties_of(event, program):
            if row.value.kind is Kind.LABEL and FEATURES[event.action.feature].ids:
                scope = event.action.feature if is_by_rows(event.action.feature) else None  # Roads and trams share one.
                joined = {frozenset((label, scope)), (event.action.feature, number)}
                groups = [each for each in groups if each.isdisjoint(joined)] + [
                    joined.union(*(each for each in groups if each & joined))
                ]
    items = ([each for each in group if isinstance(each, tuple)] for group in groups)
    return {each: min(alike) for alike in items if len(alike) > 1 for each in alike}
