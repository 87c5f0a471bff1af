"""What each rule's fixes make of its page's example, and of other ways to write the same mistake."""

from pathlib import Path

import pytest

from nfogen.api.lint import lint
from nfogen.files.editing import edited
from nfogen.linter.engine.registry import all_rules

from support.linting import example_and_fix, write_set
from support.sets import road

WITH_FIXES = {name: rule for name, rule in all_rules().items() if rule.has_certain_fix or rule.has_guess}
# Their pages show a case that has no fix.
OTHER_EXAMPLES = {
    "invalid-input": "a = CLIMATE_ARTIC;",
    "stop-without-class": 'item(FEAT_ROADSTOPS, stop) { property { name: string(STR_STOP); class: "STOP"; } }',
}
# Here the page's fix is another than any that is offered.
OTHER_CURES = {
    *OTHER_EXAMPLES,
    *(
        "edits-built-in-type",
        "flag-of-other-property",
        "min-version-above-version",
        "overlapping-cases",
        "part-on-sale",
    ),
    *("property-set-twice", "pure-white", "repeated-table-entry", "unreachable-case", "unused-block", "unused-string"),
}


def apply(fix):
    for file in {edit.file for edit in fix.edits}:
        Path(file).write_bytes(edited(file, Path(file).read_bytes(), [each for each in fix.edits if each.file == file]))


def statements():
    """The set's text, apart from its layout and the order of its properties."""
    text = Path("main.nml").read_text() + Path("lang/english.lng").read_text().replace(" \n", "_\n")
    return sorted("".join(text.split()).replace("{", ";").split(";"))


@pytest.mark.parametrize("name", WITH_FIXES)
def test_each_fix_cures_the_example_of_its_page(project, name):
    example, cured, options = example_and_fix(WITH_FIXES[name])
    if name in OTHER_EXAMPLES:
        example = {"main.nml": OTHER_EXAMPLES[name]}

    def findings(sources):
        return lint(*sources, select=[name], **options).findings

    fixes = [fix for each in findings(write_set(project, example)) for fix in each.fixes]
    assert fixes and any(fix.is_certain for fix in fixes) == WITH_FIXES[name].has_certain_fix
    results = []
    for fix in dict.fromkeys(fixes):
        sources = write_set(project, example)
        apply(fix)
        assert findings(sources) == (), fix.title
        results.append(statements())
    write_set(project, cured)
    assert name in OTHER_CURES or statements() in results


@pytest.mark.parametrize(("text", "name"), [("Operators: ", "STR_A"), ("Old ", "STR_B, string(STR_A)")])
def test_a_space_before_further_text_stays(project, text, name):
    strings = f"STR_A :{text}\nSTR_B :{{STRING}}road\n"
    write_set(project, {"main.nml": road(f"name: string({name});"), "lang/english.lng": strings})
    linted = lint("main.nml", select=["trailing-space"], fix=True)
    assert not linted.files and len(linted.findings[0].fixes) == 2


def flags(value):
    return road(f"roadtype_flags: {value};".replace("$", "ROADTYPE_FLAG_"))


def tram(value):
    return f'item(FEAT_TRAMTYPES) {{ property {{ label: "LITE"; tramtype_flags: {value}; }} }}'.replace(
        "$", "TRAMTYPE_FLAG_"
    )


def bus(properties):
    graphics = "graphics { default: body; }"
    body = 'spriteset(body, "roads.png") { tiles_8() }'
    return f"{body} item(FEAT_ROADVEHS, bus) {{ property {{{properties}}} {graphics} }}"


def lines(*properties):
    return "item(FEAT_ROADTYPES) {\n\tproperty {\n" + "".join(f"\t\t{each}\n" for each in properties) + "\t}\n}\n"


ALTERNATES = 'alternative_roadtype_list: ["ELRD"];'
ON_SALE = "climates_available: ALL_CLIMATES;"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (flags("$HIDDEN | ($CATENARY + $NO_HOUSES)"), flags("bitmask($HIDDEN, $CATENARY, $NO_HOUSES)")),
        (flags("$HIDDEN /* a */ | $CATENARY"), flags("bitmask($HIDDEN) /* a */ | bitmask($CATENARY)")),
        (flags("climate ? $HIDDEN : 0"), flags("climate ? bitmask($HIDDEN) : 0")),
        (flags("bitmask($HIDDEN) | $CATENARY"), flags("bitmask($HIDDEN) | bitmask($CATENARY)")),
        (flags("bitmask(($HIDDEN | $NO_HOUSES), 0)"), flags("bitmask($HIDDEN, $NO_HOUSES, 0)")),
        (flags("bitmask(bitmask($CATENARY | $NO_HOUSES),)"), flags("bitmask($CATENARY, $NO_HOUSES)")),
        (tram("bitmask($TOWN_BUILD, $CATENARY)"), tram("bitmask($CATENARY)")),
        (tram("bitmask($CATENARY, /* a */ $TOWN_BUILD)"), tram("bitmask($CATENARY/* a */ )")),
        (tram("$CATENARY | $TOWN_BUILD"), tram("bitmask($CATENARY)")),
        (
            lines(f"{ALTERNATES} // a", "sort_order: 1;", 'label: "WIRE"; // b'),
            lines('label: "WIRE"; // b', f"{ALTERNATES} // a", "sort_order: 1;"),
        ),
        (
            lines(f"{ALTERNATES} // a", 'label: "WIRE"; sort_order: 1;'),
            lines(f'label: "WIRE"; {ALTERNATES} // a', " sort_order: 1;"),
        ),
        (bus(f"\n\t\t{ON_SALE} // a\n\t"), bus(f"\n\t\t{ON_SALE} // a\n\t\tsprite_id: SPRITE_ID_NEW_ROADVEH;\n\t")),
    ],
)
def test_certain_fixes(project, before, after):
    write_set(project, {"main.nml": before})
    assert lint("main.nml", fix=True).files["main.nml"].decode().partition("\n")[2] == after


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("flag-without-bitmask", flags("$HIDDEN + 1")),
        ("year-as-date", road("introduction_date: 1900 + 65;")),
        ("year-as-date", "const YEAR = 1965;" + road("introduction_date: YEAR;")),
        ("mask-in-bitmask", "const NOWHERE = bitmask(NO_CLIMATE);" + bus("climates_available: NOWHERE;")),
        ("graphics-without-sprite-id", bus(f"{ON_SALE} sprite_id: 3;")),
        (
            "unreachable-case",
            "switch(FEAT_ROADVEHS, SELF, s, build_year) { 9..5: 1; 0; }" + bus("").replace("default: body", "power: s"),
        ),
        (
            "unused-block",
            'spriteset(s, "roads.png") { tiles_1() }\n'
            'alternative_sprites(s, ZOOM_LEVEL_IN_2X, BIT_DEPTH_8BPP, "roads.png") { tiles_1() }',
        ),
        ("animated-colours", 'replace(1332) { [0, 0, 8, 8, 0, 0, "water_edge.png"] }'),
        ("animated-colours", 'replace(1332, "water_edge.png") { [0, 0, NOCROP] }'),
    ],
)
def test_a_guess_is_offered_but_never_made(project, rule, text):
    write_set(project, {"main.nml": text})
    linted = lint("main.nml", select=[rule], fix=True)
    assert not linted.files
    (guess,) = linted.findings[0].fixes
    apply(guess)
    assert lint("main.nml", select=[rule]).findings == ()
