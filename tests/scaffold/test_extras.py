"""`nfogen new --with`."""

import pytest

import nfogen

from support import peers
from support.sets import run


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("with") / "stops"
    result = run("new", folder, "--with", "stop", "--with", "stop")
    assert result.exit_code == 0, result.output
    return folder / "main.nml"


def test_a_stop_is_only_added_to_the_plain_set(tmp_path, monkeypatch):
    monkeypatch.setattr("os.urandom", lambda size: b"ABCD")
    plain, more = nfogen.new(tmp_path).files, nfogen.new(tmp_path, extras=["stop"]).files
    assert [name for name in more if more[name] != plain[name]] == ["main.nml", "lang/english.lng"]
    assert all(more[name].startswith(data) for name, data in plain.items())
    assert b"FEAT_ROADSTOPS" not in plain["main.nml"]


def test_an_unknown_extra_is_refused(tmp_path):
    assert run("new", tmp_path, "--with", "kiosk").exit_code == 2
    with pytest.raises(ValueError, match="unknown extra 'kiosk'; choose from stop"):
        nfogen.new(tmp_path, extras="kiosk")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("target", ["openttd-14", "openttd-15"])
def test_the_stop_passes_strict_lint(source, target):
    result = run("lint", "--strict", "--target", target, source)
    assert result.exit_code == 0, result.output


def test_the_game_builds_the_stop_and_nmlc_makes_the_same(game_15, source, tmp_path):
    grf = nfogen.compile(source).grf
    built = game_15.stops(grf, road="MYRD", tram="MYTR")
    assert ([each["status"] for each in built.grfs], built.complaints) == (["active"], [])
    assert [(each["class"], len(each["views"]), each["refused"]) for each in built.by_id.values()] == [("MYST", 12, {})]
    peer = tmp_path / "peer.grf"
    peer.write_bytes(peers.nmlc_build(source))
    assert run("diff", source, peer).exit_code == 0
