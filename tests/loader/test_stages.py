import random

import pytest

from nfogen.grf.content import Sprite
from nfogen.grf.places import Place
from nfogen.loader import stages
from nfogen.loader.features.roadvehs import Absence
from nfogen.loader.features.tracktypes.availability import arrivals, town_road
from nfogen.loader.game import Cause, Stage, Status
from nfogen.loader.scenarios.explore import Explorer
from nfogen.loader.scenarios.inputs import CLIMATE, Factor, Scenario
from nfogen.loader.stages import Loader
from nfogen.loader.strings import translate
from nfogen.spec.dates import to_days
from nfogen.spec.targets import TARGETS

from support.grfs import RECORDS
from support.loading import IDENTITY, compiled, loaded, records, setting, sprite_set
from support.sets import road

OTHER_IDENTITY = "08 08 54530202 00 00"
AVENUE = "00 12 01 01 01 08 41564E55"
OLD_GAME = Scenario(target=TARGETS["openttd-13"])


def load(*entries, scenario=OLD_GAME):
    return Loader([records(*entries)]).load(scenario)


@pytest.mark.parametrize(
    ("entries", "cause", "entry", "stage"),
    [
        ([IDENTITY, "00 13 01 01 01 08 524F4144"], Cause.WRONG_KIND, 2, Stage.RESERVATION),
        ([IDENTITY, "00 12 01 01 01 14 1000"], Cause.NO_LABEL, 2, Stage.ACTIVATION),
        ([IDENTITY, "00 12 01 01 3F 08 41564E55"], Cause.ID_TOO_HIGH, 2, Stage.RESERVATION),
        ([IDENTITY, "00 12 01 01 00 1E 0000"], Cause.UNKNOWN_PROPERTY, 2, Stage.RESERVATION),
        ([IDENTITY, "00 12 01 01 00 11 00"], Cause.UNKNOWN_PROPERTY, 2, Stage.RESERVATION),
        ([IDENTITY, "00 01 01 01 00 7E 00"], Cause.UNKNOWN_PROPERTY, 2, Stage.ACTIVATION),
        ([IDENTITY, "00 08 01 01 01 16 524F4144"], Cause.BAD_TABLE, 2, Stage.RESERVATION),
        ([IDENTITY, "0B 03 7F FF 4E6F00"], Cause.FATAL_MESSAGE, 2, Stage.RESERVATION),
        ([IDENTITY, "0B 83 7F FF 4E6F00"], Cause.FATAL_MESSAGE, 2, Stage.INITIALISATION),
        ([IDENTITY, IDENTITY], Cause.SECOND_IDENTITY, 2, Stage.INITIALISATION),
        (["09 9A 01 00 00 00", IDENTITY], Cause.SKIPPED_IDENTITY, 1, Stage.INITIALISATION),
        ([IDENTITY, "02 12 00 89 1A"], Cause.MALFORMED, 2, Stage.ACTIVATION),
        ([IDENTITY, Sprite(())], Cause.UNEXPECTED_SPRITE, 2, None),
        ([IDENTITY, "07 9A 01 00 00 01", "01 12 01 01", Sprite(())], Cause.UNEXPECTED_SPRITE, 4, Stage.RESERVATION),
        ([IDENTITY, "0D 00 00 00 FE FF080040"], Cause.NO_SPRITE_SPACE, 2, Stage.RESERVATION),
    ],
)
def test_a_disabled_grf_knows_why_and_where(entries, cause, entry, stage):
    grf = load(*entries).grfs[0]
    assert (grf.status, grf.stop.cause, grf.stop.place.entry, grf.stop.stage) == (Status.DISABLED, cause, entry, stage)


def test_the_game_does_not_list_a_grf_without_a_usable_id():
    grfs = [[AVENUE], ["08 09 54530303 00 00"], ["08 08 FF530101 00 00"], [IDENTITY], [IDENTITY, AVENUE]]
    game = Loader([records(*each) for each in grfs]).load()
    causes = [grf.stop and grf.stop.cause for grf in game.grfs]
    assert causes == [Cause.NO_IDENTITY, Cause.BAD_FORMAT, Cause.RESERVED_ID, None, Cause.ID_TAKEN]
    assert list(game.types) == [b"ROAD", b"ELRL"]


def test_a_loop_runs_until_its_test_fails_and_an_endless_one_stops(monkeypatch):
    monkeypatch.setattr(stages, "MAX_JUMPED_BACK", 1000)
    count_up = ["0D 00 00 FF 00 00000000", "10 20", "0D 00 01 00 FF 01000000"]
    assert load(IDENTITY, *count_up, "09 00 04 04 0A000000 20").grfs[0].parameters == [10]
    assert load(IDENTITY, *count_up, "09 9A 01 00 00 20").grfs[0].stop.cause is Cause.ENDLESS


def test_parameters_and_added_patches_last_through_the_stages():
    game = load(IDENTITY, "0D 00 01 00 FF 01000000", "06 00 82 06 FF", "00 12 01 01 00 14 6400")
    assert game.grfs[0].parameters == [3]
    assert game.types[b"ROAD"].numbers["speed_limit"] == 100 + 1 + 2 + 3


def test_a_label_test_answers_differently_in_each_stage():
    game = load(IDENTITY, "09 83 04 10 41564E55 01", "0C", AVENUE)
    assert [(test.stage, test.holds) for test in game.grfs[0].tests] == list(
        zip(Stage, (False, False, True), strict=True)
    )


def test_the_62nd_new_label_disables_its_grf_and_keeps_the_rest():
    labels = [f"00 12 01 01 {n:02X} 08 4C4C4C{n:02X}" for n in range(62)]
    game = load(IDENTITY, *labels)
    assert len(game.types) == 63
    assert game.grfs[0].stop[:2] == (Cause.NO_SLOT, Place(0, 63, ("property", 0)))


def test_values_remember_who_set_them():
    first = records(IDENTITY, "00 12 02 01 01 08 41564E55 14 6400")
    second = records(OTHER_IDENTITY, "0C", "00 12 03 01 07 08 41564E55 16 05 14 C800")
    avenue = Loader([first, second]).load().types[b"AVNU"]
    speeds = [(value.stored, value.place) for value in avenue.history if value.key == "speed_limit"]
    assert speeds == [(100, Place(0, 2, ("property", 1))), (200, Place(1, 3, ("property", 2)))]
    assert [claim.id for claim in avenue.claims] == [1, 7]


def test_lists_drop_what_the_game_drops(project):
    text = road('alternative_roadtype_list: ["ALTR"]; powered_roadtype_list: ["ROAD", "NONE", "ALTR", "ELRL"];')
    loader = loaded(project, text)
    avenue = loader.load().types[b"AVNU"]
    assert list(avenue.lists["powered"]) == [b"AVNU", b"ROAD"]
    dropped = [(each.label, each.reason) for each in avenue.dropped]
    assert dropped == [(b"NONE", "undefined"), (b"ALTR", "alternate"), (b"ELRL", "other kind")]
    assert b"ELRL" in loader.load(OLD_GAME).types[b"AVNU"].lists["powered"]


def test_other_features_records_are_stepped_over():
    others = [
        "00 0E 01 01 05 09 6400",
        "01 0E 01 01",
        Sprite(()),
        "02 0E 00 01 00 0000",
        "12 01 00 01 2000",
        Sprite(()),
    ]
    game = load(IDENTITY, *others, "7F 00", AVENUE)
    assert (game.grfs[0].status, len(game.grfs[0].foreign), len(game.grfs[0].glyphs)) == (Status.ACTIVE, 3, 1)
    assert b"AVNU" in game.types


def test_what_follows_from_a_game_setting_is_unsure(project):
    game = loaded(project, f"if (map_x_edge > 64) {{ {road()} }}\n{road(label='BYWY')}").load()
    assert [each.input.factor for each in game.unknowns] == [Factor.GAME_SETTING]
    assert [game.is_sure(game.types[label].claims[0].place) for label in (b"AVNU", b"BYWY")] == [False, True]


def test_strings_come_in_every_language_and_a_message_only_in_its_own(project):
    project.write("lang/german.lng", "##grflangid 0x02\nSTR_A :Allee\n")
    game = loaded(project, road("name: string(STR_A);")).load(Scenario(language=2))
    avenue = game.types[b"AVNU"]
    assert (avenue.name(game), translate(game.text(avenue.values["name"]), 3)) == ("Allee", "Avenue")
    statuses = [load(IDENTITY, "0B 03 02 FF 4E6F00", scenario=Scenario(language=n)).grfs[0].status for n in (1, 2)]
    assert statuses == [Status.ACTIVE, Status.DISABLED]


def test_a_string_can_insert_another():
    game = load(IDENTITY, "04 12 FF 02 01DC 41 81 02DC 00 42 00", "04 12 82 01 02DC 43 00", "00 12 01 01 00 1B 01DC")
    assert game.text(game.types[b"ROAD"].values["name"]) == {0x7F: "AB", 0x02: "AC"}


def test_replaced_sprites_are_listed(project):
    text = 'replace(1313, "gfx/sheet.png") { [0,0,8,8,0,0] } replacenew(TRAMWAY, "gfx/sheet.png", 4) { [0,0,8,8,0,0] }'
    replacements = loaded(project, text).load().grfs[0].replacements
    assert [(each.kind, each.offset, len(each.sprites)) for each in replacements] == [(None, 1313, 1), (0x0B, 4, 1)]


def test_types_arrive_by_date_requirement_and_one_step_of_introduction(project):
    text = road('introduction_date: date(1950, 1, 1); introduces_roadtype_list: ["BBBB"];', label="AAAA")
    text += road('introduces_roadtype_list: ["CCCC"];', label="BBBB") + road(label="CCCC")
    text += road('introduction_date: date(1900, 1, 1); requires_roadtype_list: ["BBBB"];', label="DDDD")
    dates = {label: each.date for label, each in arrivals(loaded(project, text).load()).items()}
    assert dates == {b"ROAD": 0} | dict.fromkeys((b"AAAA", b"BBBB", b"DDDD"), to_days(1950, 1, 1))


@pytest.mark.parametrize(("speed", "label"), [(24, b"ROAD"), (25, b"AVNU")])
def test_towns_take_no_limit_for_25_kmh(project, speed, label):
    game = loaded(
        project, road(f"roadtype_flags: bitmask(ROADTYPE_FLAG_TOWN_BUILD); speed_limit: {speed * 2} nfo;")
    ).load()
    assert town_road(game, 0).label == label


@pytest.mark.parametrize(
    ("tables", "properties", "absence"),
    [
        ([], "06 0F 1C 01", None),
        ([], "06 0F 05 00", Absence.NO_TABLE),
        (["00 08 01 01 00 16 524F4144"], "06 0F 05 00", None),
        (["00 08 01 01 00 16 524F4144"], "06 0F 05 01", Absence.BEYOND_TABLE),
        (["00 08 01 01 00 16 454C5244"], "06 0F 05 00", Absence.UNDEFINED_LABEL),
        (["00 08 01 01 00 16 454C524C"], "06 0F 05 00", Absence.WRONG_KIND),
        ([], "06 02 1C 00", Absence.CLIMATE),
        (["00 08 01 01 00 09 544F5953"], "06 0F 10 00", Absence.NO_CARGO),
    ],
)
def test_why_a_vehicle_disappears(tables, properties, absence):
    assert [each.absence for each in load(IDENTITY, *tables, f"00 01 02 01 64 {properties}").vehicles] == [absence]


def test_an_engine_override_shares_the_other_grfs_vehicles():
    bus, faster = "00 01 01 01 64 08 50", "00 01 01 01 64 08 60"
    override = "00 08 01 01 00 11 54530202 54530101"
    for extra, speeds in (([], [0x50, 0x60]), ([override], [0x60])):
        game = Loader([records(IDENTITY, bus), records(OTHER_IDENTITY, *extra, faster)]).load()
        assert [each.number(0x08) for each in game.vehicles] == speeds


def test_damaged_records_never_raise(project):
    text = sprite_set("a") + "switch(FEAT_ROADTYPES, SELF, s, era + town_zone) { 1: a; a; }"
    sound = compiled(project, f"{text} if (era) {{ {road('speed_limit: era;', 'underlay: s;')} }}", setting("era", 2))
    rng, statuses = random.Random(1), set()
    for _ in range(300):
        contents = [*sound, *rng.sample(RECORDS, 3)]
        for index in rng.sample([n for n, each in enumerate(contents) if n and isinstance(each, bytes)], 2):
            data = bytearray(contents[index])
            data[rng.randrange(len(data))] = rng.choice((0, 1, 0x7F, 0x80, 0xFE, 0xFF, rng.randrange(256)))
            contents[index] = bytes(data[: rng.choice((None, None, -1))])
        for (game,) in Explorer([Loader([contents])], Scenario({CLIMATE: 0}), 3, set(Factor)).games():
            statuses.add(game.grfs[0].status)
    assert statuses == {Status.ACTIVE, Status.DISABLED, Status.REJECTED}
