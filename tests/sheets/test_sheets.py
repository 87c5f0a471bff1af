"""From image files to sprites."""

import pytest
from PIL import Image

from nfogen.grf.actions import Information, Replace, ReplaceNew
from nfogen.spec.palettes import COLOURS, DOS, WINDOWS
from nfogen.spec.sprites import REPLACEMENTS

from support.sets import actions, sheet, sprites


def whole(name="gfx/sheet.png"):
    return f'replace(1313, "{name}") {{ [0, 0] }}\n'


def declared(grf, name):
    return next(node.data for node in actions(grf, Information)[0].nodes[0].children if node.id == name)


def transparent(image):
    copy = image.copy()
    copy.info["transparency"] = 0
    return copy.convert("RGBA")


def reindexed(image):
    return image.remap_palette([150, 0, 60, 20])


SAVED_AS = {
    "rgb.png": lambda image: image.convert("RGB"),
    "rgba.png": transparent,
    "reindexed.png": reindexed,
    "quantised.png": lambda image: transparent(image).quantize(4, Image.Quantize.FASTOCTREE),
    "same.pcx": lambda image: image,
    "same.bmp": lambda image: image,
    "same.gif": lambda image: image,
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_any_way_of_saving_gives_the_same_sprite(project, name):
    project.write(name, SAVED_AS[name](sheet()))
    assert project.compile(whole(name)).grf == project.compile(whole()).grf
    assert sprites(project.compile(whole(name)).grf)[0][0].pixels() == sheet().tobytes()


@pytest.mark.parametrize(
    ("colour", "words"), [((1, 2, 3, 255), "#010203 at pixel (9, 5)"), ((16, 16, 16, 9), "alpha 9")]
)
def test_a_colour_outside_the_palette_is_named(project, colour, words):
    image = transparent(sheet())
    image.putpixel((9, 5), colour)
    project.write("odd.png", image)
    assert words in project.errors(whole("odd.png"))[0].message
    assert project.compile('replace(1313, "odd.png") { [10, 0, 8, 8, 0, 0] }').grf


def test_every_colour_outside_the_palette_is_named_once_with_the_nearest(project):
    image = transparent(sheet())
    for pixel, colour in (((1, 1), (17, 15, 16)), ((2, 1), (17, 15, 16)), ((12, 3), (254, 254, 254))):
        image.putpixel(pixel, colour)
    project.write("odd.png", image)
    first, second = project.errors('replace(1313, "odd.png") {\n[0, 0, 8, 8, 0, 0]\n[8, 0, 8, 8, 0, 0] }')
    assert "#110F10 at pixel (1, 1)" in first.message and "#101010, at index 1" in first.hint
    assert "#FEFEFE at pixel (12, 3)" in second.message and "#FCFCFC, at index 15" in second.hint
    assert second.location.line == first.location.line + 1


def test_a_photograph_does_not_drown_the_other_errors(project):
    image = Image.new("RGB", (64, 32))
    image.putdata([(1, n % 256, n // 256) for n in range(64 * 32)])
    project.write("photo.png", image)
    errors = project.errors(whole("photo.png"))
    assert len(errors) == 65 and sum("more than 64 colours" in each.message for each in errors) == 1


def test_windows_sheets_are_converted_only_beside_dos_ones(project):
    image = Image.new("P", (1, 1), 215)
    image.putpalette(COLOURS[WINDOWS])
    project.write("win.pcx", image.resize((2, 1)))

    def outcome(text, **options):
        grf = project.compile(text, **options).grf
        return declared(grf, b"PALS"), sprites(grf)[0][0].pixels()[0]

    assert outcome(whole("win.pcx")) == (b"W", 215)
    assert outcome(whole("win.pcx") + whole()) == (b"D", 1)
    assert outcome(whole("win.pcx")) == (b"W", 215)
    assert outcome(whole("win.pcx"), palette="DOS") == (b"D", 1)
    assert "DOS palette" in project.errors(whole(), palette="WIN")[0].message


ALTERNATIVES = """
    replace r(1313, "gfx/sheet.png") { [0, 0, 2, 1, 0, 0] [] }
    alternative_sprites(r, ZOOM_LEVEL_IN_2X, BIT_DEPTH_32BPP, "colour.png", "gfx/sheet.png") {
        [0, 0, 2, 1, -4, 5, NOCROP, [3, 1]] [0, 0]
    }
    alternative_sprites(r, ZOOM_LEVEL_NORMAL, BIT_DEPTH_32BPP, "colour.png") { [0, 0] [] }
"""


def test_alternatives_and_masks(project):
    project.write("colour.png", Image.frombytes("RGBA", (2, 1), bytes(range(1, 9))))
    grf = project.compile(ALTERNATIVES).grf
    ((plain, full, masked),) = sprites(grf)
    mask = sheet().crop((3, 1, 5, 2)).tobytes()
    assert (plain.depth, full.pixels(), declared(grf, b"BLTR")) == (1, bytes(range(1, 9)), b"3")
    assert (masked.zoom, masked.x, masked.y) == (2, -4, 5)
    assert masked.pixels() == bytes([1, 2, 3, 4, mask[0], 5, 6, 7, 8, mask[1]])
    assert len(sprites(project.compile(ALTERNATIVES, keep_extra_zoom=False).grf)[0]) == 2
    assert declared(project.compile(ALTERNATIVES, keep_32bpp=False).grf, b"BLTR") == b"8"


def test_cropping_keeps_the_position(project):
    image = Image.new("P", (8, 8))
    image.putpalette(COLOURS[DOS])
    image.paste(20, (2, 3, 5, 4))
    project.write("dot.png", image)
    text = 'replace(1313, "dot.png") { [-4, -4] [-4, -4, NOCROP] }'
    shapes = [images[0][2:6] for images in sprites(project.compile(text, crop=True).grf)]
    assert shapes == [(1, 3, -2, -1), (8, 8, -4, -4)]


def test_without_compression_the_pixels_are_the_same(project):
    packed, loose = (sprites(project.compile(whole(), compress=flag).grf)[0][0] for flag in (True, False))
    assert packed.pixels() == loose.pixels()
    assert len(packed.data) < len(loose.data)


def test_nested_templates(project):
    text = """
        const CELL = 4;
        template cell(n, file) { [n * CELL, 0, CELL, 2, n, 0, file] }
        template pair(n) { first: cell(n, "gfx/" + "sheet.png") cell(n + 1, "gfx/sheet.png") }
        replace(1313) { pair(0) pair(5) }
    """
    found = [(images[0].x, images[0].pixels()) for images in sprites(project.compile(text).grf)]
    assert found == [(n, sheet().crop((4 * n, 0, 4 * n + 4, 2)).tobytes()) for n in (0, 1, 5, 6)]


@pytest.mark.parametrize("name", REPLACEMENTS)
def test_every_type_of_replacement(project, name):
    row = REPLACEMENTS[name]
    built = project.compile(f"replacenew({name}) {{ {'[] ' * (row.sprites or 1)} }}", strict=True)
    assert actions(built.grf, ReplaceNew) == [ReplaceNew(row.number, row.sprites or 1, None)]


def test_partial_and_long_replacements(project):
    grf = project.compile(f'replacenew(TRAMWAY, "gfx/sheet.png", 4) {{ [0, 0] }} replace(100) {{ {"[] " * 300} }}').grf
    assert actions(grf, ReplaceNew) == [ReplaceNew(0x0B, 1, 4)]
    assert actions(grf, Replace)[0].blocks == ((255, 100), (45, 355))


def test_recolour_tables(project):
    grf = project.compile("replace(775) { recolour_sprite { 1..3: 11..13; 5..6: 9; } }", palette="DOS").grf
    assert bytes([0, 0, 11, 12, 13, 4, 9, 9, 7]) + bytes(range(8, 256)) in grf


@pytest.mark.parametrize("cut", [0, 20, 900, -40])
def test_a_damaged_image(project, cut):
    data = (project.folder / "gfx/sheet.png").read_bytes()
    project.write("bad.png", data[:cut])
    (error,) = project.errors(whole("bad.png"))
    assert ("bad.png" in error.message, error.location.line) == (True, 2)
