"""Faults of nmlc that docs/moving.md lists: nfogen gives what the source says, and nmlc does not."""

import pytest

import nfogen
from nfogen.chains.evaluate import Walk
from nfogen.grf.actions import Strings
from nfogen.grf.text import decode_text
from nfogen.spec.dates import to_days
from nfogen.spec.text import CODES, PLURAL_LIST

from support.loaded import load
from support.peers import nmlc_build
from support.sets import ENGLISH, actions, header, road

PICK = "switch(FEAT_ROADVEHS, SELF, pick, current_year) { 0: return string(STR_A); return string(STR_B); }\n"


def bus(body):
    return f"item(FEAT_ROADVEHS, bus) {{ {body} }}"


def introduction(grf):
    return load(grf, parameters=[8]).types[b"AVNU"].numbers["introduction_date"]


def has_graphics(grf):
    return bool(load(grf, parameters=[0]).vehicles[0].layers)


def english(grf):
    return decode_text(max(actions(grf, Strings), key=lambda each: each.language == 1).texts[0])


def value_of_plural(grf):
    return ord(english(grf).partition(PLURAL_LIST)[2][0]) & 0x7F


def extra_flags(grf):
    return load(grf).vehicles[0].number(0x27)


def has_refit_flag(grf):
    return bool(load(grf).vehicles[0].number(0x28) & 2)


def ask_for_text(grf):
    walk = Walk(lambda _, variable, __: {0x0C: 0x23, 0x24: 2000}.get(variable, 0))
    return walk, walk.follow(load(grf).vehicles[0].layers[0xFF].root).value


def returns_a_text(grf):
    _, result = ask_for_text(grf)
    return 0xD000 + result in load(grf).grfs[0].strings.by_id


def stores_a_text(grf):
    walk, _ = ask_for_text(grf)
    return walk.registers[0x100] in load(grf).grfs[0].strings.by_id


def volumes(grf):
    return len([value for value in load(grf).grfs[0].globals.values() if value.key == "volume"])


def layers_of_last(grf):
    return list(load(grf).vehicles[-1].layers)


ALL_GROUPS = "".join(f"switch(FEAT_ROADVEHS, SELF, s{n}, current_year + {n}) {{ return; }}" for n in range(256))
ALL_GROUPS += f"switch(FEAT_ROADVEHS, SELF, top, current_year) {{ {''.join(f'{n}: s{n};' for n in range(255))} s255; }}"

# A source, a way to read one value from its GRF, and the right value.
FAULTS = {
    "shift in a date": (road("introduction_date: date(1900 + (n >> 1), 1, 1);"), introduction, to_days(1904, 1, 1)),
    "branch that changes its condition": (
        "x = n; if (x != 2) { x = 2; " + bus("property { cost_factor: 5; } graphics { power: 5; }") + "}",
        has_graphics,
        True,
    ),
    "brace beside a code": (road("name: string(STR_BRACE);"), english, "{" + CODES["UNSIGNED_WORD"].text),
    "code around a foreign letter": (
        road("name: string(STR_AROUND, string(STR_FOREIGN));"),
        english,
        "\u0161" + CODES["COMMA"].text,
    ),
    "plural in another order": (road("name: string(STR_SWAPPED);"), value_of_plural, 1),
    "highest bit": (bus("property { extra_flags: 0x80000000; }"), extra_flags, 0x80000000),
    "plural of zero": (road("name: string(STR_FORMS, 0);"), english, "0c"),
    "last volume": (
        bus('property { sound_effect: sound("gfx/sheet.png", 50); sound_effect: import_sound("OTHR", 1); }')
        + 'x = import_sound("OTHR", 2, 50);',
        volumes,
        2,
    ),
    "no default after 256 switches": (
        ALL_GROUPS + bus("property { cost_factor: 5; } graphics { purchase: top; }"),
        layers_of_last,
        [0xFF],
    ),
    "refit": (bus("graphics { refit: return 1; }"), has_refit_flag, True),
    "string in a ternary": (
        bus("graphics { additional_text: return current_year > 1950 ? string(STR_A) : string(STR_B); }"),
        returns_a_text,
        True,
    ),
    "string from a procedure": (
        PICK
        + "switch(FEAT_ROADVEHS, SELF, top, STORE_TEMP(pick(), 0x100)) { return string(STR_A); }\n"
        + bus("graphics { additional_text: top; }"),
        stores_a_text,
        True,
    ),
}


@pytest.fixture(params=FAULTS)
def is_right(request, project):
    """Writes one fault's source, and returns a check of its GRF."""
    text, read, right = FAULTS[request.param]
    strings = "##plural 4\nSTR_BRACE :{{}{UNSIGNED_WORD}\nSTR_FORMS :{COMMA}{P a b c d e}\n"
    strings += "STR_AROUND :{STRING}{COMMA}\nSTR_FOREIGN :\u0161\nSTR_SWAPPED :{1:STRING}{0:COMMA}{P a b c d e}\n"
    project.write("lang/english.lng", ENGLISH + strings)
    project.write("main.nml", header("param { n { type: int; } }") + text)
    return lambda grf: read(grf) == right


def test_nfogen_does_what_the_source_says(is_right):
    assert is_right(nfogen.compile("main.nml").grf)


def test_nmlc_does_not(project, is_right):
    assert not is_right(nmlc_build(project.source))
