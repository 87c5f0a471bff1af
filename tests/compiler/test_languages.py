"""Language files."""

import pytest

from nfogen import InputError
from nfogen.grf.actions import Properties, Strings
from nfogen.spec.languages import LANGUAGE_NUMBERS
from nfogen.spec.text import plural_form

from support.sets import ENGLISH, actions, road

GERMAN = "##grflangid 0x02\n##plural 0\n##gender m w\n##map_gender w f\n##case gen\n"


def texts(project, use, english, german=None):
    project.write("lang/english.lng", ENGLISH + "##plural 0\n" + english)
    if german:
        project.write("lang/german.lng", GERMAN + german)
    built = project.compile(road(f"name: {use};"))
    assert built.diagnostics == ()
    return {action.language: action.texts[0] for action in actions(built.grf, Strings)}


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ("{RED}a{}b{TINYFONT} ", b"\x8ba\rb\x0e "),
        ("{COPYRIGHT}{BUS}\\41\\\\", b"\xa9\xb6A\\"),
        ("é{GOLD}{{}\\U20AC", "Þé\ue08a{€".encode()),
        ("{COMMA} {WEIGHT}", b"\x7b \x9a\x0d"),
        ("é{HEX}", "Þé\ue09a\x08".encode()),
        ("{1:STRING}{0:SIGNED_WORD}", b"\x9a\x03  \x9a\x03  \x86\x80\x85\x85\x7c"),
        ("{1:COMMA}{0:CURRENCY}", b"\x86\x86\x7b\x7f"),
    ],
)
def test_codes(project, text, data):
    assert texts(project, "string(S)", f"S :{text}\n") == {0x7F: data}


def test_arguments_plurals_and_genders_are_settled_when_they_are_given(project):
    english = 'S :New {STRING} with {COMMA} lane{P "" s}, {STRING}\n'
    german = 'STR_A :{G=w}Allee\nS :Neue{G r ""} {STRING} mit {COMMA} Spur{P "" en}, {STRING}\n'
    assert texts(project, 'string(S, string(STR_A), 1, "x")', english, german) == {
        0x7F: b"New Avenue with 1 lanes, x",
        0x01: b"New Avenue with 1 lane, x",
        0x02: b"Neue \x9a\x0e\x02Allee mit 1 Spur, x",
    }


def test_choices_and_cases_are_left_to_the_game_otherwise(project):
    found = texts(
        project, "string(S)", "S :{COMMA}{STRING}\n", "S :{COMMA}{P a b}{STRING.gen}\nS.gen :{COMMA}{STRING}s\n"
    )
    case, base = b"\x7b\x80s", b"\x7b\x9a\x15\x80\x9a\x10\x01a\x9a\x11b\x9a\x12\x9a\x0f\x01\x80"
    assert found[0x02] == b"\x9a\x14\x9a\x10\x01" + case + b"\x9a\x11" + base + b"\x9a\x12"
    tables = next(action for action in actions(project.compile("").grf, Properties) if action.first == 2)
    assert [each.values[0] for each in tables.properties] == [((1, b"m"), (2, b"f"), (2, b"w")), ((1, b"gen"),), 0]


def test_an_untranslated_string_still_gets_translated_arguments(project):
    assert texts(project, "string(S, string(STR_A))", "S :<{STRING}>\n", "STR_A :Allee\n")[0x02] == b"<Allee>"


def test_custom_tags(project):
    project.write("custom_tags.txt", "\ufeff# comment\r\nVERSION :1.2 \r\n")
    assert texts(project, "string(S)", "S :v{VERSION}\n") == {0x7F: b"v1.2"}


@pytest.mark.parametrize(
    ("rule", "forms"), [(0, "10111"), (2, "00111"), (3, "20111"), (4, "20124"), (6, "20122"), (7, "20122")]
)
def test_plural_rules_are_the_games(rule, forms):
    assert "".join(str(plural_form(rule, number)) for number in (0, 1, 2, 5, 11)) == forms


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("STR_A :{REDD}", "the file is ignored"),
        (b"STR_A :Stra\xdfe", "not UTF-8"),
        ("STR_A :{COMMA}", "other parameters"),
        ("STR_X :x", "not in"),
    ],
)
def test_a_mistake_in_a_translation_is_a_warning(project, line, words):
    project.write("lang/german.lng", b"##grflangid 0x02\n" + (line if isinstance(line, bytes) else line.encode()))
    (warning,) = project.warnings(road("name: string(STR_A);"))
    assert (warning.location.line, words in warning.message) == (2, True)


@pytest.mark.parametrize(
    "line", ["S :{RED", "S :{P a b}", "S :a\\q", "S :{1:COMMA}", "S :{G=x}", "STR_A :again", "no colon", "##plurl 1"]
)
def test_a_mistake_in_the_default_language_is_an_error(project, line):
    project.write("lang/english.lng", ENGLISH + line)
    (error,) = project.errors("")
    assert (error.location.file.endswith("english.lng"), error.location.line, bool(error.hint)) == (True, 6, True)


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("lang/english.lng", "##plural 0\nS :{REDD}\n"),
        ("lang/english.lng", "##plural 0\nS without a colon\n"),
        ("lang/english.lng", "##case gen\nS :{REDD}\nS.gen :text\n"),
        ("lang/english.lng", "##plural none\nS :{COMMA} {P a b}\n"),
        ("custom_tags.txt", "VERSION 1\n"),
    ],
)
def test_one_bad_line_gives_one_message(project, name, lines):
    is_tags = name.endswith(".txt")
    project.write(name, lines if is_tags else ENGLISH + lines)
    project.write("lang/german.lng", GERMAN + ("STR_A :{VERSION}\n" if is_tags else "S :Text\n"))
    with pytest.raises(InputError) as caught:
        project.compile(road())
    (error,) = caught.value.diagnostics
    assert error.location.file.endswith(name.rpartition("/")[2])


def test_maori_is_known():
    assert [LANGUAGE_NUMBERS[name] for name in ("maori", "mi_nz", "mi")] == [0x40] * 3


def test_equal_strings_share_an_id(project):
    project.write("lang/english.lng", ENGLISH + "STR_C :Avenue\n")
    grf = project.compile(road("name: string(STR_A); menu_text: string(STR_C); toolbar_caption: string(STR_B);")).grf
    assert actions(grf, Strings) == [Strings(0x12, 0x7F, True, 0xDC00, (b"Avenue", b"Byway"))]


def names(built):
    return {action.language: action.texts[0] for action in actions(built.grf, Strings)}


def test_an_obsolete_string_cannot_spoil_its_translation(project):
    project.write("lang/german.lng", GERMAN + "STR_OLD :{GONE_TAG}\nSTR_OLD :{\nSTR_A :Allee\n")
    built = project.compile(road("name: string(STR_A);"))
    assert names(built) == {0x7F: b"Avenue", 0x02: b"Allee"}
    assert [(each.location.line, "`STR_OLD` is not in" in each.message) for each in built.diagnostics] == [(6, True)]


def test_a_copy_of_the_default_file_is_passed_over(project):
    project.write("lang/old_english.lng", ENGLISH.replace("Avenue", "Alley"))
    built = project.compile(road("name: string(STR_A);"))
    assert (names(built), "ignored" in built.diagnostics[0].message) == ({0x7F: b"Avenue"}, True)


def test_joined_files_keep_their_byte_order_marks(project):
    assert texts(project, "string(STR_X)", "\ufeff# More\n\ufeffSTR_X :Lane\n") == {0x7F: b"Lane"}
