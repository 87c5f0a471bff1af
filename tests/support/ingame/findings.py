"""Reads the game's log and console into plain values."""

import re
from itertools import zip_longest

from support.ingame import probe

FLAGS = ("catenary", "no_level_crossing", "no_houses", "hidden", "town_build")

_TYPE = re.compile(r"\s*(\d\d) (Road|Tram) (.*?)(?:, Flags: (.{5}), GRF: ([0-9A-F]{8}).*)?$")
_GRF_COMPLAINT = re.compile(r"\[grf(?::\d)?\] \[(\d+)\.grf:\d+\] (.*)")
_ADDED = re.compile(r"Added NewGRF: GRF ID ([0-9A-F]{8}), .*filename: (\d+)\.grf")
_LOADED = re.compile(r"GRFInfo: Loaded GRFv\d+ set ([0-9A-F]{8}) - (.*) \(palette: \w+, version: (-?\d+)\)")
_VEHICLE_FIGURES = ("max_speed", "capacity", "power", "weight", "price", "running_cost")


def read(run, params):
    found = types(run)
    return {"grfs": _grfs(run, params), "types": found, "vehicles": vehicles(run, found)}


def _grfs(run, params):
    """A GRF's status is "active", "disabled", or "rejected" if the game did not even list it."""
    grfs = [{"grfid": None, "status": "rejected", "params": values, "complaints": []} for values in params]
    for match in filter(None, map(_ADDED.search, run.console)):
        grfs[int(match[2])]["grfid"] = match[1]
    for match in filter(None, map(_GRF_COMPLAINT.search, run.log)):
        complaints = grfs[int(match[1])]["complaints"]
        if match[2] not in complaints:
            complaints.append(match[2])
    return grfs


def _label(text, slot):
    """The console of 13 garbles a label that is not ASCII. That of 15 prints it in hex, and one with a space too."""
    if re.fullmatch(r"[0-9A-F]{8}", text):
        plain = bytes.fromhex(text).decode("latin-1")
        return plain if plain.isascii() and plain.isprintable() else text
    return text if re.fullmatch(r"[ -~]{4}", text) else f"#{slot}"


def types(run):
    facts = {int(fields[0]): fields[1:] for fields in run.said("type", 7)}
    lines = list(filter(None, map(_TYPE.match, run.console)))
    labels = {int(line[1]): _label(line[3], line[1]) for line in lines}
    found = {}
    for line in lines:
        slot = int(line[1])
        speed, cost, maintenance, available, powered, name = facts[slot]
        found[labels[slot]] = {
            "index": slot,
            "kind": line[2].lower(),
            "name": name,
            "underlay_from": None if line[5] == "00000000" else line[5],
            "flags": [flag for flag, letter in zip(FLAGS, line[4] or "", strict=False) if letter != "-"],
            "max_speed": int(speed),  # In halves of a km/h; 0 is no limit.
            "build_cost": int(cost),
            "maintenance_factor": int(maintenance),
            "available": available == "true",  # To a company, on 1 January.
            "has_power_on": [labels.get(int(other), other) for other in powered.split()],
        }
    return found


def add_closed(found, run):
    """15 tells a script nothing of a hidden or future type. Complete them from a run whose probe has opened all."""
    for entry, opened in zip(found.values(), types(run).values(), strict=True):
        entry.update(opened, flags=entry["flags"], available=entry["available"])


def vehicles(run, types):
    labels = {entry["index"]: label for label, entry in types.items()}
    found = []
    for *numbers, available, name in run.said("vehicle", 13):
        number, slot, *figures, year, month, day = map(int, numbers)
        found.append(
            {
                "id": number,
                "name": name,
                "road_type": labels.get(slot),
                **dict(zip(_VEHICLE_FIGURES, figures, strict=True)),
                "design_date": f"{year:04}-{month:02}-{day:02}",
                "available": available == "true",
            }
        )
    return found


def add_probed(found, run, aliases):
    """Add what only a run with the probe shows: statuses, alternative labels, and what a vehicle brings."""
    inactive = probe.inactive(run.log)
    assert inactive is not None, "the game did not load the probe"
    titles = {match[1]: match for match in map(_LOADED.search, run.log) if match}
    for number, grf in enumerate(grf for grf in found["grfs"] if grf["grfid"]):
        grf["status"] = "disabled" if number in inactive else "active"
        if title := titles.get(grf["grfid"]):
            grf.update(name=title[2].removeprefix("Þ"), version=int(title[3]))  # The thorn only marks UTF-8.

    buses = {(int(number), int(slot)) for number, slot in run.said("bus", 2)}
    unlocked = {int(slot): available.split() for slot, available in run.said("unlocked", 2)}
    locked = {str(entry["index"]): label for label, entry in found["types"].items() if not entry["available"]}
    for entry in found["types"].values():
        entry["other_labels"] = [alias.decode() for n, alias in enumerate(aliases) if (n, entry["index"]) in buses]
        entry["vehicle_unlocks"] = [locked[slot] for slot in unlocked.get(entry["index"], []) if slot in locked]


def refusals(run, site):
    """Return, for each cell of the site, the game's reason for each piece that it did not build."""
    refused = [{} for _ in site.cells]
    for cell, piece, reason in run.said("refused", 3):
        refused[int(cell)][piece] = reason
    return refused


def ground(run):
    """Return the height above the site, and the slope, of each tile that is not level with it."""
    return {(int(x), int(y)): (int(height), int(slope)) for x, y, height, slope in run.said("ground", 4)}


def differences(first, second, where=""):
    if isinstance(first, dict) and isinstance(second, dict):
        for key in first | second:
            yield from differences(first.get(key), second.get(key), f"{where}.{key}".lstrip("."))
    elif isinstance(first, list) and isinstance(second, list) and any(isinstance(e, dict) for e in first + second):
        for number, pair in enumerate(zip_longest(first, second)):
            yield from differences(*pair, f"{where}[{number}]")
    elif first != second:
        yield f"{where}: {first!r} != {second!r}"
