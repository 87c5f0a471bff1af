"""NFO as grfcodec, nmlc and people write it."""

import pytest

from nfogen.diagnostics import InputError, SourceError
from nfogen.files.reader import Reader
from nfogen.grf.content import Sound
from nfogen.grf.images import NO_CROP
from nfogen.nfo.read import read_nfo
from nfogen.nfo.write import nfo_text
from nfogen.sheets.model import Picture, SheetOptions
from nfogen.spec.palettes import DOS, WINDOWS
from nfogen.syntax.nfo import parse_data

from support.grfs import COUNT
from support.sets import sheet

FIRST = "0 * 4 00 00 00 00\n"
PICTURE = "1 gfx/sheet.png 8bpp 1 2 8 4 -3 5 normal"


@pytest.fixture
def read(project):
    def read(text, name="main.nfo", **options):
        project.write(name, text)
        return read_nfo(name, Reader(), SheetOptions(**options))

    return read


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ("0a FF 1 abc", "0A FF 01 AB 0C"),
        ('01 // "a\n02 # b\n03 ; c\n"//#;"', "01 02 03 2F2F233B"),
        (r'"a\n\"\\\0D1\UE088é"', "61 0D 22 5C 0D 31 EE8288 C3A9"),
        (r"\b10 \w300 \d70000 \d-1 \b-2", "0A 2C01 70110100 FFFFFFFF FE"),
        (r"\bx1F \wxABC \dx01020304 \w12// c", "1F BC0A 04030201 0C00"),
        (r"\b*254 \b*255 \b*x1234", "FE FFFF00 FF3412"),
        (r"\b1950 \w1920-1-2 \w2/1/1920 \w50-1-1 \d1920-01-01 \d1-1-1920", "1E 0100 0100 CE2A 51B30A00 51B30A00"),
        (r"\2+ \2u/ \2/ \2sto \2s \2>> \7gG \7C \D= \DF \Du<<// c", "00 08 06 0E 0E 16 08 0C 00 01 05"),
    ],
)
def test_data(text, data):
    assert parse_data(text) == bytes.fromhex(data)


def test_a_mistake_in_part_of_a_text_has_its_offset_in_the_whole():
    assert parse_data("raw { 01 02 } 03", 5, 12) == b"\1\2"
    with pytest.raises(SourceError) as caught:
        parse_data("raw { 01 0x }", 5, 12)
    assert caught.value.at == 10


def test_lines(read):
    result = read(f'// Escapes: @20 mine\n{FIRST}\n-1*0 0C\n  12 34 // a.png 1\n# note\n "x.png 1" \\mine\n-1 * -1 00')
    assert result.contents == [COUNT, b"\x0c\x12\x34x.png 1\x20", b"\0"]
    assert ([each.line for each in result.locations], result.warnings) == ([2, 4, 8], ())


@pytest.mark.parametrize(("version", "data"), [(6, b"\x0ca\\n"), (7, b"\x0ca\r"), (32, b"\x0ca\r")])
def test_a_backslash_in_a_string_depends_on_the_version(read, version, data):
    assert read(f'// Made\n// (Info version {version})\n{FIRST}1 * 0 0C "a\\n"').contents[1] == data


@pytest.mark.parametrize(
    "line",
    [
        "1 gfx/sheet.png 8bpp 1 2 8 4 -3 5 normal nocrop chunked # note",
        "-1\tGFX\\Sheet.PNG\t8bpp\t1 2 8 4 -3 5 normal nocrop",
        "gfx/my sheet.pcx 1 2 49 4 8 -3 5 // as in versions 6 and 7",
    ],
)
def test_pictures(read, project, line):
    project.write("gfx/my sheet.pcx", sheet())
    (image,) = read(FIRST + line).contents[1].images
    assert (image.pixels(), image.x, image.y) == (sheet().crop((1, 2, 9, 6)).tobytes(), -3, 5)
    assert image.info & NO_CROP


def test_alternatives_masks_and_sounds(read, project):
    project.write("gfx/big.png", sheet().convert("RGB"))
    project.write("a horn.wav", b"RIFF")
    result = read(f"{FIRST}{PICTURE}\n| gfx/big.png 32bpp 0 0 2 1 0 0 zi4\n| gfx/sheet.png mask 5 0\n2 ** a horn.wav ")
    big = result.contents[1].images[1]
    assert (big.zoom, big.pixels()[3::4]) == (1, sheet().tobytes()[5:7])
    assert result.contents[2] == Sound(b"a horn.wav", b"RIFF")
    assert result.files == ("main.nfo", "gfx/sheet.png", "gfx/big.png", "a horn.wav")


@pytest.mark.parametrize("name", ["set/sprites/art.png", "set/art.png", "art.png"])
def test_a_sheet_is_found_beside_the_text_above_it_or_in_the_current_folder(read, project, name):
    project.write(name, sheet())
    assert read(FIRST + PICTURE.replace("gfx/sheet", "art"), "set/sprites/a.nfo").files[1].replace("\\", "/") == name


@pytest.mark.parametrize(
    ("declared", "palettes", "stored"),
    [
        ("W", [DOS], [136]),
        ("W", [DOS, WINDOWS], [136, 136]),
        ("D", [WINDOWS], [136]),
        ("D", [DOS, WINDOWS], [136, 3]),
    ],
)
def test_indices_stay_as_they_are_unless_a_dos_set_mixes_palettes(read, project, declared, palettes, stored):
    text = f'{FIRST}1 * 0 14 "CINFOBPALS" \\w1 "{declared}" 00 00\n'
    for palette in palettes:
        project.write(f"{palette}.png", sheet(palette=palette).point(lambda _: 136))
        text += f"-1 {palette}.png 8bpp 0 0 1 1 0 0 normal\n"
    result = read(text)
    assert [sprite.images[0].pixels()[0] for sprite in result.contents[2:]] == stored
    assert len(result.warnings) == ((declared, palettes) == ("D", [WINDOWS]))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", " \t\r\n").encode(),
        lambda text: text.replace(" ", "\t").rstrip().encode(),
        lambda text: text.encode() + b"// caf\xe9\n\x1a",
    ],
)
def test_as_editors_save_it(read, save):
    text = f'// (Info version 6)\n{FIRST}1 * 0 0C "é\\"\n{PICTURE}\n'
    assert read(save(text)).data == read(text).data


def test_a_string_keeps_the_bytes_of_its_file(read):
    assert read(FIRST.encode() + b'1 * 0 0C "\xe9"').contents[1] == b"\x0c\xe9"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("1 * 1 0G", "2:8: `G` is not part of a byte"),
        ('1 * 1 "abc', "2:7: the string does not end"),
        (r'1 * 1 "a\q"', "2:9: this is not an escape"),
        (r"1 * 1 \2what", "2:7: there is no escape"),
        (r"1 * 1 \b256", "2:7: the value does not fit"),
        (r"1 * 1 \d1950-2-30", "2:7: there is no date"),
        (r"1 * 1 \w1900-1-1", "2:7: .* before 1920"),
        (r"1 * 1 \w(1 2 +)", "2:7: .* needs a number"),
        ("1 * 0", "2:1: the pseudo-sprite has no bytes"),
        ("1 * 0C", "2:5: the size is missing"),
        ("1 ** none.wav", "2:6: there is no file `none.wav`"),
        ("1 gfx/shet.png 8bpp 0 0 1 1 0 0 normal", "2:3: there is no file"),
        ("1 gfx/sheet.png 8bpp 0 0 1 1 0 0", "2:33: `zoom` is missing"),
        ("1 gfx/sheet.png 8bpp 0 0 0 1 0 0 normal", "2:26: `xsize` must be a whole number from 1"),
        ("1 gfx/sheet.png 8bpp 0 0 1 1 0 0 zi3", "2:34: `zi3` is not a zoom level"),
        ("1 gfx/sheet.png 16bpp 0 0 1 1 0 0 normal", "2:17: `16bpp` is not a depth"),
        ("1 gfx/sheet.png 8bpp 60 0 9 1 0 0 normal", "2:3: the sprite reaches to"),
        ("1 gfx/sheet.png 8bpp 0 0 65535 65535 0 0 normal", "2:3: .* over the limit"),
        ("| gfx/sheet.png 8bpp 0 0 1 1 0 0 normal", r"2:3: `\|` adds a picture"),
        (f"{PICTURE}\n| gfx/sheet.png mask 0 0", "3:3: a mask must follow its 32bpp picture"),
        (f"{PICTURE}\n 00 01", "3:2: these bytes belong to no pseudo-sprite"),
    ],
)
def test_mistakes(read, line, message):
    with pytest.raises(InputError, match=f"^main.nfo:{message}"):
        read(FIRST + line)


def test_all_mistakes_are_reported_at_their_original_lines(read):
    with pytest.raises(InputError) as caught:
        read(f'{FIRST}1 * 1 0G\n# 40 "part.pnfo"\n2 * 1 0H\n')
    assert [each.location[:2] for each in caught.value.diagnostics] == [("main.nfo", 2), ("part.pnfo", 40)]


def test_wrong_sizes_share_a_warning(read):
    (warning,) = read(f"{FIRST}1 * 9 0C 00\n2 * 1 0C 00").warnings
    assert warning.message == "the size says 9, but the pseudo-sprite has 2 bytes, and 1 more sizes are wrong"


@pytest.mark.parametrize("name", ["gfx/sheet.png", "#1 a.png", "ab;c.png"])
def test_the_nfo_of_a_compiled_set_names_its_own_files(read, project, name):
    project.write(name, sheet())
    project.write("horn.wav", b"RIFF")
    original = read(f"{FIRST}{PICTURE}\n2 gfx/sheet.png 8bpp 0 0 64 32 0 0 normal\n3 ** horn.wav").contents
    part = Picture(name, False, None, 1, 2, 8, 4, 0, 0, -3, 5, 0, 0, 0, 0)
    whole = Picture(name, False, None, *[0] * 12)
    text = nfo_text(original, [(), (part,), (whole,), ()], {3: "horn.wav"}, first_number=100)
    assert "  103 ** horn.wav\n" in text
    assert read(text).contents == original
