"""Asks the real OpenTTD what it makes of some GRFs. It runs without a window, on a flat map with a fixed seed.

A GRF is bytes or a path. Every function also takes the fields of `Options` as keywords:

    report(grf, year=1950)["types"]["ROAD"]["max_speed"]
    assert differences(ours, theirs, climate="arctic") == []
    photograph(grf, types=["ROAD"]).tile("ROAD", 3, 3).origin
    drive(grf, trips=[Trip("ELRD", vehicle="Trolleybus")])[0].arrived

The game does not show the toolbar, any string of a type but its name, Action B texts or vehicle graphics.
"""

import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from support.ingame import findings, layout, probe
from support.ingame.openttd import Game, Options
from support.ingame.photo import Photo


class Trip(NamedTuple):
    """A journey with orders from a depot to two stops, along a straight of the type `on`."""

    on: str
    vehicle: str = ""  # A vehicle's name, or a label for a 510 km/h bus of that type; by default that of `on`.
    then: str = ""  # Another type for the far half of the straight.


class Outcome(NamedTuple):
    bought: bool
    arrived: bool
    top_speed: int  # In km/h, as a vehicle's `max_speed` is.
    refused: dict  # The game's reason for each piece that it did not build.


def report(*grfs, **options):
    """Return the `grfs` in order, the `types` by label and the road `vehicles`, as findings.py describes them."""
    with _started(grfs, options) as (game, found):
        return _complete(game, found)


def photograph(*grfs, types=None, towns=False, **options):
    """Build a yard (see layout.py), or a town, for each of these labels or for all, and return a `Photo`."""
    with _started(grfs, options) as (game, found):
        return _photograph(game, found, types, towns)


def differences(first, second, *, also=(), types=None, towns=False, **options):
    """Return a line for each value and each yard in which two GRFs differ. `also` is loaded after each."""
    reports, photos = [], []
    for grf in (first, second):
        with _started((grf, *also), options) as (game, found):
            photos.append(_photograph(game, found, types, towns))
            reports.append(_complete(game, found) | {"refused": photos[-1].refused, "drawing": photos[-1].complaints})
    assert any(r["grfs"][0]["status"] == "active" for r in reports), "the game runs neither GRF"
    return [*findings.differences(*reports), *photos[0].differences(photos[1])]


def drive(*grfs, trips, **options):
    """Return an `Outcome` for each trip."""
    with _started(grfs, options) as (game, found):
        slots = _slots(found)
        site = layout.straights([(slots[trip.on], slots[trip.then or trip.on]) for trip in trips])
        vehicles = [slots.get(trip.vehicle or trip.on, trip.vehicle) for trip in trips]
        run = game.play("drive", _probe(found), site, vehicles)
    return [
        Outcome(bought == "true", arrived == "true", int(speed), refused)
        for (bought, arrived, speed), refused in zip(run.said("trip", 3), findings.refusals(run, site), strict=True)
    ]


@contextmanager
def _started(grfs, options):
    with tempfile.TemporaryDirectory(prefix="openttd-") as home:
        contents = [grf if isinstance(grf, bytes) else Path(grf).read_bytes() for grf in grfs]
        game = Game(Path(home), contents, Options(**options))
        yield game, findings.read(game.play("report"), game.params)


def _slots(found):
    return {label: entry["index"] for label, entry in found["types"].items()}


def _probe(found, aliases=(), unhide=True):
    grfids = [bytes.fromhex(grf["grfid"]) for grf in found["grfs"] if grf["grfid"]]
    types = [
        probe.Type(label.encode(), entry["kind"] == "tram", sum(1 << findings.FLAGS.index(f) for f in entry["flags"]))
        for label, entry in found["types"].items()
        if len(label) == 4
    ]
    return probe.build(grfids, types, aliases, unhide)


def _complete(game, found):
    candidates = {alias for data in game.grfs for alias in probe.alias_candidates(data)}
    aliases = sorted(candidates - {label.encode() for label in found["types"]})[: probe.MAX_ALIASES]
    findings.add_probed(found, game.play("unlock", _probe(found, aliases, unhide=False)), aliases)
    return found


def _photograph(game, found, labels, towns):
    slots = _slots(found)
    labels = list(labels or slots)
    site = (layout.towns if towns else layout.yards)([slots[label] for label in labels], game.options.climate)
    run = game.play("build", _probe(found), site)
    corner = tuple(map(int, run.said("origin", 2)[0]))
    image, log = game.photograph(site, corner)
    refused = dict(zip(labels, findings.refusals(run, site), strict=True))
    ground = findings.ground(run)
    return Photo(image, site, labels, corner, ground, game.options.zoom, refused, findings.sprite_complaints(log))
