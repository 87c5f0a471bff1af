"""Actions 0 to 5, A, 11 and 12 for one GRF in one load: what it defines."""

from collections.abc import Iterator
from functools import cache

from nfogen.chains.binding import refers_to_sets
from nfogen.chains.nodes import Chain, Node
from nfogen.grf.actions import Action, announced
from nfogen.grf.actions.graphics import Glyphs, Graphics, Replace, ReplaceNew, Sounds, SpriteSets
from nfogen.grf.actions.properties import Properties
from nfogen.grf.actions.texts import Strings
from nfogen.grf.actions.townnames import TownNames
from nfogen.grf.places import Place
from nfogen.loader.batches import GroupBatch, has_refused_flags
from nfogen.loader.features.byrows import ByRows
from nfogen.loader.features.model import Model
from nfogen.loader.game import Cause, Disabled, Game, GivenValue, Glyph, Grf, PropertyRecord, Replacement, Stage
from nfogen.loader.program import Program
from nfogen.loader.strings import item_properties
from nfogen.spec.features import FEATURES, ITEM_FEATURES, FeatureId, feature_at
from nfogen.spec.sprites import FONT_NAMES
from nfogen.spec.versions import V15, Version

_FEATURE_COUNT = len(FeatureId)
_HEAD_SIZES = {0x00: 4, 0x02: 1, 0x03: 2, 0x04: 1}  # By action: the bytes read before an unknown feature is noticed.


@cache
def _lacking_properties(feature: int, version: Version, has_drafts: bool) -> set[int]:
    rows = FEATURES[feature].properties
    return {row.number for row in rows if row.since > version or not (row.in_game or has_drafts)}


@cache
def _is_too_new(feature: int, version: Version) -> bool:
    """Whether a release reads past a feature's records, because it does not know the feature."""
    rows = feature_at(feature)
    return rows.since > version if rows else feature >= _FEATURE_COUNT


def glyphs_of(program: Program, entry: int, action: Glyphs) -> Iterator[tuple[tuple[int, int], Glyph]]:
    """Each font and character of an Action 12, with its glyph. The game ignores a font that it lacks."""
    first = entry + 1
    for font, count, character in action.blocks:
        for index, sprite in enumerate(program.contents[first : first + count] if font in FONT_NAMES else ()):
            yield (font, character + index), Glyph(sprite, Place(program.index, first + index))
        first += count


class Items:
    """Hands each record to its feature's model, and keeps the sprite sets and groups that later records refer to."""

    def __init__(self, game: Game, grf: Grf, program: Program) -> None:
        self.game, self.grf, self.program = game, grf, program
        self._version, self._target = game.scenario.version, game.scenario.target
        self._layout_flags = 0xFF if self._version >= V15 else 0xFFFF  # 15 drops the high byte.
        self._dialect = grf.header.format_version, self._version >= V15
        self._sets: dict[int, dict[int, Node]] = {}
        self._groups: dict[int, Node] = {}
        self._unmodelled = ByRows(game)

    def is_skipped(self, data: bytes) -> bool:
        """Whether the game stops reading a record at its feature, so that the rest may be anything."""
        return len(data) > _HEAD_SIZES.get(data[0], len(data)) and _is_too_new(data[1], self._version)

    def properties(self, entry: int, data: bytes, action: Properties, stage: Stage) -> None:
        feature = feature_at(action.feature)
        if feature is None or feature.since > self._version or (stage is Stage.RESERVATION and not feature.reserves):
            return
        if stage is Stage.ACTIVATION and feature.only_reserves:
            return
        record, model = self.program.properties(entry, data, action), self._model(action.feature)
        model.check_ids(action, record.values)
        lacking = _lacking_properties(action.feature, self._version, self._target.draft_properties)
        if not record.has_mapped and lacking.isdisjoint(record.numbers) and model.set_all(self.grf, record, stage):
            self.grf.given[stage] += record.values
        else:
            self._set_each(model, record, lacking, stage)
        if action.unread and not isinstance(model, ByRows):
            raise Disabled(Cause.UNKNOWN_PROPERTY)

    def _set_each(self, model: Model, record: PropertyRecord, lacking: set[int], stage: Stage) -> None:
        given = self.grf.given[stage]
        for value in record.values:
            given.append(value)
            if lacking and value.row.number in lacking:
                raise Disabled(Cause.UNKNOWN_PROPERTY, value)
            if value.row.mapped_as and not self._target.is_jgrpp:
                raise Disabled(Cause.JGRPP_PROPERTY, value)
            if not (value.row.mapped_as and value.row.is_ignored(value.stored)):
                model.set_property(self.grf, value, record.action.first, stage)

    def sprite_sets(self, entry: int, action: SpriteSets) -> None:
        self._sets.setdefault(action.feature, {}).update(self.program.binder.sprite_sets(entry, action))

    def group(self, entry: int, data: bytes, action: Action) -> None:
        if _is_too_new(data[1], self._version):
            return
        if has_refused_flags(action, self._layout_flags):
            raise Disabled(Cause.BAD_LAYOUT)
        known = self._sets.get(data[1], {}) if refers_to_sets(action) else self._groups
        self._groups[data[2]] = self.program.binder.bind(entry, action, known, self._dialect)

    def groups(self, batch: GroupBatch) -> None:
        sets, groups = self._sets.get(batch.feature, {}), self._groups
        key = (self._version, *map(sets.get, batch.sets), *map(groups.get, batch.groups))
        if (found := batch.results.get(key)) is not None:
            groups.update(found)
            return
        for record in batch.records:
            self.group(*record)
        if not _is_too_new(batch.feature, self._version):
            batch.results[key] = {data[2]: groups[data[2]] for _, data, _ in batch.records}

    def graphics(self, entry: int, action: Graphics) -> None:
        if action.feature in ITEM_FEATURES and not _is_too_new(action.feature, self._version):
            chains = {
                layer: Chain(root, place)
                for layer, group, place in self.program.layers(entry, action)
                if (root := self._groups.get(group)) is not None
            }
            self._model(action.feature).set_graphics(self.grf, Place(self.grf.index, entry), action, chains)

    def strings(self, entry: int, action: Strings) -> None:
        if action.feature < _FEATURE_COUNT and _is_too_new(action.feature, self._version):
            return
        place = Place(self.grf.index, entry)
        self.grf.string_actions.append((place, action))
        if action.generic:
            for row, feature, number, string in item_properties(action):
                value = GivenValue(row.key, string, place, row, feature, number)
                self.grf.given[Stage.ACTIVATION].append(value)
                self._model(feature).set_property(self.grf, value, number, Stage.ACTIVATION)
        elif action.feature in ITEM_FEATURES:
            for number in range(action.first, action.first + len(action.texts)):
                self._model(action.feature).set_name(self.grf, place, action.feature, number)

    def replace(self, entry: int, action: Replace | ReplaceNew) -> None:
        kind = action.kind if isinstance(action, ReplaceNew) else None
        blocks = action.blocks if isinstance(action, Replace) else ((action.sprites, action.offset or 0),)
        first = entry + 1
        for count, offset in blocks:
            sprites = tuple(self.program.contents[first : first + count])
            self.grf.replacements.append(Replacement(Place(self.grf.index, entry), kind, offset, first, sprites))
            first += count

    def town_names(self, entry: int, action: TownNames) -> None:
        defined = {each.id for _, each in (*self.grf.town_names, (None, action)) if each.parts}
        if any(piece.text is None and piece.reference not in defined for part in action.parts for piece in part.pieces):
            raise Disabled(Cause.UNKNOWN_TOWN_NAMES)
        self.grf.town_names.append((Place(self.grf.index, entry), action))

    def glyphs(self, entry: int, action: Glyphs) -> None:
        self.grf.glyphs.update(glyphs_of(self.program, entry, action))

    def sounds(self, entry: int, action: Sounds) -> None:
        self.grf.sounds += self.program.contents[entry + 1 : entry + 1 + action.sounds]

    def foreign(self, entry: int, data: bytes, action: Action) -> None:
        sprites = self.program.contents[entry + 1 : entry + 1 + announced(action)]
        self.grf.foreign.append((Place(self.grf.index, entry), (data, *sprites)))

    def _model(self, feature: int) -> Model:
        return self.game.models.get(feature, self._unmodelled)
