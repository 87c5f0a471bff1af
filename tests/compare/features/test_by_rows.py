"""What `diff` makes of the features of the shared model, beyond one changed value."""

import pytest

from nfogen.compare.sets import compare

from support.loading import IDENTITY, changes, compiled, records, setting, sprite_set

SETS = sprite_set("a", 8) + sprite_set("b", 8, 8)
N = setting("n", 100)


def train(properties="", rest="", number=200):
    block = f"property {{ {properties} }}" if properties else ""
    return f"item(FEAT_TRAINS, t{number}, {number}) {{ {block} {rest} }}\n"


def rail(label, properties="", number=0):
    return f'item(FEAT_RAILTYPES, r{number}, {number}) {{ property {{ label: "{label}"; {properties} }} }}\n'


def found(*sides):
    result = compare(*(records(IDENTITY, *each) for each in sides))
    assert result.judged
    return [each.aspect for each in result.differences]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (train("power: 5; cost_factor: 6;"), train("cost_factor: 9; cost_factor: 6;") + train("power: 5;")),
        (train("dual_headed: 1; power: 5;"), train("power: 5; dual_headed: 1;")),
        (
            "railtypetable { MONO, MGLV }" + train("track_type: MGLV;"),
            "railtypetable { MGLV }" + train("track_type: 0;"),
        ),
        (rail("NARO", "map_colour: 3;"), rail("NARO", "map_colour: 2;") + rail("NARO", "map_colour: 3;", 1)),
        (
            rail("NARO", 'powered_railtype_list: ["RAIL", "MONO"];'),
            rail("NARO", 'powered_railtype_list: ["MONO"]; powered_railtype_list: ["RAIL"];'),
        ),
    ],
)
def test_what_the_game_cannot_tell_apart_is_the_same(project, old, new):
    result = compare(compiled(project, old), compiled(project, new))
    assert result.same and not result.sampled


def test_two_properties_for_one_field():
    assert found(["00 02 01 01 20 0B 50"], ["00 02 02 01 20 0B FF 23 5000"]) == ["status"]  # In releases before 14.
    assert found(["00 02 02 01 20 23 0001 0B 50"], ["00 02 02 01 20 0B 50 23 0001"]) == ["speed"]
    assert found(["00 00 01 01 20 00 0000"], ["00 00 01 01 20 2A 51B30A00"]) == []
    assert found(["00 00 01 01 20 16 50"], ["00 00 02 01 20 16 50 24 00"]) == []


def test_a_property_that_clears_another_counts_in_one_scenario_alone(project):
    power = "power: n == 41 ? 0 : 5;"
    (change,) = changes(project, train(f"dual_headed: 1; {power}"), train(f"{power} dual_headed: 1;"), N)
    assert change == ("dual_headed", "0 -> 1", "setting 0 is 41")


def test_the_order_of_the_purchase_list(project):
    items = train("power: 1;") + train("power: 1;", number=201)
    (change,) = changes(project, items, items + "if (n == 9) { sort(FEAT_TRAINS, [201, 200]); }", N)
    assert change == ("order in the purchase list", "differs from vehicle 201 on", "setting 0 is 9")


def test_the_order_of_rail_types(project):
    first, second = rail("AAAA"), rail("BBBB", number=1)
    assert changes(project, first + second, second + first) == [("order of definition", "differs")]


def test_a_tram_type_with_a_rail_type_s_label_is_another_item(project):
    tram = 'item(FEAT_TRAMTYPES, t) { property { label: "ELRL"; } if (n == 7) { graphics { depots: @; } } }'
    text = SETS + tram + 'item(FEAT_RAILTYPES, r) { property { label: "ELRL"; } graphics { depots: a; } }'
    assert len(changes(project, text.replace("@", "a"), text.replace("@", "b"), N)) == 1


def test_the_first_livery_override_counts(project):
    def liveries(first, second):
        return SETS + train(
            rest=f"graphics {{ a; }} livery_override(9) {{ {first}; }} livery_override(9) {{ {second}; }}"
        )

    assert changes(project, liveries("a", "a"), liveries("a", "b")) == []
    assert [each[0] for each in changes(project, liveries("a", "a"), liveries("b", "a"))] == [
        "graphics behind vehicle 200"
    ]


def test_the_order_of_the_cargo_table_counts(project):
    wagon = train("refittable_cargo_classes: ALL_CARGO_CLASSES;")
    old, new = "cargotable { PASS, MAIL }" + wagon, "cargotable { MAIL, PASS }" + wagon
    assert changes(project, old, new) == [("cargotable", "its order differs")]


def test_a_signal_is_chosen_by_the_callback_information(project):
    text = SETS + "switch(FEAT_RAILTYPES, SELF, s, extra_callback_info2) { @: a; b; }"
    text += 'item(FEAT_RAILTYPES, r) { property { label: "NARO"; } graphics { signals: s; } }'
    assert changes(project, text.replace("@", "0x10001"), text.replace("@", "0x20001"))


def test_a_callback_of_the_whole_feature():
    def side(result):
        return [f"02 00 01 81 0C 00 FF 01 {result}80 18 18 0080", "03 00 00 00 0100"]

    assert found(side("01"), side("02")) == ["callback of the whole feature"]


def test_a_property_without_a_row_is_beyond_judging():
    assert not compare(*(records(IDENTITY, f"00 00 01 01 20 7E 0{n}") for n in (1, 2))).judged
