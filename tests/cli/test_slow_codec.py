"""Where the Python codec runs, a long command says so once."""

import runpy
import sys

import pytest

from nfogen.grf import codec, slow_codec

from support.sets import header, sheet

NOTE = "note: this is slow because nfogen was installed without its fast sprite codec"


@pytest.fixture
def without_extension(project, monkeypatch):
    """A set with two sheets, and the codec as it is where the extension is missing."""
    project.write("gfx/other.png", sheet(seed=1))
    project.write("main.nml", header() + 'replace(1) { [0, 0, "gfx/sheet.png"] [0, 0, "gfx/other.png"] }')
    monkeypatch.setitem(sys.modules, "nfogen.grf._codec", None)
    fallback = runpy.run_path(codec.__file__)
    assert not fallback["NATIVE"]
    monkeypatch.setattr("nfogen.sheets.job.encode_sheet", fallback["encode_sheet"])
    monkeypatch.setattr("nfogen.grf.images.unpack", fallback["unpack"])
    return project


@pytest.mark.parametrize(
    ("command", "notes"),
    [("compile -n --strict main.nml", 1), ("compile -n --quiet main.nml", 0), ("decode main.grf -o decoded", 1)],
)
def test_a_long_command_says_so_once(without_extension, monkeypatch, command, notes):
    assert without_extension.run("compile", "-n", "main.nml").output == ""
    monkeypatch.setattr(slow_codec, "NOTICEABLE_SECONDS", 0)
    result = without_extension.run(*command.split())
    assert (result.exit_code, result.stderr.count(NOTE), result.stderr.count("pip install")) == (0, notes, notes)
    assert NOTE not in result.stdout


def test_the_c_codec_says_nothing(project, monkeypatch):
    if not codec.NATIVE:
        pytest.skip("the C codec is not built")
    monkeypatch.setattr(slow_codec, "NOTICEABLE_SECONDS", 0)
    project.write("main.nml", header() + 'replace(1) { [0, 0, "gfx/sheet.png"] }')
    assert project.run("compile", "-n", "main.nml").output == ""
