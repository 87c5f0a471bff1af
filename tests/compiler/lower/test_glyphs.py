"""`font_glyph`, from the source through the loader to `diff` and back."""

import pytest

from nfogen.compare.sets import compare
from nfogen.grf.actions.graphics import GlyphBlock, Glyphs
from nfogen.loader.stages import Loader

from support.decompiling import Decompiled, contents_of
from support.loading import changes, compiled, setting
from support.peers import nmlc_build
from support.sets import actions, sheet


def glyphs(font="NORMAL", first="0x142", *lefts, width=8):
    sprites = " ".join(f"[{x}, 0, {width}, 8, 0, 0]" for x in lefts or (0,))
    return f'font_glyph({font}, {first}, "gfx/sheet.png") {{ {sprites} }}\n'


NAMED = """
font_glyph marks(MONO, 0x7F) { [0, 0, 8, 8, 0, 0, "gfx/sheet.png"] [8, 0, 8, 8, 0, 0, "gfx/sheet.png"] }
alternative_sprites(marks, ZOOM_LEVEL_IN_2X, BIT_DEPTH_8BPP, "gfx/sheet.png") {
    [0, 0, 16, 16, 0, 0] [16, 0, 16, 16, 0, 0]
}
if (climate == CLIMATE_ARCTIC) { font_glyph(1, 0x141, "gfx/sheet.png") { [16, 0, 8, 8, 0, 1] [] } }
"""


def test_the_grf_is_nmlcs(project):
    ours = project.compile(glyphs() + NAMED).grf
    theirs = nmlc_build(project.source)
    assert actions(ours, Glyphs) == actions(theirs, Glyphs)
    assert actions(ours, Glyphs)[1].blocks == (GlyphBlock(3, 1, 0x7F), GlyphBlock(3, 1, 0x80))
    assert compare(contents_of(theirs), contents_of(ours)).same


def test_a_letter_stands_for_its_number(project):
    assert project.compile(glyphs(first='"ł"')).grf == project.compile(glyphs()).grf


def test_every_character_can_have_a_glyph(project):
    rows = f"template row() {{ {'[] ' * 256} }}\nfont_glyph(SMALL, 0) {{ {'row() ' * 256} }}"
    assert len(Loader([compiled(project, rows)]).load().grfs[0].glyphs) == 0x10000


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (glyphs(font="4"), "the font must be from 0 to 3"),
        (glyphs(font="HUGE"), "unknown name `HUGE`"),
        (glyphs(first="0x10000"), "the character must be from 0 to 65535"),
        (glyphs(first="param[0]"), "the character"),
        (glyphs("NORMAL", "0xFFFF", 0, 8), "runs past U+FFFF"),
        ("font_glyph(NORMAL) { }", "font_glyph name(font, first character, file)"),
    ],
)
def test_mistakes(project, text, message):
    (error,) = project.errors(text)
    assert message in error.message + error.hint
    assert error.location.line == 2


def test_only_the_glyph_that_a_character_ends_up_with_counts(project):
    split = glyphs("NORMAL", "0x143", 8) + glyphs("NORMAL", "0x142", 24) + glyphs()
    assert changes(project, glyphs("NORMAL", "0x142", 0, 8), split) == []


def test_diff_says_what_changed(project):
    ((aspect, change),) = changes(project, glyphs(), glyphs("NORMAL", "0x142", 8))
    assert (aspect, change[:7], change[-6:]) == ("font_glyph NORMAL", "U+0142:", "differ")
    assert changes(project, glyphs(), glyphs("SMALL")) == [
        ("font_glyph NORMAL", "U+0142: no longer has a glyph"),
        ("font_glyph SMALL", "U+0142: now has a glyph"),
    ]


def test_a_transparent_border_widens_a_glyph_under_any_setting(project):
    image = sheet()
    image.paste(0, (8, 0, 16, 8))
    project.write("gfx/sheet.png", image)
    old, new = (f"if (mode == 700) {{ {glyphs(width=width)} }}" for width in (8, 10))
    assert changes(project, old, new, setting("mode", 1000)) == [
        ("font_glyph NORMAL", "U+0142: its width is 8 -> 10", "setting 0 is 700")
    ]


def test_decode_gives_the_blocks_back(project):
    decoded = Decompiled(project.compile(glyphs() + NAMED).grf)
    assert (decoded.has_raw, decoded.level) == (False, "identical")
    assert "font_glyph glyphs_mono_007f(MONO, 0x007F," in decoded
    assert "alternative_sprites(glyphs_mono_007f, ZOOM_LEVEL_IN_2X" in decoded


def test_the_game_loads_them(project, game):
    assert game.report(project.compile(glyphs() + NAMED).grf)["grfs"][0]["status"] == "active"
