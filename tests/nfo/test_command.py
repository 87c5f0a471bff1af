"""`nfogen decode`."""

import errno
import os
import random
import tarfile
from io import BytesIO
from pathlib import Path

import pytest

from nfogen.diagnostics import InputError
from nfogen.files.archive import read_grf_bytes
from nfogen.files.reader import Reader
from nfogen.nfo import decode as decoding
from nfogen.nfo.decoded import DecodedReader
from nfogen.nfo.read import read_nfo
from nfogen.sheets.model import SheetOptions

from support.grfs import container_2, image, mutated, rounds, with_sprites

GRF = container_2(with_sprites([image(4, 2, 1, b"ab")], [image(4, 2, 1, b"cd")]))


@pytest.fixture
def decode(project):
    def decode(data=GRF, *flags, name="set.grf"):
        project.write(name, data)
        return project.run("decode", name, "--format", "nfo", "-o", "out", *flags)

    return decode


def rebuilt():
    return read_nfo("out/main.nfo", Reader(), SheetOptions())


def tar(members):
    file = BytesIO()
    with tarfile.open(fileobj=file, mode="w") as archive:
        for name, data in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, BytesIO(data))
    return file.getvalue()


def test_it_writes_and_verifies(decode):
    result = decode()
    assert (result.exit_code, result.stderr) == (0, "")
    assert "Verified: the files rebuild the GRF byte for byte." in result.stdout
    assert sorted(os.listdir("out")) == ["main.kept", "main.nfo", "sprites"]
    assert rebuilt().data == GRF


def test_no_verify(decode):
    assert "Verified" not in decode(GRF, "--no-verify").stdout
    assert rebuilt().data == GRF


def test_verifying_notices_a_wrong_result(decode, monkeypatch):
    monkeypatch.setattr(decoding, "write_sidecar", lambda _: b"")
    result = decode()
    assert (result.exit_code, "do not rebuild the GRF" in result.stderr, "Verified" in result.stdout) == (
        1,
        True,
        False,
    )


def test_nothing_is_replaced_without_force(decode, project):
    mine, notes = project.write("out/sprites/8bpp-001.png", "mine"), project.write("out/notes.txt", "notes")
    result = decode()
    assert (result.exit_code, "--force" in result.stderr) == (1, True)
    assert (mine.read_text(), os.path.exists("out/main.nfo")) == ("mine", False)
    assert decode(GRF, "--force").exit_code == 0
    assert (rebuilt().data, notes.read_text()) == (GRF, "notes")


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege")
def test_a_link_does_not_lead_out_of_the_folder(decode):
    os.makedirs("out")
    os.symlink("../gfx", "out/sprites")
    assert "leads out of the output folder" in decode(GRF, "--force").stderr
    assert os.listdir("gfx") == ["sheet.png"]


def test_a_full_disk_leaves_the_earlier_result_whole(decode, monkeypatch):
    def filling(path, mode):
        if os.path.basename(path) == "2":
            raise OSError(errno.ENOSPC, "No space left on device")
        return Path(path).open(mode)

    decode()
    monkeypatch.setattr("nfogen.cli.decode.open", filling, raising=False)
    result = decode(GRF.replace(b"Test", b"Best"), "--force")
    assert (result.exit_code, "No space left" in result.stderr) == (1, True)
    assert (rebuilt().data, len(os.listdir("out"))) == (GRF, 3)


def test_a_file_that_is_cut_short_is_saved_as_far_as_it_goes(decode):
    result = decode(GRF[:-6])
    assert result.exit_code == 1
    assert f"set.grf: sprite 5, offset 0x{len(GRF) - 25:X}: error: the file ends inside" in result.stderr
    assert (rebuilt().data, "was damaged" in rebuilt().warnings[0].message) == (GRF[:-6], True)
    os.remove("out/main.kept")
    assert [sprite.images[0].pixels() for sprite in rebuilt().contents[4:]] == [b"ab", b"\0"]


@pytest.mark.parametrize("data", [b"", b"PK\3\4" + bytes(99), b"grf { }\n"])
def test_not_a_grf(decode, data):
    result = decode(data)
    assert (result.exit_code, result.stderr) == (1, "set.grf: sprite 0, offset 0x0: error: the file is not a GRF\n")
    assert not os.path.exists("out")


def test_a_tar_as_the_game_downloads_it(decode):
    archive = tar({"Set-1.0/readme.txt": b"Hello", "Set-1.0/._set.grf": b"?", "../Set-1.0/Set.GRF": GRF})
    assert decode(archive, name="Set-1.0.TAR").exit_code == 0
    assert rebuilt().data == GRF


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (tar({"readme.txt": b""}), "holds no `.grf` file"),
        (tar({"a.grf": GRF, "b.grf": GRF}), "holds 2 GRFs: `a.grf`, `b.grf`"),
        (tar({"a.grf": GRF})[: 512 + 30], "sprite 1, offset 0x18: error: the file ends inside this sprite"),
        (b"not an archive", "not a whole, uncompressed tar archive"),
    ],
    ids=["none", "two", "cut short", "other"],
)
def test_a_bad_tar(decode, data, message):
    result = decode(data, name="set.tar")
    assert (result.exit_code, message in result.stderr) == (1, True)


def test_fuzz_a_damaged_tar_gives_bytes_or_an_error():
    archive, refused = tar({"é" * 60 + "/readme.txt": b"Hello", "set.grf": GRF})[:3072], 0
    for seed in rounds(300):
        try:
            assert len(read_grf_bytes("a.tar", DecodedReader({"a.tar": mutated(random.Random(seed), archive)}))) < 3100
        except InputError:
            refused += 1
    assert 30 < refused < len(rounds(300))
