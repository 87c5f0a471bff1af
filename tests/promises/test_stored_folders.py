"""The folders that users made with a release open whole. Each has the GRF that it must give beside it."""

import struct
from pathlib import Path

import pytest
from promises.interface import RELEASES, run
from promises.records import recorded

import nfogen

CONTAINER_2_HEADER = 15
PSEUDO_SPRITE = 0xFF
TRAINS, ROAD_TYPES, ROAD_STOPS = 0x00, 0x12, 0x14


def each_folder(pattern):
    folders = [main.parent for release in RELEASES for main in sorted(release.glob(f"stored/{pattern}"))]
    assert folders
    return pytest.mark.parametrize("folder", folders, ids=lambda folder: f"{folder.parents[1].name} {folder.name}")


def build(source):
    result = run("compile", source, "--grf", "built.grf")
    assert result.exit_code == 0, result.output
    return Path("built.grf")


def recorded_grf(folder):
    return folder.parent / f"{folder.name}.grf"


@each_folder("*/main.nfo")
def test_nfo_rebuilds_the_same_bytes(enter_copy, folder):
    enter_copy(folder)
    assert build("main.nfo").read_bytes() == recorded_grf(folder).read_bytes()
    Path("main.kept").unlink()
    assert build("main.nfo").read_bytes() != recorded_grf(folder).read_bytes(), "this folder does not test main.kept"


@each_folder("*/main.nml")
def test_nml_builds_a_set_that_behaves_the_same(enter_copy, folder):
    enter_copy(folder)
    found = nfogen.diff(recorded_grf(folder), build("main.nml"))
    assert (found.verdict, found.changes) == ("same", ())


def pseudo_sprites(grf):
    """Read without nfogen, so that a fault in its reader cannot hide one in its compiler."""
    data, at = grf.read_bytes(), CONTAINER_2_HEADER
    while (size := struct.unpack_from("<I", data, at)[0]) > 0:
        if data[at + 4] == PSEUDO_SPRITE:
            yield data[at + 5 : at + 5 + size]
        at += 5 + size


def raw_only_records(grf):
    """Those of trains, road stops and JGRPP, which the stored folders have only in `raw` blocks."""
    _count, *records = pseudo_sprites(grf)
    of_features = {bytes((action, feature)) for action in range(5) for feature in (TRAINS, ROAD_STOPS)}
    of_jgrpp = (b"\x14CFTST", b"\x14CA0PM", bytes((0, ROAD_TYPES, 1, 1, 0, 0xEF)))
    return [record for record in records if record.startswith((*of_features, *of_jgrpp))]


@each_folder("*-with-raw/main.nml")
def test_raw_records_go_in_as_they_are(enter_copy, folder):
    enter_copy(folder)
    promised = raw_only_records(recorded_grf(folder))
    assert len(promised) == 14
    assert raw_only_records(build("main.nml")) == promised


@each_folder("*-with-raw/main.nml")
def test_raw_blocks_and_nml_share_parameters_but_not_ids(enter_copy, folder):
    """The values are worked out from the source, so they do not rest on `diff`."""
    enter_copy(folder)
    found = nfogen.info(build("main.nml"), parameters={0: 20})
    types = {each.label: each for each in found.types if not each.built_in}
    assert {label: each.name for label, each in types.items()} == {"TRAK": "Track", "STRT": "Street", "LANE": "Lane"}
    assert types["TRAK"].speed_limit == 60
    # A raw record adds parameter 1 to parameter 127 in each of three loading stages.
    assert types["STRT"].construction_cost == 7 + 3 * (20 * 4) + 20 * 2
    assert types["LANE"].maintenance_cost == 2


@each_folder("new/main.nml")
def test_a_new_set_stays_clean_under_the_rules_of_its_release(enter_copy, folder):
    """Its workflow runs `lint --strict` on every push, with its own nfogen.toml."""
    enter_copy(folder)
    rules = recorded(folder.parents[1], "rules.json")
    result = run("lint", "--strict", "main.nml", "--select", ",".join(rules))
    assert result.exit_code == 0, result.output
