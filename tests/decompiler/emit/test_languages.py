"""Every kind of text, in every pattern of languages, reaches each player as it did before decoding."""

import pytest

from nfogen.decompiler.decode import decode_nml
from nfogen.grf.actions.parsed import Parsed
from nfogen.loader.strings import translate
from nfogen.nfo.index import pseudo_sprites, read_header

from support.decompiling import IDENTITY, Decompiled, built_in, contents_of, differences, from_records

US, GB, GERMAN, FRENCH, DEFAULT = 0x00, 0x01, 0x02, 0x03, 0x7F
# The languages that a GRF gives, in order, and the one that a British, an American, a German and a French player gets.
PATTERNS = {
    (GERMAN,): (None, None, GERMAN, None),
    (FRENCH,): (None, None, None, FRENCH),
    (US,): (US, US, US, US),
    (GB,): (GB, GB, GB, GB),
    (US, GB): (GB, US, US, US),
    (GB, US): (GB, US, GB, GB),
    (FRENCH, US): (US, US, US, FRENCH),
    (GB, DEFAULT): (GB, DEFAULT, DEFAULT, DEFAULT),
    (DEFAULT, US, GERMAN): (DEFAULT, US, GERMAN, DEFAULT),
}
PLAYERS = GB, US, GERMAN, FRENCH
PLURAL = '"bus" 9A 15 80 9A 10 01 9A 11 "es" 9A 12'


def words(language):
    return f"text {language}"


def vehicle_name(languages, number=0):
    return [f'04 01 {each:02X} 01 {number:02X} "{words(each)}" 00' for each in languages]


def strings(languages, number):
    return [f'04 12 {0x80 | each:02X} 01 \\w{number} "{words(each)}" 00' for each in languages]


def type_name(languages, number=0):
    label = f'00 12 02 01 {number:02X} 08 "TYP{number}" 1B \\w{0xDC00 + number}'
    return [*strings(languages, 0xDC00 + number), label]


def callback_text(languages):
    groups = [
        "01 01 01 01",
        b"\0",
        "02 01 00 01 01 \\w0 \\w0",
        "02 01 01 89 0C 00 \\dxFFFF 01 \\wx8000 \\d35 \\d35 \\w0",
    ]
    return [*strings(languages, 0xD000), *groups, "03 01 01 00 01 FF \\w1 \\w0"]


def messages(languages):
    return [f'0B 01 {each:02X} FF "{words(each)}" 00' for each in languages]


def nodes(name, languages):
    return " ".join(f'"T" {name} {each:02X} "{words(each)}" 00' for each in languages)


def information(text):
    return f'14 "C" "INFO" "B" "NPAR" \\w1 01 {text} 00 00'


def setting(text):
    return information(f'"C" "PARA" "C" \\d0 {text} 00 00')


KINDS = {
    "vehicle name": lambda each: [setting(""), IDENTITY, *vehicle_name(each)],
    "property": lambda each: [setting(""), IDENTITY, *type_name(each)],
    "callback": lambda each: [setting(""), IDENTITY, *callback_text(each)],
    "message": lambda each: [setting(""), IDENTITY, *messages(each)],
    "url": lambda each: [setting(""), information(nodes('"URL_"', each)), IDENTITY],
    "setting name": lambda each: [setting(nodes('"NAME"', each)), IDENTITY],
    "value name": lambda each: [setting('"C" "VALU" ' + nodes("\\d0", each) + " 00"), IDENTITY],
}


def rebuilt(grf, folder, monkeypatch):
    """Unverified, so that the first attempt must be right."""
    for name, data in decode_nml(grf, "test.grf", False).files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return built_in(folder / "main.nml", monkeypatch)


def texts_for_players(grf, kind):
    """The text that each player gets, worked out from the records alone."""
    records = pseudo_sprites(contents_of(grf))
    header, actions = read_header(records), [Parsed()[each] for each in records[1:] if each]
    if kind == "message":
        found = [each for each in actions if hasattr(each, "severity")]
        return [[each.text for each in found if each.language in (player, DEFAULT)] for player in PLAYERS]
    text = {each.language: each.texts[0].decode() for each in actions if hasattr(each, "texts")}
    if kind in ("url", "setting name", "value name"):
        first = header.settings[0]
        text = header.url or first.name or first.value_names[0]
    return [translate(text, player, None) for player in PLAYERS]


@pytest.mark.parametrize("kind", KINDS)
def test_each_player_gets_the_same_text(kind, tmp_path, monkeypatch):
    for number, (languages, used) in enumerate(PATTERNS.items()):
        grf = from_records(*KINDS[kind](languages))
        again = rebuilt(grf, tmp_path / str(number), monkeypatch)
        assert texts_for_players(again, kind) == texts_for_players(grf, kind), languages
        assert differences(grf, again) == [], languages
        if kind != "message":
            assert texts_for_players(grf, kind) == [None if each is None else words(each) for each in used]
            assert Decompiled(grf).has_raw == (None in used), languages


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "message"])
def test_diff_tells_no_text_from_an_empty_one_and_minds_the_order_of_english(kind):
    def grf(*languages):
        records = KINDS[kind](languages)
        return from_records(*(each.replace(f'"{words(DEFAULT)}"', "") if each != b"\0" else each for each in records))

    assert [change for *_, change in differences(grf(GERMAN), grf(GERMAN, DEFAULT))] == ['no text -> ""']
    assert [change for *_, change in differences(grf(US, GB), grf(GB, US))] == ['"text 0" -> "text 1"']
    assert differences(grf(GERMAN, GB), grf(GB, GERMAN)) == []


@pytest.mark.parametrize(("language", "player"), [("english", GB), ("german", GERMAN)])
def test_the_game_gives_each_player_that_text_before_and_after(game, language, player, tmp_path, monkeypatch):
    records = [IDENTITY]
    for number, languages in enumerate(PATTERNS):
        records += [*vehicle_name(languages, number), f"00 01 01 01 {number:02X} 06 0F", *type_name(languages, number)]
    grf = from_records(*records)
    before, after = (game.report(each, language=language) for each in (grf, rebuilt(grf, tmp_path, monkeypatch)))
    for number, used in enumerate(each[PLAYERS.index(player)] for each in PATTERNS.values()):
        for name in (before["vehicles"][number]["name"], before["types"][f"TYP{number}"]["name"]):
            assert name == words(used) if used is not None else name and not name.startswith("text")
    assert (after["vehicles"], after["types"]) == (before["vehicles"], before["types"])


@pytest.mark.parametrize(
    "records",
    [
        [*vehicle_name([DEFAULT]), "00 01 01 01 00 06 0F", *vehicle_name([GB])],
        [*vehicle_name([GERMAN]), "00 01 01 01 00 06 0F", '04 01 7F 01 00 "Bus" 00', '04 01 02 01 00 "Bus" 00'],
        [*vehicle_name([DEFAULT]), '04 01 02 02 00 "Eins" 00 "Zwei" 00'],
        ['04 01 7F 02 00 "One" 00'],
        ['0B 01 02 FF "Same" 00', '0B 01 7F FF "Same" 00'],
        ['0B 03 02 FF "Halt" 00', '0B 01 7F FF "Careful" 00'],
        ['0B 01 02 FF "Eins" 00', '0B 01 02 FF "Zwei" 00', '0B 01 7F FF "One" 00'],
        ['04 30 FF 01 \\wxDC00 "Skipped" 00', '00 12 02 01 00 08 "AVNU" 1B \\wxDC00'],
        ["00 08 01 01 01 15 00", f"04 12 81 01 \\wxDC00 {PLURAL} 00", '00 12 02 01 00 08 "AVNU" 1B \\wxDC00'],
        [*strings([GERMAN], 0xD001), "04 12 FF 01 \\wxDC00 81 \\wxD001 00", '00 12 02 01 00 08 "AVNU" 1B \\wxDC00'],
    ],
)
def test_texts_that_language_files_would_change(records, tmp_path, monkeypatch):
    grf = from_records(IDENTITY, *records)
    assert differences(grf, rebuilt(grf, tmp_path, monkeypatch)) == []


def test_diff_minds_whose_plural_rule_a_text_follows():
    old, new = (
        from_records(IDENTITY, f"04 12 {each} 01 \\wxDC00 {PLURAL} 00", '00 12 02 01 00 08 "AVNU" 1B \\wxDC00')
        for each in ("81", "FF")
    )
    ((_, _, change),) = differences(old, new)
    assert change.endswith("takes its plurals, genders or cases from another language")


@pytest.mark.parametrize(("identity", "fallback"), [(IDENTITY, ""), (IDENTITY.removesuffix(" 00"), words(GB))])
def test_an_empty_description_in_action_8_is_the_fallback(identity, fallback, tmp_path, monkeypatch):
    grf = from_records(setting(nodes('"DESC"', [GERMAN])), information(nodes('"DESC"', [GB])), identity)
    assert not Decompiled(grf).has_raw
    for each in (grf, rebuilt(grf, tmp_path, monkeypatch)):
        header = read_header(pseudo_sprites(contents_of(each)))
        assert [translate(header.description, player) for player in (GB, FRENCH)] == [words(GB), fallback]


def old_format(*records):
    return from_records(IDENTITY.replace("08 08", "08 06"), *records)


def test_language_bits_of_the_old_formats():
    def name(bits, text="A"):
        return f'04 01 {bits:02X} 01 00 "{text}" 00'

    assert differences(old_format(name(0x7F), name(0x01, "B")), old_format(name(0x02, "B"))) == []
    assert differences(old_format(name(0x0C)), old_format(name(0x04), name(0x08))) == []
    assert differences(old_format(name(0x04)), old_format(name(0x06)))
    assert Decompiled(old_format(name(0x04))).level == "identical"

    def message(bits):
        return old_format(f'0B 01 {bits:02X} FF "Careful" 00')

    assert differences(message(0x1F), message(0x7F)) == differences(message(0x01), message(0x02)) == []
    assert differences(message(0x03), message(0x07))[0][1] == "messages in german"
    assert differences(message(0x1B), message(0x1F))


def test_the_game_reads_the_old_language_bits_so(game):
    names = ['04 01 7F 01 00 "A" 00', '04 01 06 01 00 "B" 00', '04 01 7F 01 01 "C" 00', '04 01 0C 01 01 "D" 00']
    grfs = [old_format(*names, "00 01 01 02 00 06 0F 0F", '0B 03 1B FF "Not in German" 00')]
    grfs.append(from_records('08 06 "TS" 01 02 "Other" 00 00', '0B 03 06 FF "Also in German" 00'))
    report = game.report(*grfs, language="german")
    assert [each["status"] for each in report["grfs"]] == ["active", "disabled"]
    assert [each["name"] for each in report["vehicles"][:2]] == ["B", "D"]
