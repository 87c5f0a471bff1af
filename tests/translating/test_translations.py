"""`nfogen translations`."""

import json
from pathlib import Path

import pytest

import nfogen
from nfogen.spec.languages import LANGUAGE_NAMES

from support.sets import ENGLISH, header, road

ORIGINAL = ENGLISH + '##plural 0\nSTR_LOAD :{BLACK}{COMMA} seat{P "" s}, {GOLD}{WEIGHT}\n'
GERMAN = "##grflangid 0x02\n##plural 0\n##case gen\n"


@pytest.fixture(autouse=True)
def original(project):
    project.write("lang/english.lng", ORIGINAL)


def german(project, text):
    project.write("lang/deutsch.lng", text)
    (found,) = nfogen.translations().languages
    assert found.done + len(found.missing) + len(found.at_odds) == 5
    return found


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_counts_and_lists(project, encoding):
    text = GERMAN + "STR_A :Allee\nSTR_B :Weg\nSTR_OLD :Alt\nSTR_LOAD :{COMMA}\n"
    german(project, text.replace("\n", "\r\n").encode(encoding))
    table = project.run("translations").stdout.splitlines()
    assert table[-1].split() == ["german", str(Path("lang/deutsch.lng")), "2", "2", "1", "1"]
    for name in ("german", "de-DE", "Deutsch.lng"):
        assert project.run("translations", name).stdout.splitlines()[len(table) :] == [
            "",
            "Missing:",
            "  STR_NAME :Test set",
            "  STR_DESC :For tests",
            "",
            "Left over:",
            f"  {Path('lang/deutsch.lng')}:6:1: STR_OLD",
            "",
            "At odds:",
            f"  {Path('lang/deutsch.lng')}:7:1: STR_LOAD: it has {{COMMA}} where the original has {{COMMA}} "
            "{WEIGHT}, so the build leaves it out",
        ]


@pytest.mark.parametrize(
    ("text", "words", "is_ignored"),
    [
        ("{GOLD}{1:WEIGHT}{}{BLACK}{0:COMMA} {P Sitz Sitze}", None, False),
        ("{BLACK}{CURRENCY} {GOLD}{WEIGHT}", "another kind of value", False),
        ("{COMMA} {GOLD}{WEIGHT}", "its colours are {GOLD}, and the original's are {GOLD} {BLACK}", False),
        ("", "it is empty", False),
        ("{BLACK}{COMMA} {GOLD}{WEIGHT}\nSTR_LOAD.gen :{BLACK}{GOLD}", "it has none where", False),
        ("{KOMMA}", "unknown string code", True),
        ("{BLACK}{COMMA} {P Sitz} {GOLD}{WEIGHT}", "needs 2 forms", True),
    ],
)
def test_what_is_at_odds(project, text, words, is_ignored):
    found = german(project, f"{GERMAN}STR_LOAD :{text}\n")
    assert [words in each.detail for each in found.at_odds] == ([True] if words else [])
    warnings = project.warnings(road())
    assert bool(found.ignored) == is_ignored == any("the file is ignored" in each.message for each in warnings)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (b"STR_A :Allee", "no `##grflangid`"),
        (b"##grflangid 0x01\n", "has the same `##grflangid`"),
        (b"##grflangid 0x02\n" + b"STR_A :Stra\xdfe\n" * 200, "is not UTF-8"),
        (b"\xff\xfe#\0#", "damaged UTF-16"),
    ],
)
def test_a_file_that_players_do_not_get_is_named(project, text, words):
    assert words in german(project, text).ignored.message
    assert "so players get none of this file" in project.run("translations").stdout


def test_a_started_file_compiles_in_every_language(project):
    started = [nfogen.translations(add=name).files for name in LANGUAGE_NAMES.values() if name != "english"]
    for path, data in (file for files in started for file in files.items()):
        project.write(path, data)
    assert project.compile(road()).diagnostics == ()
    found = {(each.language, len(each.missing), each.ignored) for each in nfogen.translations().languages}
    assert found == {(name, 5, None) for name in LANGUAGE_NAMES.values() if name != "english"}


def test_a_started_file_has_the_header_and_the_originals(project, monkeypatch):
    project.write("main.nml", header())
    project.write("nfogen.toml", '[build]\nlang_dir = "texts"\n')
    Path("lang").rename("texts")
    monkeypatch.chdir("gfx")
    assert project.run("translations", "--add", "pl").exit_code == 0
    path = Path("../texts/polish.lng")
    text = path.read_text()
    assert text.startswith("##grflangid 0x30\n##plural 7\n##gender m f n\n##case d c b n m w\n")
    assert "takes 3 forms: for 1; for 2, 3, 4, 22 and so on; for 5, 6, 7, 8 and so on." in text
    path.write_text(text.replace("# STR_A :Avenue", "STR_A :Aleja"))
    assert [each["done"] for each in json.loads(project.run("translations", "--json").stdout)["languages"]] == [1]


@pytest.mark.parametrize(
    ("name", "text", "language"),
    [
        ("german.lng", "notes", "german"),
        ("German.LNG", "", "de"),
        ("deutsch.lng", GERMAN + "broken", "german"),
        ("english.lng", ORIGINAL, "english"),
    ],
)
def test_it_never_overwrites_or_doubles_a_translation(project, name, text, language):
    project.write(f"lang/{name}", text)
    before = {path: path.read_bytes() for path in Path("lang").iterdir()}
    result = project.run("translations", "--add", language)
    assert result.exit_code == 1 and name in result.stderr
    assert {path: path.read_bytes() for path in Path("lang").iterdir()} == before


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["--add", "germn"], 2, "Did you mean `german`?"),
        (["--add", "../german"], 2, "no language"),
        (["french"], 2, "no translation into french"),
        (["klingon"], 2, "no language"),
        (["-l", "absent"], 1, "no such language file"),
    ],
)
def test_mistakes(project, arguments, code, words):
    result = project.run("translations", *arguments)
    assert result.exit_code == code and words in result.stderr
