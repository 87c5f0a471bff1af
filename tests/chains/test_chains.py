import pytest

from nfogen.chains.evaluate import TooComplex, Walk
from nfogen.chains.nodes import Result, SpriteSet
from nfogen.loader.features.tracktypes.reach import Reacher
from nfogen.loader.features.tracktypes.tiles import Tile, select
from nfogen.loader.scenarios.inputs import Factor, Input, Scenario
from nfogen.loader.stages import Loader
from nfogen.spec.dates import to_days
from nfogen.spec.targets import TARGETS

from support.loading import IDENTITY, loaded, records, setting, sprite_set
from support.sets import road

SETS = sprite_set("one", 1) + sprite_set("two", 2) + sprite_set("three", 3)


def underlay(project, switches, scenario=None):
    game = loaded(project, SETS + switches + road(graphics="underlay: top;"), setting("era", 3)).load(
        scenario or Scenario()
    )
    return game, game.types[b"AVNU"].layers[2]


def ends(game, chain):
    """Each set as its number of sprites."""
    found = Reacher().reach(game, chain).ends
    return {len(each.leaf.sprites) if isinstance(each.leaf, SpriteSet) else each.leaf for each in found}


def switch(name, on, cases):
    return f"switch(FEAT_ROADTYPES, SELF, {name}, {on}) {{ {cases} }}\n"


def test_a_tile_selects_its_set(project):
    text = switch("age", "build_date < date(1950, 1, 1)", "1: two; three;")
    game, chain = underlay(project, text + switch("top", "town_zone", "0: one; 1..3: age; return 5;"))
    old, new = to_days(1949, 12, 31), to_days(1950, 1, 1)
    tiles = [Tile(), Tile(town_zone=1, build_date=old), Tile(town_zone=3, date=new)]
    assert [len(select(game, chain, tile).sprites) for tile in tiles] == [1, 2, 3]
    assert select(game, chain, Tile(town_zone=4)) is None
    assert ends(game, chain) == {1, 2, 3, Result(5)}


def test_only_branches_that_some_tile_takes_are_reached(project):
    inner = switch("inner", "town_zone", "0..1: one; 4: three; two;")
    assert ends(*underlay(project, inner + switch("top", "town_zone", "0..1: inner; 2..4: one; two;"))) == {1}
    assert ends(*underlay(project, inner + switch("top", "town_zone", "0..1: inner; 2..3: one; two;"))) == {1, 2}


def test_settings_narrow_the_ends(project):
    text = switch("top", "era + level_crossing_status", "0: one; 1: two; three;")
    assert ends(*underlay(project, text)) == {1, 2}
    assert ends(*underlay(project, text, Scenario({Input(Factor.SETTING): 2}))) == {3}


def test_a_variable_that_the_game_lacks_takes_the_first_case(project):
    text = "roadtypetable { ROAD, AVNU }" + switch("top", "roadtype", "0: one; 1: two; three;")
    game, chain = underlay(project, text, Scenario(target=TARGETS["openttd-14"]))
    assert (ends(game, chain), list(Reacher().reach(game, chain).unavailable.values())) == ({1}, [0x45])
    game, chain = underlay(project, text)
    assert len(select(game, chain, Tile(road=game.types[b"AVNU"])).sprites) == 2


def result_of(*groups):
    game = Loader([records(IDENTITY, *groups, "03 12 01 00 01 02 0000 0000")]).load()
    return Walk(lambda *_: None).follow(game.types[b"ROAD"].layers[2].root)


@pytest.mark.parametrize(
    ("left", "operator", "right", "expected"),
    [
        (0xF9, 0x06, 2, 0xFD),
        (0xF9, 0x07, 2, 0xFF),
        (0xF9, 0x08, 2, 0x7C),
        (9, 0x06, 0, 9),
        (0xFF, 0x02, 1, 0xFF),
        (0xFF, 0x04, 1, 1),
        (0xFF, 0x12, 1, 0),
        (0xFF, 0x13, 1, 2),
        (0x80, 0x16, 1, 0xC0),
        (0x80, 0x15, 1, 0x40),
        (0x81, 0x14, 33, 0x02),
        (1, 0x01, 2, 0xFF),
    ],
)
def test_byte_switches_compute_in_a_byte(left, operator, right, expected):
    assert result_of(f"02 12 00 81 1A 20 {left:02X} {operator:02X} 1A 00 {right:02X} 00 0000") == Result(expected)


def test_an_id_is_bound_when_it_is_read():
    five, six = (f"02 12 01 81 1A 00 {n:02X} 00 0000" for n in (5, 6))
    assert result_of(five, "02 12 00 81 7E 01 00 FF 00 0000", six) == Result(5)


def test_procedures_that_double_are_cut_off():
    with pytest.raises(TooComplex):
        result_of(*["02 12 00 81 7E 00 20 FF 00 7E 00 00 FF 00 0000"] * 40)
