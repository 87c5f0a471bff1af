"""Saves a game with one release of a GRF and loads it with the next.

The same save is also loaded with the old release, and only what differs from that counts.
"""

import re
from collections import Counter
from typing import NamedTuple

from support.ingame import findings, fleet, harm, layout, probe
from support.ingame.openttd import GameCrash, GameError
from support.ingame.probe import Lift
from support.ingame.survey import PROBE_LOG_LEVEL

MISSING = re.compile(r"NewGRF [0-9A-F]{8} \(.*\) not found(?!.*[Cc]ompatible)")
LOAD_FAILED = re.compile(r"\[sl(?::\d)?\] (.+)")
ROAD_TILES = (2, 5, 9)  # Road, station, and tunnel or bridge.


class Update(NamedTuple):
    outcome: str  # "loads", "refuses" or "aborts".
    harm: list  # Sentences, as harm.py words them.
    changes: list


class Refusal(GameError):
    """The game would not load the save."""


def judge(old, new, labels, ids):
    """Return the `Update` from the first GRF of one survey to that of another."""
    release = _release(new)
    played = _Played(old, labels, ids)
    before = played.load()
    assert before.active, "the game does not run the old GRF"
    old.folder.replace_first_grf(new.folder.grfs[0])
    try:
        after = played.load()
    except Refusal as error:
        return Update("refuses", [str(error)], [])
    except GameCrash as error:
        return Update("aborts", [str(error)], [])
    effects = list(harm.effects(before, after, release))
    harms, changes = (
        [each.text for each in effects if each.harmful],
        [each.text for each in effects if not each.harmful],
    )
    return Update("loads", harms, changes)


def _release(new):
    found = new.report()
    own = fleet.defined(new)
    return harm.NewRelease(
        ids=set(own.values()),
        models={model.id: model.facts for model in fleet.models(found["vehicles"], own)},
        other_labels={label: entry["other_labels"] for label, entry in found["types"].items()},
    )


def _type_at(saved, tile, kind):
    if saved.get("MAPT", tile) >> 4 not in ROAD_TILES:
        return None
    return (saved.get("MAP8", tile) >> 6 if kind == "tram" else saved.get("M3HI", tile)) & 0x3F


class _Played:
    """A saved game with a yard of each type and one of each vehicle on the road."""

    def __init__(self, survey, labels, ids):
        self.survey = survey
        folder, slots = survey.folder, survey.slots
        labels = list(slots if labels is None else labels)
        self.models = fleet.models(survey.found["vehicles"], fleet.defined(survey), ids)
        yards = layout.yards([slots[label] for label in labels], folder.options.climate)
        cells = [*yards.cells, *fleet.lanes(self.models)]
        self.site = layout.square(cells, yards.cell_size, folder.options.climate, yards.ticks)
        self.corner = folder.play("build", survey.probe(), self.site, save=True).corner
        fleet.park(folder, len(self.models))
        self.saved = folder.saved()
        self.tiles = {}
        for cell, label in enumerate(labels):
            tiles = {tile for piece in cells[cell] for tile in self.site.tile_indexes(cell, piece, self.corner)}
            self.tiles[label] = {tile for tile in tiles if self._slot(self.saved, tile, label) == slots[label]}

    def _slot(self, saved, tile, label):
        return _type_at(saved, tile, self.survey.found["types"][label]["kind"])

    def load(self):
        """Load the game with the GRFs that are now in the folder, let it run and draw it."""
        survey, folder = self.survey, self.survey.folder
        idle = survey.probe(Lift.NOTHING, types={})  # A probe that names a type could keep it in being.
        run = folder.load(self.saved, "inspect", fleet.ticks(len(self.models)), idle)
        if any(MISSING.search(line) for line in run.log):
            raise Refusal("the game does not take this file for the GRF in the save: see its ID and minimum version")
        if not run.finished:
            reasons = [match[1] for line in run.log if (match := LOAD_FAILED.search(line))]
            raise Refusal(reasons[-1]) if reasons else run.failure("the game did not finish")
        after, types = folder.saved(), findings.types(run)

        opening = survey.probe(Lift.EVERYTHING, types)
        opened = folder.resume(self.saved, "types", 100, opening, log_level=PROBE_LOG_LEVEL)
        findings.add_closed(types, opened)
        _, drawn = folder.photograph(after, self.site, self.corner)  # Some faults show only when the game draws.
        labels = {entry["index"]: label for label, entry in types.items()}
        own = fleet.own_ids(after, survey.saved_grfid)
        return harm.Aftermath(
            active=0 not in (probe.inactive(opened.log) or ()),
            types=types,
            yards={
                label: Counter(labels.get(self._slot(after, tile, label)) for tile in tiles)
                for label, tiles in self.tiles.items()
            },
            models={model.id: model.facts for model in fleet.models(findings.vehicles(run, types), own)},
            vehicles={own[engine]: facts for engine, facts in fleet.read_built(run, after).items()},
            complaints=run.complaints() + drawn.complaints(),
        )
