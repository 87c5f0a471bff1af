"""Values that still count in the game after a later record has replaced them."""

from nfogen.compare.sets import compare

from support.loading import changes, records


def test_a_train_that_once_had_a_cargo_class(project):
    def train(*classes):
        given = "".join(f"refittable_cargo_classes: {each};" for each in classes)
        return f"item(FEAT_TRAINS, engine) {{ property {{ {given} }} }}"

    assert [aspect for aspect, *_ in changes(project, train(1, 0), train(0))] == ["refittable_cargo_classes"]


def test_a_rail_type_of_format_7_is_named_by_its_caption():
    def rail(*properties):
        return records("08 07 54530101 00 00", f"00 10 03 01 00 08 54455354 {' '.join(properties)}")

    caption, name = "09 0100", "1B 0200"
    assert [each.aspect for each in compare(rail(caption, name), rail(name, caption)).differences] == ["name"]
