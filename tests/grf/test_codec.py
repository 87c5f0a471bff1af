"""The sprite codec, in C and in Python."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from nfogen.grf import codec, pure_codec

from support import codec_fuzz
from support.grfs import chunked, rounds
from support.peers import require

NO_SHEET = (b"", 0, 0)
twins = pytest.mark.parametrize("twin", [codec, pure_codec], ids=["installed", "python"])


@twins
def test_unpack(twin):
    assert twin.unpack(b"..\2ab\xd8\2!", 2, 7) == (b"abababa", 7)
    assert twin.unpack(b"\0" + bytes(range(128)), 0, 128) == (bytes(range(128)), 129)


@twins
@pytest.mark.parametrize(
    ("data", "size", "message"),
    [
        (b"\3ab", 3, "cut short"),
        (b"\3abc", 2, "too long"),
        (b"\1a\xf0\2", 3, "before its start"),
        (b"\1a\xf0\0", 3, "before its start"),
        (b"", (64 << 20) + 1, "out of range"),
    ],
)
def test_damaged_compression(twin, data, size, message):
    with pytest.raises(ValueError, match=message):
        twin.unpack(data, 0, size)


@twins
@pytest.mark.parametrize("row", [[(2, 3, b"abc")], [(0, 3, b"abc"), (0, 3, b"abc")]], ids=["too wide", "overlapping"])
def test_damaged_rows(twin, row):
    with pytest.raises(ValueError, match="row of the sprite is damaged"):
        twin.unchunk(chunked([row], 1), 4, 1, 1, 2, 1)


@twins
@pytest.mark.parametrize("shape", [(-1, 0, 1, 2, 1), (1 << 16, 0, 1, 2, 1), (1, 0, 6, 2, 1), (1, 0, 1, 3, 1)])
def test_impossible_shapes(twin, shape):
    with pytest.raises(ValueError, match="out of range"):
        twin.unchunk(b"", *shape)


@twins
def test_encoding_crops_and_packs(twin):
    sheet = (bytes(22) + b"\0" + b"\7" * 20 + b"\0", 22, 1)
    assert twin.encode_sheet(NO_SHEET, sheet, [(0, 0, 22, 2, 0, 0, True)], True) == [
        (1, 1, 20, 1, 0, b"\1\7\x80\1\xe8\1")
    ]


def test_a_large_sprite_has_long_offsets_in_both_twins():
    sheet, cuts = ((b"RGBA" * 299 + bytes(4)) * 60, 300, 4), [(0, 0, 300, 60, 0, 0, False)]
    encoded = codec.encode_sheet(sheet, NO_SHEET, cuts, True)
    *_, size, packed = encoded[0]
    assert encoded == pure_codec.encode_sheet(sheet, NO_SHEET, cuts, True)
    assert codec.unchunk(codec.unpack(packed, 0, size)[0], 300, 60, 4, 4, 2) == sheet[0]


def test_fuzz_the_twins_agree():
    if not codec.NATIVE and not os.environ.get("CI"):
        pytest.skip("the C codec is not built")
    assert codec.NATIVE
    assert min(codec_fuzz.compare(codec, rounds(400))) > 400


@pytest.mark.skipif(sys.platform != "linux", reason="the sanitizer is preloaded as on Linux")
def test_fuzz_under_address_sanitizer(tmp_path):
    gcc, build = require("gcc", "install the package gcc"), tmp_path / "_codec.so"
    flags = ["-shared", "-fPIC", "-g", "-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    source = Path(codec.__file__).with_name("_codec.c")
    subprocess.run([gcc, *flags, "-I", sysconfig.get_paths()["include"], source, "-o", build], check=True)
    environment = os.environ | {
        "LD_PRELOAD": subprocess.check_output([gcc, "-print-file-name=libasan.so"], text=True).strip(),
        "ASAN_OPTIONS": "detect_leaks=0",
        "PYTHONMALLOC": "malloc",
        "PYTHONPATH": str(Path(__file__).parents[1]),
    }
    command = [sys.executable, "-m", "support.codec_fuzz", build, str(len(rounds(150)))]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert min(map(int, done.stdout.split())) > 150
