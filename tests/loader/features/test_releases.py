"""What OpenTTD 13 and 15 load differently, and corners that both share, as the real game has them."""

from nfogen.api.info import info
from nfogen.grf.content import write_contents
from nfogen.loader.scenarios.inputs import Scenario
from nfogen.loader.stages import Loader
from nfogen.spec.targets import TARGETS

from support.loading import records


def identity(grf_id):
    return f"08 08 {grf_id.hex()} 00 00"


def table(number, *labels):
    return f"00 08 01 {len(labels):02X} 00 {number:02X} {b''.join(labels).hex()}"


def override(source, target):
    return f"00 08 01 01 00 11 {source.hex()} {target.hex()}"


def bus(number, name, *properties):
    """The records of a vehicle that is sold everywhere."""
    sold = f"00 01 {2 + len(properties):02X} 01 {number:02X} 06 0F 04 FF {' '.join(properties)}"
    return sold, f"04 01 7F 01 {number:02X} {name.encode().hex()} 00"


def label(number, text, feature=0x12):
    return f"00 {feature:02X} 01 01 {number:02X} 08 {text.hex()}"


def speed(number, value):
    return f"00 12 01 01 {number:02X} 14 {value:02X}00"


def check_against_game(game, folder, *grfs):
    """Returns the statuses, each type's speed limit, and the type of each vehicle that is sold."""
    paths = [folder / f"{index}.grf" for index in range(len(grfs))]
    for path, entries in zip(paths, grfs, strict=True):
        path.write_bytes(write_contents(records(*entries)))
    ours, theirs = info(*paths, target=game.target), game.report(*paths)
    statuses = [each.status for each in ours.grfs]
    speeds = {each.label: each.speed_limit for each in ours.types}
    sold = {each.name: each.type for each in ours.vehicles if not each.absent}
    assert statuses == [each["status"] for each in theirs["grfs"]]
    assert speeds == {label: each["max_speed"] for label, each in theirs["types"].items()}
    assert sold == {each["name"]: each["road_type"] for each in theirs["vehicles"] if each["name"].startswith("@")}
    return statuses, speeds, sold


def test_overrides(game, tmp_path):
    only_while_activating = "09 84 04 03 01020000 01"
    _, _, sold = check_against_game(
        game,
        tmp_path,
        [
            identity(b"BASE"),
            table(0x09, b"PASS"),
            table(0x16, b"ROAD"),
            *bus(100, "@given gravel"),
            *bus(101, "@first entry", "05 00"),
            *bus(102, "@own cargo", "10 00"),
        ],
        [
            identity(b"ADD1"),
            override(b"ADD1", b"BASE"),
            table(0x09, b"TOYS"),
            table(0x16, b"DIRT", b"GRVL"),
            label(1, b"GRVL"),
            label(2, b"DIRT"),
            "00 01 01 01 64 05 01",
        ],
        [identity(b"ADD2"), only_while_activating, override(b"ADD2", b"BASE"), *bus(102, "@too late")],
        [identity(b"ADD3"), override(b"ADD3", b"BASE"), override(b"ADD3", bytes(4)), *bus(102, "@taken back")],
        [identity(b"ADD4"), override(b"ADD4", bytes(4)), *bus(102, "@never given")],
        [identity(b"Meo\x17"), *bus(100, "@before the add-on")],
        [identity(b"Meo "), *bus(100, "@known add-on")],
    )
    apart = dict.fromkeys(("@own cargo", "@too late", "@taken back", "@never given", "@known add-on"), "ROAD")
    shared = {"@given gravel": "GRVL", "@first entry": "DIRT"} if game.version >= 15 else {"@first entry": "ROAD"}
    assert sold == apart | shared


def test_labels_of_zeros_and_a_feature_bit(game, tmp_path):
    if_extended_strings = "09 85 01 01 82 01"
    statuses, speeds, _ = check_against_game(
        game,
        tmp_path,
        [identity(b"ZERO"), label(1, bytes(4)), speed(1, 70), label(2, b"NEXT"), label(3, b"LAST")],
        [identity(b"BITS"), if_extended_strings, speed(0, 90)],
        [identity(b"TRAM"), label(1, bytes(4), feature=0x13)],
    )
    assert (speeds["NEXT"], speeds["LAST"]) == (70, 0)
    assert (statuses[-1], speeds["ROAD"]) == (("active", 90) if game.version >= 15 else ("disabled", 0))


def test_a_release_reads_past_the_groups_of_a_feature_that_it_lacks():
    """`NewSpriteGroup` returns before it looks at the ID."""
    of_type, of_badge = "02 12 07 81 1A 00 01 00 0180", "02 15 07 81 1A 00 01 00 0280"
    loader = Loader([records(identity(b"TEST"), of_type, of_badge, "03 12 01 00 01 02 0700 0700")])
    for target, entry in (("openttd-14", 2), ("openttd-15", 3)):
        game = loader.load(Scenario(target=TARGETS[target]))
        assert game.types[b"ROAD"].layers[2].root.place.entry == entry
