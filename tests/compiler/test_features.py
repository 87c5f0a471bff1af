"""The compiler knows a feature by its rows alone, and loads only the rows that a set needs."""

import subprocess
import sys

import pytest

import nfogen.spec.features
from nfogen.compiler.expressions.resolve import _variables
from nfogen.compiler.lower.conversion import rows_by_name
from nfogen.grf.actions.graphics import Graphics
from nfogen.grf.actions.groups import SetGroup
from nfogen.grf.actions.properties import Properties, _standard_rows
from nfogen.spec.features import FeatureId
from nfogen.spec.rows import Answer, Callback, Feature, Kind, Layer, Meaning, Property, Variable, Wire

from support.sets import actions, header, road

MADE_UP = Feature(
    FeatureId.SIGNALS,
    "FEAT_SIGNALS",
    "arm signal",
    properties=(
        Property(0x08, "label", Wire.LABEL, Meaning(Kind.LABEL), ""),
        Property(0x09, "flags", Wire.BYTE, Meaning(Kind.FLAGS), ""),
        Property(0x0A, "speed_limit", Wire.WORD, Meaning(Kind.SPEED, quantity="speed", steps_per_kmh=4), ""),
        Property(0x0B, "tracks", Wire.WORD_LIST, Meaning(Kind.LABEL_INDICES, table="railtype"), ""),
        Property(0x0C, "heights", Wire.WORD_LIST, Meaning(Kind.INDICES), ""),
        Property(0x0D, "follows", Wire.EXTENDED_BYTE, Meaning(Kind.ITEM), ""),
        Property(0x0E, "", Wire.BYTE, Meaning(), ""),
    ),
    layers=(Layer(0x03, "arm", 1, ""),),
    callbacks=(Callback("aspect", 0x146, Answer.NUMBER, flag=2),),
    variables=(Variable("is_red", 0x40, 0, 1, ""),),
    views=("raised", "lowered"),
    callback_flags=(0x0E,),
    ids=100,
)


@pytest.fixture(autouse=True)
def _made_up_rows(monkeypatch):
    real = nfogen.spec.features.feature_at
    monkeypatch.setattr(nfogen.spec.features, "feature_at", lambda n: MADE_UP if n == MADE_UP.number else real(n))
    forget_rows()
    yield
    forget_rows()


def forget_rows():
    for cached in (_standard_rows, rows_by_name, _variables):
        cached.cache_clear()


def signal(properties="", graphics="", number=99):
    return f"item(FEAT_SIGNALS, s{number}, {number}) {{ property {{ {properties} }} graphics {{ {graphics} }} }}\n"


def stored(grf):
    records = [each for each in actions(grf, Properties) if each.feature == MADE_UP.number]
    return {row.number: row.values[0] for each in records for row in each.properties}


@pytest.mark.parametrize("target", ["openttd-15", "nrt-2017", "wiki-2019"])
def test_the_limits_of_road_and_tram_types_do_not_apply(project, target):
    text = 'label: "ROAD"; flags: 0x80; speed_limit: 100 km/h; tracks: ["MGLV"]; heights: [300]; follows: 300;'
    others = "".join(signal(f'label: "S{number:03}";', number=number) for number in range(70))
    assert project.warnings(others + signal(text), target=target) == []
    grf = project.compile(signal(text), target=target).grf
    assert stored(grf) == {0x08: b"ROAD", 0x09: 0x80, 0x0A: 400, 0x0B: (2,), 0x0C: (300,), 0x0D: 300}


def test_layers_callbacks_and_sprite_groups_follow_the_rows(project):
    text = "spriteset(up) { [] } spriteset(down) { [] } spritegroup both { raised: up; lowered: down; }\n"
    grf = project.compile(text + signal(graphics="arm: both; aspect: return is_red + 1;")).grf
    assert stored(grf) == {0x0E: 4}
    assert ((0,), (1,)) in [(each.loaded, each.loading) for each in actions(grf, SetGroup)]
    (graphics,) = actions(grf, Graphics)
    assert (graphics.ids, [each.layer for each in graphics.layers]) == ((99,), [3])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (signal("colour: 1;"), "an arm signal has no property `colour`"),
        (signal("follows: param[0];"), "`follows` must be a constant"),
        (signal(number=100), "from 0 to 99"),
        (signal(graphics="return 1;"), "such as arm, aspect."),
        (signal(graphics="depots: 1;"), "Only a road type or a tram type or a rail type has it."),
        (road("heights: [1];"), "It belongs to a station or an arm signal or a road stop."),
        ("spriteset(s) { [] } spritegroup g { loaded: s; }" + signal(graphics="arm: g;"), "lowered: [set];"),
        ("disable_item(FEAT_SIGNALS);", "Remove the statement."),
        ("disable_item(FEAT_TRAMTYPES);", "`TRAMTYPE_FLAG_HIDDEN`"),
        ("sort(FEAT_SIGNALS, [1, 2]);", "Remove the statement."),
        ("sort(FEAT_ROADTYPES, [1, 2]);", "`sort_order`"),
    ],
)
def test_messages_follow_the_rows(project, text, words):
    (error,) = project.errors(text)
    assert words in f"{error.message} {error.hint}"


def test_a_road_set_loads_the_rows_of_no_other_feature(project):
    sprites = 'spriteset(s, "gfx/sheet.png") { [0, 0] }\n'
    project.write("main.nml", header() + sprites + road("roadtype_flags: bitmask(ROADTYPE_FLAG_HIDDEN);", "gui: s;"))
    script = "import sys; from nfogen.cli import cli; cli(['compile', 'main.nml'], standalone_mode=False)"
    done = subprocess.run([sys.executable, "-c", f"{script}; print(*sys.modules)"], capture_output=True, text=True)
    prefix = "nfogen.spec.features."
    loaded = {name.removeprefix(prefix) for name in done.stdout.split() if name.startswith(prefix)}
    assert loaded == {"globalvars", "roadtypes", "tracktypes"}, done.stderr
