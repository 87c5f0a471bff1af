"""Each row that has a version works in the real game from that release on, and not before."""

from PIL import Image

import nfogen
from nfogen.grf.actions import build_action
from nfogen.grf.actions.properties import Properties, PropertyValues
from nfogen.loader.game import Status
from nfogen.loader.scenarios.inputs import Scenario
from nfogen.loader.stages import Loader
from nfogen.spec.features import FEATURES
from nfogen.spec.features.badges import BADGES
from nfogen.spec.features.roadtypes import ROAD_TYPES
from nfogen.spec.features.roadvehs import ROAD_VEHICLES
from nfogen.spec.operations import EXTENDED_STRINGS, EXTENDED_STRINGS_SINCE
from nfogen.spec.palettes import COLOURS, DOS
from nfogen.spec.rows import WIRE_SIZES, Wire
from nfogen.spec.sprites import REPLACEMENTS
from nfogen.spec.targets import TARGETS
from nfogen.spec.text import CODES
from nfogen.spec.variables import GAME_SETTINGS
from nfogen.spec.versions import FIRST, Version

from support.decompiling import contents_of
from support.sets import ENGLISH, header, road

GUARD = "if (openttd_version >= version_openttd(15, 0))"
WITH_BADGE = 'badges: ["a/b"];'
EMPTY = {**dict.fromkeys(WIRE_SIZES, 0), Wire.EXTENDED_BYTE: 0, Wire.LABEL: b"TEST", Wire.TEXT: b"a/b"}
EMPTY[Wire.EIGHT_BYTES] = (0,) * 8
ARGUMENTS = {"": "", "roadtype": '("ROAD")', "tramtype": '("ELRL")', "badge": '("a/b")'}


def newer(rows):
    return [row for row in rows if row.since > FIRST and getattr(row, "in_game", True)]


def build(project, text, number=0):
    project.write("main.nml", header().replace(r"TS\01\01", rf"TS\01\{number:02X}") + text)
    return nfogen.compile("main.nml").grf


def raw(record):
    return f"raw {{ -1 * 0 {record} }}\n"


def setting_of(feature, row, number):
    """A record that sets one property. An item that needs a label or another property gets that first."""
    values = [PropertyValues(row.number, (EMPTY.get(row.wire, ()),))]
    if first := next((each for each in feature.properties if each.comes_first), None):
        values.insert(0, PropertyValues(first.number, (EMPTY[first.wire],)))
    elif label := next((each for each in feature.properties if each.name == "label"), None):
        values.insert(0, PropertyValues(label.number, (b"T%03d" % number,)))
    return raw(build_action(Properties(feature.number, 0, 1, tuple(values))).hex(" "))


def bus(number, graphics):
    properties = "name: string(STR_A); climates_available: ALL_CLIMATES; cargo_capacity: 9; speed: 50 km/h;"
    properties += "power: 100 hp; weight: 5 ton; cargo_allow_refit: [PASS]; model_life: VEHICLE_NEVER_EXPIRES;"
    return f"item(FEAT_ROADVEHS, v{number}, {number}) {{ property {{ {properties} }} graphics {{ {graphics} }} }}\n"


def test_what_the_game_reads_while_it_loads(project, game):
    """One GRF for each row. The game disables it for a property that it lacks, and complains of the rest."""
    features = [each for each in FEATURES.values() if each.since == FIRST]
    properties = [(feature, row) for feature in features for row in newer(feature.properties)]
    cases = {
        f"{feature.noun} {row.number:02X}": (row.since, setting_of(feature, row, number))
        for number, (feature, row) in enumerate(properties)
    }
    disabling = set(cases)
    cases["badges"] = BADGES.since, 'item(FEAT_BADGES) { property { label: "a/b"; flags: 0; name: string(STR_A); } }'
    codes = {name: code.since for name, code in CODES.items() if code.since > FIRST}
    project.write("lang/english.lng", ENGLISH + "".join(f"STR_{name} :{{{name}}}\n" for name in codes))
    cases |= {name: (since, road(f"menu_text: string(STR_{name});", label="CODE")) for name, since in codes.items()}
    grfs = [build(project, text, number) for number, (_, text) in enumerate(cases.values())]

    others = road("construction_cost: map_seed != 0 ? 80 : 8;", label="SEED")
    others += raw(f'04 12 FF 01 \\w{EXTENDED_STRINGS.start} "Far" 00') + road(f"name: {EXTENDED_STRINGS.start};")
    others += f'{GUARD} {{ badgetable {{ "a/b" }} {road(WITH_BADGE, label="SEED")} }}'
    grfs.append(build(project, others, len(grfs)))

    report, release = game.report(*grfs), Version(game.version)
    statuses = [each["status"] for each in report["grfs"]]
    found = dict(zip(cases, report["grfs"], strict=False))
    assert {name: not each["complaints"] for name, each in found.items()} == {
        name: since <= release for name, (since, _) in cases.items()
    }
    assert statuses == [
        *("disabled" if n in disabling and cases[n][0] > release else "active" for n in cases),
        "active",
    ]
    modelled = Loader([contents_of(grf) for grf in grfs]).load(Scenario(target=TARGETS[game.target]))
    assert ["active" if grf.status is Status.ACTIVE else "disabled" for grf in modelled.grfs] == statuses
    types = report["types"]
    assert (types["SEED"]["build_cost"] > types["ROAD"]["build_cost"]) == (GAME_SETTINGS["map_seed"].since <= release)
    assert (types["AVNU"]["name"] == "Far") == (release >= EXTENDED_STRINGS_SINCE)


def test_which_sprites_the_game_lets_a_set_replace(project, game):
    """The game complains of a sprite past the last only if it knows the type."""
    rows = {name: row for name, row in REPLACEMENTS.items() if row.since > FIRST}
    blocks = [f'replacenew({name}, "gfx/sheet.png", {row.sprites}) {{ [0, 0] }}' for name, row in rows.items()]
    report = game.report(*(build(project, text, number) for number, text in enumerate(blocks)))
    known = [bool(each["complaints"]) for each in report["grfs"]]
    assert known == [row.since <= Version(game.version) for row in rows.values()]


def test_what_the_game_asks_of_vehicles(project, game):
    """A switch takes its first case for a variable that the game lacks. Here that makes the capacity 1."""
    variables = dict(enumerate(newer(ROAD_VEHICLES.variables), 100))
    text = f'cargotable {{ PASS, COAL }} {GUARD} {{ badgetable {{ "a/b" }} }}\n'
    for number, row in variables.items():
        text += f"switch(FEAT_ROADVEHS, SELF, w{number}, {row.name}{ARGUMENTS[row.argument]}) {{ 999: 1; 2; }}\n"
        text += bus(number, f"cargo_capacity: w{number};")
    dice = range(200, 203)
    text += "".join(bus(number, "cargo_capacity: 1 + (random_bits > 255);") for number in dice)
    text += "switch(FEAT_ROADVEHS, SELF, own, grfid) { 0: 1; 2; }"
    text += bus(211, "purchase_cargo_capacity: own;")
    # Unguarded, these two would disable the GRF in 13.0.
    text += f"{GUARD} {{ {bus(220, 'name: string(STR_B);')} {bus(221, 'refit: 1;')} }}"
    assert {row.name for row in newer(ROAD_VEHICLES.callbacks)} == {"name", "refit"}

    bought, release = game.vehicles(build(project, text)).by_id, Version(game.version)
    capacities = {number: each["built"]["capacity"]["PASS"] for number, each in bought.items()}
    assert {row.name: capacities[number] == 2 for number, row in variables.items()} == {
        row.name: row.since <= release for row in variables.values()
    }
    has_all_bits = ROAD_VEHICLES.random_scopes["SELF"].all_bits_since <= release
    assert any(capacities[number] == 2 for number in dice) == has_all_bits
    assert (bought[211]["capacity"] == 2) == (0x25 in ROAD_VEHICLES.purchase_variables)
    if game.version >= 15:
        assert (bought[220]["name"], "COAL" in bought[221]["built"]["refits"]) == ("Byway", True)
        assert "COAL" not in bought[220]["built"]["refits"]


def test_what_the_game_draws_of_types(project, game):
    """Each layer and each variable has a colour, which is in the picture if the game knows the row."""
    layers, variables = newer(ROAD_TYPES.layers), newer(ROAD_TYPES.variables)
    colours = {row.name: 0xAA + index for index, row in enumerate([*layers, *variables])}
    image = Image.new("P", (256, 1))
    image.putpalette(COLOURS[DOS])
    image.putdata(range(256))
    project.write("gfx/colours.png", image.resize((256 * 8, 8), Image.Resampling.NEAREST))

    def sprites(name, colour):
        return f'spriteset({name}, "gfx/colours.png") {{ {f"[{8 * colour}, 0, 8, 8, -4, 12]" * 19} }}\n'

    text = sprites("lacking", 0) + "".join(sprites(f"s_{name}", colour) for name, colour in colours.items())
    text += road(graphics="underlay: lacking;" + "".join(f"{row.name}: s_{row.name};" for row in layers))
    labels = {row.name: f"V{index:03}" for index, row in enumerate(variables)}
    for name, label in labels.items():
        text += f"switch(FEAT_ROADTYPES, SELF, w_{name}, {name}) {{ 999: lacking; s_{name}; }}\n"
        text += road(graphics=f"underlay: w_{name};", label=label)

    picture = game.photograph(build(project, text), types=["AVNU", *labels.values()]).image.convert("RGB")
    drawn = {bytes(colour) for _, colour in picture.getcolors()}
    assert {name: COLOURS[DOS][3 * index : 3 * index + 3] in drawn for name, index in colours.items()} == {
        row.name: row.since <= Version(game.version) for row in [*layers, *variables]
    }
