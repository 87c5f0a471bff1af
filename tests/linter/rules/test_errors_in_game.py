"""The example of each `error` rule goes wrong in the real game, and its fix does not."""

import pytest
from PIL import Image

import nfogen
from nfogen.api.lint import lint
from nfogen.linter.engine.registry import INVALID_INPUT, all_rules
from nfogen.spec.palettes import COLOURS, DOS

from support.linting import example_and_fix, write_set

RULES = all_rules()
DISABLING = (
    "grf-disabled",
    "label-on-both-kinds",
    "missing-label",
    "stops-loading",
    "tests-later-label",
    "too-many-types",
)
# The pieces of a yard that lose their sprite. The short set comes last, so that no sprites follow it.
MISDRAWN = {
    "blank-sprite": ["depot SE"],
    "layer-without-sprites": ["junctions"],
    "missing-layer": ["bridge X", "bridge Y", "bus bay NE", "truck bay SW"],
    "short-layer": ["straight and dead ends X", "straight and dead ends Y"],
}
PLAYED_ELSEWHERE = ("sprite-past-set", "vehicle-without-name")  # Beside the other cases of their rules.
PURPLE = 0xAD  # Nothing else in a yard has this colour.


def test_every_error_rule_is_tried():
    errors = {name for name, rule in RULES.items() if rule.severity is nfogen.Severity.ERROR}
    assert errors == {*DISABLING, *MISDRAWN, "needs-newer-game", *PLAYED_ELSEWHERE, INVALID_INPUT}


def disabled(project, game, name, files):
    """Which GRFs the game disables. Lint must blame the same ones under this rule."""
    sources = write_set(project, files)
    statuses = [each["status"] for each in game.report(*(nfogen.compile(each).grf for each in sources))["grfs"]]
    found = [source for source, status in zip(sources, statuses, strict=True) if status != "active"]
    findings = lint(*sources, target=game.target, select=[name]).findings
    assert [each.location.file for each in findings if each.severity is nfogen.Severity.ERROR] == found
    return found


@pytest.mark.parametrize("name", DISABLING)
def test_the_game_disables_the_example_and_runs_the_fix(project, game, name):
    example, fix, _ = example_and_fix(RULES[name])
    assert disabled(project, game, name, example)
    assert not disabled(project, game, name, fix)


def test_only_an_older_game_disables_what_needs_a_newer_one(project, game):
    example, fix, _ = example_and_fix(RULES["needs-newer-game"])
    assert bool(disabled(project, game, "needs-newer-game", example)) == (game.version < 15)
    # In an older game, the fix stops the GRF with a message that says why.
    assert bool(disabled(project, game, "stops-loading", fix)) == (game.version < 15)


def test_the_game_misdraws_the_examples_and_draws_the_fixes(project, game):
    files = {}
    for number, name in enumerate(MISDRAWN):
        example, fix, _ = example_and_fix(RULES[name])
        files[f"fix{number}.nml"] = fix["main.nml"].replace("GRVL", f"FIX{number}")
        files[f"bad{number}.nml"] = example["main.nml"].replace("GRVL", f"BAD{number}")
    sources = write_set(project, files)
    sheet = Image.new("P", (8, 8), PURPLE)
    sheet.putpalette(COLOURS[DOS])
    project.write("roads.png", sheet)
    labels = [source.removesuffix(".nml").upper() for source in sources]
    photo = game.photograph(*(nfogen.compile(each).grf for each in sources), types=labels, climate="tropic")

    def pixels(label, piece, colours):
        crops = [photo.image.crop(photo.box(tile, above=16)) for tile in photo.tiles(label, piece)]
        return sum(count for crop in crops for count, colour in crop.getcolors(256 * 256) if colours(*colour))

    def is_purple(*colour):
        return colour == sheet.convert("RGB").getpixel((0, 0))

    def is_blue(red, green, blue):
        """As OpenGFX's question mark is."""
        return blue > 180 and red < 60

    for number, pieces in enumerate(MISDRAWN.values()):
        for piece in pieces:
            assert pixels(f"BAD{number}", piece, is_purple) < pixels(f"FIX{number}", piece, is_purple), (number, piece)
    blank = list(MISDRAWN).index("blank-sprite")
    assert pixels(f"BAD{blank}", "depot SE", is_blue) > pixels(f"FIX{blank}", "depot SE", is_blue) == 0
