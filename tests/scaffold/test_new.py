"""`nfogen new`, from the command line to the real game."""

import re
import shlex
import tomllib

import pytest

import nfogen
from nfogen.api.new import new
from nfogen.spec.features.roadtypes import ROAD_TYPES
from nfogen.spec.features.tramtypes import TRAM_TYPES

from support import peers
from support.game import UNUSED_DEFAULT, Trip
from support.sets import run


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    folder = tmp_path_factory.mktemp("new") / "deep" / "Zoë's {RED} $grfid roads"
    result = run("new", folder)
    assert result.exit_code == 0, result.output
    return folder, result.output


@pytest.fixture(scope="module")
def source(started):
    return started[0] / "main.nml"


@pytest.fixture(scope="module")
def grf(source):
    return nfogen.compile(source).grf


def test_it_prints_the_next_commands(started):
    folder, output = started
    commands = [shlex.split(line) for line in output.splitlines() if line.startswith("  ")]
    assert commands[:2] == [["cd", str(folder)], ["nfogen", "compile"]]


def test_it_writes_settings_and_a_workflow_that_installs_from_git(source):
    assert "lint" in tomllib.loads((source.parent / "nfogen.toml").read_text())
    assert "*.grf" in (source.parent / ".gitignore").read_text().split()
    installs = re.findall(r"pip install (.*)", (source.parent / ".github/workflows/build.yml").read_text())
    assert [target[:5] for target in installs] == ['"git+']


def test_every_layer_has_sprites(source):
    road, tram = re.findall(r"graphics \{([^}]*underlay[^}]*)\}", source.read_text())
    assert set(re.findall(r"(\w+): \w+;", road)) == {layer.name for layer in ROAD_TYPES.layers}
    assert set(re.findall(r"(\w+): \w+;", tram)) == {layer.name for layer in TRAM_TYPES.layers}


def test_both_types_can_be_built_from_the_start(game, started, grf):
    report = game.report(grf, year=1700)
    (loaded,) = report["grfs"]
    assert (loaded["status"], {*loaded["complaints"]} - {UNUSED_DEFAULT}) == ("active", set())
    assert loaded["grfid"] in started[1]
    assert loaded["name"] == "Zoë's RED grfid roads"
    assert [(label, entry["kind"], entry["available"]) for label, entry in report["types"].items()][2:] == [
        ("MYRD", "road", True),
        ("MYTR", "tram", True),
    ]


def test_both_types_carry_a_vehicle(game, grf):
    trips = [Trip("MYRD", "Foster Bus"), Trip("MYTR", "Tram"), Trip("MYTR", "ELRL")]
    outcomes = game.drive(grf, trips=trips)
    assert [(each.arrived, each.top_speed) for each in outcomes] == [(True, 80), (True, 70), (True, 70)]


def test_the_game_sees_no_difference_from_nmlc(game, source, grf):
    assert game.differences(grf, peers.nmlc_build(source), types=["MYRD", "MYTR"]) == []


def test_an_empty_folder_is_taken_and_the_id_is_random_but_never_reserved(tmp_path, monkeypatch):
    draws = iter([b"\xffabc", b"\x00abc", b'"\\\x00\xff'])
    monkeypatch.setattr("os.urandom", lambda size: next(draws))
    project = new(tmp_path)
    assert project.grfid == b'"\\\x00\xff'
    assert b'grfid: "\\22\\5C\\00\\FF";' in project.files["main.nml"]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("target", "message"), [("", "not empty: it holds `.notes`"), (".notes", "cannot use this as a folder")]
)
def test_it_refuses_what_is_not_an_empty_folder(tmp_path, target, message):
    (tmp_path / ".notes").write_text("mine")
    result = run("new", tmp_path / target)
    assert result.exit_code == 1
    assert message in result.stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(".notes", "mine")]
