"""NFO passes both ways between nfogen and its peers."""

import shutil
from pathlib import Path

import pytest

from nfogen.files.reader import Reader
from nfogen.grf.container import read_container
from nfogen.grf.content import read_contents
from nfogen.nfo.read import read_nfo
from nfogen.sheets.model import SheetOptions

from support.grfs import built, decoded, seen
from support.peers import grfcodec, nmlc

EXAMPLE = Path(__file__).parents[2] / "examples" / "trolleybus"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Holds nmlc's `set.grf` and `set.nfo`."""
    folder = shutil.copytree(EXAMPLE, tmp_path_factory.mktemp("peers") / "set")
    nmlc("--no-cache", "--grf", "set.grf", "--nfo", "set.nfo", "main.nml", cwd=folder)
    return folder


def content_of(grf):
    return seen(read_contents(read_container(grf.read_bytes())))


def content_from(nfo):
    return seen(read_nfo(str(nfo), Reader(), SheetOptions()).contents)


def test_nmlcs_grf_comes_back(folder):
    grf = (folder / "set.grf").read_bytes()
    assert built(decoded(grf)).data == grf


def test_we_read_nmlcs_nfo(folder):
    assert content_from(folder / "set.nfo") == content_of(folder / "set.grf")


@pytest.mark.parametrize("flags", [(), ("-x",), ("-xx",), ("-o", "pcx")], ids=" ".join)
def test_we_read_grfcodecs_nfo(folder, tmp_path, flags):
    shutil.copy(folder / "set.grf", tmp_path)
    grfcodec("-s", "-d", *flags, "set.grf", cwd=tmp_path)
    assert content_from(tmp_path / "sprites" / "set.nfo") == content_of(folder / "set.grf")


@pytest.mark.parametrize("container", ["1", "2"])
def test_grfcodec_reads_our_nfo_and_its_grf_comes_back(folder, project, container):
    for name, data in decoded((folder / "set.grf").read_bytes()).items():
        project.write(name, data)
    done = grfcodec("-s", "-e", "-g", container, "main.grf", ".", cwd=project.folder)
    grf = project.folder / "main.grf"
    assert "Warning" not in done.stderr
    assert content_of(grf) == content_of(folder / "set.grf")
    assert built(decoded(grf.read_bytes())).data == grf.read_bytes()
