"""All that the page's scripts know, as JSON."""

from collections.abc import Mapping, Sequence

from nfogen.chains.evaluate import MAX_CALL_DEPTH, MAX_STEPS
from nfogen.chains.nodes import OTHER_VEHICLE
from nfogen.chains.variables import DATE_VARIABLES, UNSETTLED
from nfogen.diagnostics import Diagnostic
from nfogen.grf.actions.groups import ADD_DIVIDE, ADD_MODULO
from nfogen.grf.places import Place
from nfogen.loader.describe import input_name
from nfogen.loader.game import Game, Stop
from nfogen.loader.scenarios.inputs import Factor, Input, Scenario
from nfogen.loader.stages import Loader
from nfogen.loader.strings import plain
from nfogen.previewer.baseset import stand_ins as stand_ins
from nfogen.previewer.baseset.defaults import COMPANY_COLOURED, DEFAULTS
from nfogen.previewer.baseset.numbered import NumberedCollector
from nfogen.previewer.baseset.read import BaseSet
from nfogen.previewer.baseset.replaced import ReplacementCollector
from nfogen.previewer.features.registry import COLLECTORS
from nfogen.previewer.features.tracktypes import NO_TRACK_INDEX, TILE_VARIABLES
from nfogen.previewer.features.unmodelled import UnmodelledCollector
from nfogen.previewer.sampler import Sampler
from nfogen.previewer.samples import Json
from nfogen.previewer.sprites.atlas import OUTLINE_SIDE
from nfogen.previewer.sprites.pixels import Bitmap
from nfogen.previewer.sprites.table import SpriteTable, line_of
from nfogen.spec.dates import DAYS_TO_1920, MAX_YEAR
from nfogen.spec.operations import COUNT_REGISTER, LAST_REGISTER, MORE_CALLBACK_INFO, SwitchOp, SwitchVariable
from nfogen.spec.units import UNITS, display_scale

_SWITCH_RULES = {
    "variables": {each.name: each.value for each in SwitchVariable} | TILE_VARIABLES,
    "operators": {each.value: each.name for each in SwitchOp},
    "adjustments": {ADD_DIVIDE: "DIVIDE", ADD_MODULO: "MODULO"},
    "dateVariables": DATE_VARIABLES,
    "unsettled": UNSETTLED,
    "daysTo1920": DAYS_TO_1920,
    "lastYear": MAX_YEAR,
    "lastRegister": LAST_REGISTER,
    "noTrack": NO_TRACK_INDEX,
    "maxSteps": MAX_STEPS,
    "maxDepth": MAX_CALL_DEPTH,
    "moreCallbackInfo": MORE_CALLBACK_INFO,
    "otherVehicle": OTHER_VEHICLE,
    "countRegister": COUNT_REGISTER,
    "speedUnits": {name: display_scale(UNITS[name]) for name in ("km/h", "mph")},
}


class LoadedFacts:
    """What the collectors gather from all loads. It depends on the GRFs' records, and not on their pixels or lines."""

    def __init__(self, loader: Loader, scenario: Scenario) -> None:
        self.features = [collector(loader.dependence) for collector in COLLECTORS]
        self.replacements = ReplacementCollector(loader.dependence)
        self.numbered = NumberedCollector(loader.dependence)
        unmodelled = UnmodelledCollector()
        self.sampler = Sampler(loader, scenario, (*self.features, self.replacements, self.numbered, unmodelled))
        self.not_modelled = tuple(sorted(unmodelled.names))


class PageData:
    """Joins the facts with the sprites and lines that they name. `sprites` fills as `json` runs."""

    def __init__(self, loaded: LoadedFacts, sprites: SpriteTable, base_set: BaseSet | None) -> None:
        self._loaded, self._sampler, self.sprites, self._base_set = loaded, loaded.sampler, sprites, base_set

    def json(self) -> Json:
        loaded, game, samples = self._loaded, self._sampler.first, self._sampler.samples
        facts = {
            "grfs": [self._grf(index) for index in range(len(game.grfs))],
            "guards": list(map(samples.table, self._sampler.guards.values())),
            "defaults": self._defaults(),
            "companyColoured": COMPANY_COLOURED,
            "replaced": loaded.replacements.json(samples, self._sprite_at),
            "depotHasTrack": samples.table(loaded.replacements.depot_has_track),
            "pavedDesert": samples.table(loaded.replacements.paved_desert),
        }
        for feature in loaded.features:
            facts |= feature.json(samples, self.sprites)
        facts |= loaded.numbered.json(samples, self.sprites, self._base_set)
        return facts | {
            "cases": samples.cases,
            "inputs": [
                _input(game, source, samples.values[index]) | {"used": index in samples.used}
                for index, source in enumerate(samples.inputs)
            ],
            "notModelled": loaded.not_modelled,
            "year": game.scenario.year,
            "baseSet": self._base_set
            and {"name": self._base_set.name, "depotHasTrack": self._base_set.depot_has_track},
            "rules": _SWITCH_RULES | {"release": game.scenario.version.major},
            "sprites": self.sprites.rows,
            "texts": list(self.sprites.texts),
            "cells": self.sprites.atlas.cells,
            "outlineSide": OUTLINE_SIDE,
        }

    def _grf(self, index: int) -> Json:
        def stop(value: Stop) -> str:
            return f"{value.cause} ({self.sprites.line_at(value.place)})"

        header, file = self._sampler.first.grfs[index].header, self.sprites.grfs[index].locate(Place(index, 0)).file
        return {
            "name": plain(header.name).strip() or file,
            "id": header.grf_id.hex().upper(),
            "version": header.version,
            "stop": self._sampler.samples.table(self._sampler.stops[index], stop, everywhere=True),
        }

    def _defaults(self) -> list[Mapping[str, Sequence[int | None]]]:
        """The numbers of the game's own sprites, for each climate."""
        if self._base_set:
            return [
                {
                    name: [
                        self.sprites.of_base_set(sprites[slot], name in COMPANY_COLOURED) if slot in sprites else None
                        for slot in slots
                    ]
                    for name, slots in DEFAULTS.items()
                }
                for sprites in self._base_set.climates
            ]

        def added(made: dict[str, list[Bitmap]]) -> dict[str, list[int]]:
            return {name: list(map(self.sprites.of_stand_in, bitmaps)) for name, bitmaps in made.items()}

        shared = added(stand_ins.built() | stand_ins.ground("grass", stand_ins.GRASS))
        snow, sand = (shared | added(stand_ins.ground("snow", colour)) for colour in (stand_ins.SNOW, stand_ins.SAND))
        return [shared, snow, sand, shared]

    def _sprite_at(self, place: Place) -> int:
        palette = self._sampler.first.grfs[place.grf].header.palette
        return self.sprites.of_grf(place.grf, place.entry, palette, recolourable=True)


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
