"""Asks the real OpenTTD what it makes of some GRFs. It runs without a window, on a flat map with a fixed seed.

A test that takes the fixture `game` runs once with 13 and once with 15. `game_13` and `game_15` are one release alone.
`game.version` is 13 or 15, and `game.target` is its name for `--target`. A fixture of a module may take them too.

A GRF is bytes or a path. Every method also takes the fields of `GameOptions` as keywords: `params`, `year`, `climate`,
`language`, `zoom` and `depth`. Each call starts the game several times, so put many checks into one GRF.

Road and tram types:

    report = game.report(grf, year=1950)
    report["grfs"][0]["status"]                       # "active", "disabled" or "rejected"
    report["types"]["ROAD"]["max_speed"]
    report["vehicles"][0]["name"]
    game.photograph(grf, types=["ROAD"]).tile("ROAD", 3, 3).origin
    game.drive(grf, trips=[Trip("ELRD", vehicle="Trolleybus")])[0].arrived
    assert game.differences(ours, theirs, climate="arctic") == []

The vehicles of the first GRF, by their ID in it:

    bought = game.vehicles(grf, picture=True)
    bought.by_id[100]["built"]["parts"]               # [100, 101]
    bought.by_id[100]["built"]["refits"]["MAIL"]      # {"capacity": 20, "cost": 0}
    front, trailer = bought.photo.tiles(100, "facing NE")
    assert game.vehicle_differences(ours, theirs) == []

Its road stops and waypoints, in 15 alone:

    stops = game_15.stops(grf, road="ELRD", picture=True)
    stops.by_id[0]["views"]                           # ["bus bay NE", ..., "bus stop X on tram", ..., "bus row Y"]
    (tile,) = stops.photo.tiles(0, "bus bay NE")
    stops.photo.image.crop(stops.photo.box(tile, above=32))
    assert game_15.stop_differences(ours, theirs) == []

A game that was saved with an older release of a GRF:

    update = game.update(old, new)
    assert (update.outcome, update.harm) == ("loads", [])

The game does not show its toolbars and windows, strings other than the names of types and vehicles, Action B texts or
badges. Vehicles are drawn empty, standing and with their default cargo. A stop is put into a saved game, so nothing
that happens on building one is run. An update is not tried on road stops, cargo on board, orders or refits.
"""

import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from support.ingame import buildings, findings, roads, stops, trains, update, vehicles
from support.ingame.openttd import GameFolder, GameOptions
from support.ingame.photo import Photo
from support.ingame.roads import Trip
from support.ingame.survey import Survey
from support.peers import find_release

__all__ = ["RealGame", "Trip"]


# 15 says this of a type, whose Action 3 has a default that it never uses. nmlc's builds get it too.
UNUSED_DEFAULT = "MapSpriteGroup: Spritegroup 0x0000 out of range or empty, skipping."


class BuiltItems(NamedTuple):
    """The vehicles or the stops of a GRF, as built."""

    grfs: list  # As in a report.
    by_id: dict
    complaints: list  # What the game logged while building, playing and drawing. It names few faults more than once.
    photo: Photo | None  # If a picture was asked for, and there is something to show.


class RealGame:
    def __init__(self, version):
        self.version = version
        self.target = f"openttd-{version}"
        self.program = find_release(version)

    def report(self, *grfs, **options):
        """Return the `grfs` in order, the `types` by label and the road `vehicles`, as findings.py describes them."""
        with self._started(grfs, options) as survey:
            return survey.report()

    def photograph(self, *grfs, types=None, towns=False, **options):
        """Build a yard (see layout.py), or a town, for each of these labels or for all, and return a `Photo`."""
        with self._started(grfs, options) as survey:
            return roads.photograph(survey, types, towns)

    def drive(self, *grfs, trips, **options):
        """Return an `Outcome` for each trip."""
        with self._started(grfs, options) as survey:
            return roads.drive(survey, trips)

    def vehicles(self, *grfs, ids=None, picture=False, **options):
        """Buy each vehicle of the first GRF that is sold in this climate in any year, and return `BuiltItems`.

        An entry has the facts of a report's vehicle. `refused` is the game's reason for not selling it, or else
        `built` has `parts` (their IDs, front first), `length` (in sixteenths of a tile), `capacity` (by cargo),
        `running_cost`, `refits` (by cargo) and `drives` (whether it gets clear of its depot within a month).

        The photo has the vehicle on its "lane", heading south-west. Beside it each part stands in the middle of a
        tile of its own, once "facing N", once "facing NE" and so on.
        """
        with self._started(grfs, options) as survey:
            return _built_items(survey, *vehicles.build(survey, ids, picture))

    def trains(self, *grfs, lanes, **options):
        """Return `BuiltItems` for the trains, ships and aircraft whose names begin with "Test". They go by name.

        The first `lanes` engines are each given every such wagon, and are driven onto a "lane" of their own rail type.
        """
        with self._started(grfs, options) as survey:
            by_name, complaints, photo = trains.build(survey, lanes)
            loading = survey.found["grfs"]
            return BuiltItems(loading, by_name, sorted({*complaints, *photo.complaints}), photo)

    def stops(self, *grfs, road="ROAD", tram="ELRL", ids=None, picture=False, **options):
        """Build each stop of the first GRF on these types, and return `BuiltItems`. The game then runs for eight days.

        An entry has its `class`, the `views` that its availability and flags allow, and those that were `refused`.
        Each view is a piece in the photo. A "row" is three tiles of one station. `stops.random_bits` gives a tile's.
        """
        assert self.version >= 15, "road stops need the fixture game_15"
        with self._started(grfs, options) as survey:
            return _built_items(survey, *stops.build(survey, road, tram, ids, picture))

    def buildings(self, grf, *, objects=0, stations=(), airports=0, town=False, industries=0, **options):
        """Build so many of the GRF's objects and airports, the stations with these IDs and a town. Return `BuiltItems`.

        The labels are "object 0", "station 0", "airport 0", "industry 0" and "town". An entry has the facts of each
        piece, and those that were `refused`. An object has two views, and a station two platforms of length 3 along "X"
        and along "Y". For `industries`, the GRF must disable the game's own.
        """
        with self._started((buildings.with_station_choice(grf),), options) as survey:
            return _built_items(survey, *buildings.build(survey, objects, stations, airports, town, industries))

    def update(self, old, new, *, also=(), types=None, ids=None, **options):
        """Save a game with `old`, load it with `new`, let it run for a month, and return an `Update`.

        The game has a yard for each label in `types` and one of each vehicle in `ids`; by default all. `also` is
        loaded after each. harm.py says which changes are harm.
        """
        with self._started((old, *also), options) as before, self._started((new, *also), options) as after:
            return update.judge(before, after, types, ids)

    def unpack(self, archive, grf_id):
        """Start a game with the GRF of this ID from a `.tar`. Return the files found in it, and the list of types."""
        with tempfile.TemporaryDirectory(prefix="openttd-") as home:
            return GameFolder(self.program, Path(home), [], GameOptions()).play_archive(archive, grf_id)

    def differences(self, first, second, *, also=(), types=None, towns=False, **options):
        """Return a line for each value and each yard in which two GRFs differ. `also` is loaded after each."""
        reports, photos = [], []
        for grf in (first, second):
            with self._started((grf, *also), options) as survey:
                photos.append(roads.photograph(survey, types, towns))
                reports.append(survey.report() | {"refused": photos[-1].refused, "drawing": photos[-1].complaints})
        assert any(each["grfs"][0]["status"] == "active" for each in reports), "the game runs neither GRF"
        return [*findings.differences(*reports), *photos[0].differences(photos[1])]

    def vehicle_differences(self, first, second, *, also=(), **options):
        """Like `differences`, for all that `vehicles` shows."""
        return _item_differences(*(self.vehicles(grf, *also, picture=True, **options) for grf in (first, second)))

    def stop_differences(self, first, second, *, also=(), **options):
        """Like `differences`, for all that `stops` shows."""
        return _item_differences(*(self.stops(grf, *also, picture=True, **options) for grf in (first, second)))

    @contextmanager
    def _started(self, grfs, options):
        with tempfile.TemporaryDirectory(prefix="openttd-") as home:
            contents = [grf if isinstance(grf, bytes) else Path(grf).read_bytes() for grf in grfs]
            yield Survey(GameFolder(self.program, Path(home), contents, GameOptions(**options)))


def _built_items(survey, by_id, complaints, photo):
    drawing = photo.complaints if photo else []
    return BuiltItems(survey.report()["grfs"], by_id, sorted({*complaints, *drawing}), photo)


def _item_differences(first, second):
    assert first.by_id or second.by_id, "neither GRF has anything to compare"
    found = list(findings.differences(first._asdict() | {"photo": None}, second._asdict() | {"photo": None}))
    return [*found, *first.photo.differences(second.photo)] if first.photo and second.photo else found
