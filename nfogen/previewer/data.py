"""All that the page's scripts know, as JSON."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from nfogen.chains.evaluate import MAX_CALL_DEPTH, MAX_STEPS
from nfogen.chains.nodes import RANDOM_BITS
from nfogen.chains.variables import DATE_VARIABLES, UNSETTLED
from nfogen.diagnostics import Diagnostic
from nfogen.grf.actions.groups import ADD_DIVIDE, ADD_MODULO
from nfogen.grf.places import Place
from nfogen.loader.describe import input_name, label_text
from nfogen.loader.features.tracktypes.model import LISTS
from nfogen.loader.game import Cause, Game
from nfogen.loader.scenarios.inputs import Factor, Input
from nfogen.loader.strings import plain
from nfogen.previewer import plain as stand_ins
from nfogen.previewer.atlas import OUTLINE_SIDE
from nfogen.previewer.baseset import BaseSet
from nfogen.previewer.defaults import DEFAULTS
from nfogen.previewer.facts import SHOWN_PROPERTIES, Survey, TypeFacts
from nfogen.previewer.pixels import Bitmap
from nfogen.previewer.sprites import Shown, SpriteTable, line_of
from nfogen.spec.dates import DAYS_TO_1920, MAX_YEAR, from_days
from nfogen.spec.describe import describe
from nfogen.spec.features import tracktypes
from nfogen.spec.features.roadtypes import ROAD_TYPES
from nfogen.spec.features.tracktypes import FLAGS, NO_TRACK
from nfogen.spec.operations import LAST_REGISTER, SwitchOp, SwitchVariable
from nfogen.spec.originals import NO_DATE
from nfogen.spec.palettes import SCREEN_COLOURS
from nfogen.spec.rows import Kind, Property
from nfogen.spec.versions import V15

Json = dict[str, Any]

_TILE_VARIABLES = {
    "MONTH": DATE_VARIABLES[2],
    "TERRAIN": tracktypes.TERRAIN,
    "CROSSING": tracktypes.CROSSING,
    "BUILD_DATE": tracktypes.BUILD_DATE,
    "TOWN_ZONE": tracktypes.TOWN_ZONE,
    "TRACKS": tracktypes.TRACKS,
    "RANDOM_BITS": RANDOM_BITS,
}
_SWITCH_RULES = {
    "variables": {each.name: each.value for each in SwitchVariable} | _TILE_VARIABLES,
    "operators": {each.value: each.name for each in SwitchOp},
    "adjustments": {ADD_DIVIDE: "DIVIDE", ADD_MODULO: "MODULO"},
    "dateVariables": DATE_VARIABLES,
    "unsettled": UNSETTLED,
    "daysTo1920": DAYS_TO_1920,
    "lastYear": MAX_YEAR,
    "lastRegister": LAST_REGISTER,
    "noTrack": NO_TRACK,
    "maxSteps": MAX_STEPS,
    "maxDepth": MAX_CALL_DEPTH,
}


class PageData:
    """`sprites` fills as `json` runs."""

    def __init__(self, grfs: Sequence[Shown], survey: Survey, base_set: BaseSet | None) -> None:
        self.sprites = SpriteTable(grfs)
        self._grfs, self._survey, self._base_set = grfs, survey, base_set
        self._table = survey.samples.table

    def json(self) -> Json:
        survey, game, table = self._survey, self._survey.first, self._table
        facts = {
            "grfs": [self._grf(index) for index in range(len(self._grfs))],
            "types": [self._type(each) for each in sorted(survey.types.values(), key=_menu_order)],
            "vehicles": [table(each, lambda v: (v[0], label_text(v[1]))) for each in survey.vehicles.values()],
            "switches": [table(each) for each in survey.switch_facts],
            "sets": self._sets(),
            "defaults": self._defaults(),
            "replaced": self._replaced(),
            "depotHasTrack": table(survey.depot_has_track),
            "pavedDesert": table(survey.paved_desert),
        }
        samples = survey.samples
        return facts | {
            "inputs": [
                _input(game, source, samples.values[index]) | {"used": index in samples.used}
                for index, source in enumerate(samples.inputs)
            ],
            "year": game.scenario.year,
            "baseSet": self._base_set
            and {"name": self._base_set.name, "depotHasTrack": self._base_set.depot_has_track},
            "layers": {layer.name: layer.sprites for layer in ROAD_TYPES.layers},
            "propertyNames": {
                kind: {k: row.name for k, row in rows.items()} for kind, rows in SHOWN_PROPERTIES.items()
            },
            "rules": _SWITCH_RULES | {"hasTracks": game.scenario.version >= V15},
            "reads": sorted(survey.switches.reads),
            "sprites": self.sprites.rows,
            "texts": list(self.sprites.texts),
            "cells": self.sprites.atlas.cells,
            "outlineSide": OUTLINE_SIDE,
        }

    def _line(self, place: Place) -> str:
        return line_of(self._grfs[place.grf].locate(place))

    def _palette(self, grf: int) -> str:
        return self._survey.first.grfs[grf].header.palette

    def _grf(self, index: int) -> Json:
        def stop(value: tuple[Cause, Place]) -> str:
            return f"{value[0]} ({self._line(value[1])})"

        header, file = self._survey.first.grfs[index].header, self._grfs[index].locate(Place(index, 0)).file
        return {
            "name": plain(header.name).strip() or file,
            "id": header.grf_id.hex().upper(),
            "version": header.version,
            "stop": self._table(self._survey.stops[index], stop, everywhere=True),
        }

    def _type(self, facts: TypeFacts) -> Json:
        def arrival(value: tuple[int, bytes, str | None]) -> Json:
            return {
                "year": from_days(value[0])[0],
                "date": _date(value[0]),
                "by": label_text(value[1]),
                "vehicle": value[2],
            }

        def layer(value: tuple[object, Place]) -> Json:
            return {"root": value[0], "grf": value[1].grf, "line": self._line(value[1])}

        first, table = facts.first, self._table
        rows = SHOWN_PROPERTIES[first.kind]
        return {
            "label": label_text(first.label),
            "kind": first.kind,
            "untouched": facts.untouched,
            "exists": table(facts.exists),
            "name": table(facts.name),
            "arrival": table(facts.arrival, arrival),
            "tracks": table(facts.tracks),
            "properties": {
                key: table(each, partial(self._property, key, rows[key])) for key, each in facts.properties.items()
            },
            "layers": {name: table(each, layer) for name, each in facts.layers.items()},
        }

    def _property(self, key: str, row: Property, value: tuple[Any, Place | None]) -> Json:
        stored, place = value
        shown: Json = {"value": stored, "line": place and self._line(place)}
        if key in LISTS or row.value.kind is Kind.LABEL_INDICES:
            shown["value"] = [label_text(label) for label in stored]
        elif row.value.kind is Kind.FLAGS:
            shown["value"] = [name for bit, name in enumerate(FLAGS) if stored >> bit & 1]
        elif row.value.kind is Kind.DATE:
            shown["value"] = _date(stored) if stored <= NO_DATE >> 1 else "none"
        elif key == "map_colour":
            shown["colour"] = "#" + SCREEN_COLOURS[3 * stored : 3 * stored + 3].hex()
        elif isinstance(stored, int):
            shown["value"] = "none" if row.value.kind is Kind.SPEED and not stored else describe(row, stored)
        return shown

    def _sets(self) -> list[list[int]]:
        most = max(layer.sprites for layer in ROAD_TYPES.layers)
        return [
            [
                self.sprites.of_grf(each.place.grf, each.first + n, each.palette)
                for n in range(min(len(each.sprites), most))
            ]
            for each in self._survey.switches.sets
        ]

    def _defaults(self) -> list[Mapping[str, Sequence[int | None]]]:
        """For each climate."""
        if self._base_set:
            return [
                {
                    name: [self.sprites.of_base_set(*sprites[slot]) if slot in sprites else None for slot in slots]
                    for name, slots in DEFAULTS.items()
                }
                for sprites in self._base_set.climates
            ]

        def added(made: dict[str, list[Bitmap]]) -> dict[str, list[int]]:
            return {name: list(map(self.sprites.of_stand_in, bitmaps)) for name, bitmaps in made.items()}

        shared = added(stand_ins.built() | stand_ins.ground("grass", stand_ins.GRASS))
        snow, sand = (shared | added(stand_ins.ground("snow", colour)) for colour in (stand_ins.SNOW, stand_ins.SAND))
        return [shared, snow, sand, shared]

    def _replaced(self) -> Json:
        def sprite(place: tuple[int, int]) -> int:
            return self.sprites.of_grf(*place, self._palette(place[0]))

        replaced = self._survey.replaced
        return {
            name: {index: self._table(replaced[slot], sprite) for index, slot in enumerate(slots) if slot in replaced}
            for name, slots in DEFAULTS.items()
        }


def _menu_order(facts: TypeFacts) -> tuple[object, ...]:
    return facts.untouched, facts.first.kind, facts.first.numbers["sort_order"], facts.first.slot


def _date(days: int) -> str:
    return "{:04}-{:02}-{:02}".format(*from_days(days))


def _input(game: Game, source: Input, values: Sequence[int]) -> Json:
    header = game.grfs[source.grf].header
    setting = header.settings.get(source.number) if source.factor is Factor.SETTING else None
    names = {value: plain(text).strip() for value, text in setting.value_names.items()} if setting else {}
    if setting and setting.is_switch:
        names = {0: "off", 1: "on"}
    return {
        "factor": source.factor.name,
        "key": f"{source.factor.name[0].lower()}{source.grf}.{source.number}",
        "grf": source.grf,
        "name": (setting and plain(setting.name).strip()) or input_name(game, source).capitalize(),
        "description": plain(setting.description) if setting else "",
        "usual": values[0],
        "values": [(value, names.get(value) or str(value)) for value in sorted(values)],
    }


def finding(diagnostic: Diagnostic) -> Json:
    location = diagnostic.location
    return {
        "severity": diagnostic.severity,
        "rule": diagnostic.rule,
        "message": diagnostic.message,
        "line": line_of(location) if location else "",
        "excerpt": location.text.strip()[:200] if location else "",
        "related": [f"{line_of(each.location)}: {each.message}" for each in diagnostic.related],
        "hint": diagnostic.hint,
    }
