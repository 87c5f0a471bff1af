from random import Random

import pytest
from PIL import Image

from nfogen.compare.pixels import Pixels
from nfogen.compare.sets import compare
from nfogen.grf.content import Sprite
from nfogen.grf.images import INDEX
from nfogen.grf.images import Image as StoredImage
from nfogen.spec.features.roadtypes import ROAD_TYPES
from nfogen.spec.palettes import DOS, WINDOWS

from support.loading import changes, compiled
from support.sets import road, sheet

FRAME = "[0, 0, 16, 16, -8, -4]"


def source(layer="underlay", frames=FRAME, alternative=""):
    alternatives = f'alternative_sprites(s, {alternative}, "gfx/colour.png") {{ {FRAME} }}' * bool(alternative)
    return f'spriteset(s, "gfx/sheet.png") {{ {frames} }} {alternatives}' + road(graphics=f"{layer}: s;")


def repainted(project, text, name, image, position, colours):
    grfs = []
    for colour in colours:
        image.putpixel(position, colour)
        project.write(name, image)
        grfs.append(compiled(project, text))
    return [each[1:3] for each in compare(*grfs).differences]


@pytest.mark.parametrize("layer", ROAD_TYPES.layers, ids=lambda layer: layer.name)
def test_a_single_pixel_is_seen_in_each_layers_last_sprite(project, layer):
    text = source(layer.name, "[32, 0, 16, 16, 0, 0] " * (layer.sprites - 1) + FRAME)
    found = repainted(project, text, "gfx/sheet.png", sheet(), (5, 5), (20, 21))
    assert found == [(layer.name, f"sprite {layer.sprites - 1}: 1 pixel differs")]


@pytest.mark.parametrize(
    ("colours", "expected"),
    [
        ([(1, 2, 3, 255), (1, 2, 4, 255)], ["sprite 0: 1 pixel differs in its 32bpp ZOOM_LEVEL_IN_2X version"]),
        ([(1, 2, 3, 255), (1, 2, 3, 254)], ["sprite 0: 1 pixel differs in its 32bpp ZOOM_LEVEL_IN_2X version"]),
        ([(1, 2, 3, 0), (9, 9, 9, 0)], []),
    ],
)
def test_full_colour_counts_where_it_shows(project, colours, expected):
    text, image = source(alternative="ZOOM_LEVEL_IN_2X, BIT_DEPTH_32BPP"), Image.new("RGBA", (16, 16), "red")
    assert [change for _, change in repainted(project, text, "gfx/colour.png", image, (5, 5), colours)] == expected


def test_an_offset_a_missing_zoom_and_a_short_set_are_seen(project):
    project.write("gfx/colour.png", Image.new("RGBA", (16, 16), "red"))
    news = (
        source(frames="[0, 0, 16, 16, -8, -3]"),
        source(alternative="ZOOM_LEVEL_NORMAL, BIT_DEPTH_32BPP"),
        source(frames=FRAME * 2),
    )
    assert [changes(project, source(), new)[-1][1] for new in news] == [
        "sprite 0: it moves by (0, 1)",
        "sprite 0: its 32bpp version is added",
        "1 sprite -> 2 sprites",
    ]


def test_cropping_compression_and_the_palette_are_no_difference(project):
    image = sheet(palette=WINDOWS)
    image.paste(0, (0, 0, 16, 3))
    image.putpixel((5, 5), 88)  # The two palettes keep this colour at different indices.
    project.write("gfx/sheet.png", image)
    plain = compiled(project, source(), compress=False)
    for options in ({"crop": True}, {"palette": "DOS"}):
        other = compiled(project, source(), **options)
        assert other != plain
        assert compare(plain, other).same


def test_equal_indices_in_another_palette_differ(project):
    image = sheet()
    image.putpixel((5, 5), 88)
    project.write("gfx/sheet.png", image)
    dos = compiled(project, source())
    windows = [each.replace(b"PALS\1\0D", b"PALS\1\0W") if isinstance(each, bytes) else each for each in dos]
    assert [each.change for each in compare(dos, windows).differences] == ["sprite 0: 1 pixel differs"]


def test_only_the_visible_part_of_an_image_counts():
    def digest(picture, x=0, y=0):
        size = picture.width * picture.height
        image = StoredImage(INDEX, 0, picture.height, picture.width, x, y, size, bytes([size]) + picture.tobytes())
        return Pixels(DOS, DOS).digest(Sprite((image,)), 0)

    rng = Random(0)
    for _ in range(300):
        picture = Image.new("L", (rng.randint(1, 11), rng.randint(1, 11)))
        *_, last = points = {(rng.randrange(picture.width), rng.randrange(picture.height)) for _ in range(3)}
        for point in points:
            picture.putpixel(point, rng.choice((1, 0x80, 0xFF)))
        whole, box = digest(picture), picture.getbbox()
        assert whole == digest(picture.crop(box), *box[:2]) != digest(picture, 1, 0)
        picture.putpixel(last, 0)
        assert digest(picture) != whole
