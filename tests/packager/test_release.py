"""`nfogen release`: the archive, its texts, and the rules of the content service."""

import json
import os
import tarfile
from io import BytesIO
from pathlib import Path

import pytest

import nfogen
from nfogen.grf.container import Container, Frame, read_container, write_container

from support.sets import ENGLISH, header, road, sheet


@pytest.fixture(autouse=True)
def source(project):
    project.write("main.nml", header())
    project.write("nfogen.toml", "[build]\n")


def unpacked(archive):
    with tarfile.open(fileobj=BytesIO(archive)) as opened:
        return {each.name: opened.extractfile(each).read() for each in opened}


def texts(made):
    return {Path(name).name: data.decode() for name, data in unpacked(made.archive).items() if name.endswith(".txt")}


def messages(made, severity):
    return [each.message for each in made.diagnostics if each.severity == severity and not each.rule]


def test_the_starter_set_loads_from_its_archive_with_its_readme(project, game, monkeypatch):
    assert project.run("new", "Zoë's roads").exit_code == 0
    monkeypatch.chdir("Zoë's roads")
    assert project.run("release").exit_code == 0
    archive = "release/Zoe-s-roads-v1.tar"
    found, types = game.unpack(Path(archive).read_bytes(), nfogen.info(archive).grfs[0].grfid)
    # The game looks for a text beside the GRF, by its name in lower case.
    assert ("zoe-s-roads-v1/readme.txt", str(Path("readme.txt").stat().st_size)) in found
    assert "MYRD" in types and "MYTR" in types


def test_the_archive_has_what_compile_builds_and_always_the_same_bytes(project, monkeypatch):
    project.write("nfogen.toml", '[build]\noutput = "out/My Roads.grf"\ncrop = true\n')
    project.write("main.nml", header() + 'replace(1, "gfx/sheet.png") { [0, 0, 8, 8, 0, 0] }')
    project.write("gfx/sheet.png", sheet((4, 4)).crop((0, 0, 8, 8)))
    project.write("readme.txt", "Read me.\n")
    assert project.run("compile").exit_code == project.run("release").exit_code == 0
    first = Path("release/Test-set-v1.tar").read_bytes()
    grf = Path("out/My Roads.grf").read_bytes()
    assert unpacked(first) == {"Test-set-v1/My-Roads.grf": grf, "Test-set-v1/readme.txt": b"Read me.\n"}
    assert grf != nfogen.compile("main.nml").grf
    os.utime(project.write("readme.txt", "\ufeffRead me.\r\n"), (5, 5))
    monkeypatch.chdir("gfx")
    assert project.run("release", "-o", "other").exit_code == 0
    assert Path("other/Test-set-v1.tar").read_bytes() == first == nfogen.release().archive


@pytest.mark.parametrize(
    ("name", "expected"),
    [("../..\\\\x: <y>", "x-y-v1"), ("한국 2", "54530101-v1"), ("A" * 300, "A" * 40 + "-v1"), ("JP+ 0.1", "JP-0.1-v1")],
)
def test_any_name_gives_a_plain_file_name(project, name, expected):
    project.write("lang/english.lng", ENGLISH.replace("Test set", name))
    made = nfogen.release()
    assert (made.name, list(unpacked(made.archive))) == (f"{expected}.tar", [f"{expected}/main.grf"])


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (["README.md", "LICENSE", "Docs/ChangeLog.TXT"], ["readme.txt", "license.txt", "changelog.txt"]),
        (["COPYING", "CHANGES.md", "texts/for players/ReadMe"], ["license.txt", "changelog.txt", "readme.txt"]),
        (
            ["readme_DE.txt", "docs/README.pt-br.md", "changelog_german.txt"],
            ["readme_de.txt", "readme_pt_BR.txt", "changelog_de_DE.txt"],
        ),
        (["README.md", "docs/readme.txt", "gfx/readme.txt"], [None, "readme.txt", None]),
        (["README.md", "gfx/readme.txt"], ["readme.txt", None]),
        (["other/set.grf", "other/readme.txt", ".venv/LICENSE", "env/pyvenv.cfg", "env/lib/LICENSE"], [None] * 5),
        (["readme_old.txt", "readme.ptxt", "changelog.sh", "readme/picture.png"], [None] * 4),
    ],
)
def test_texts_are_found_and_renamed(project, files, expected):
    for name in files:
        project.write(name, name)
    assert texts(nfogen.release()) == {name: file for file, name in zip(files, expected, strict=True) if name}


def test_a_named_source_takes_the_texts_of_its_own_project(project):
    for name in ("README.md", "LICENSE", "set/.git/HEAD", "set/docs/readme.txt", "set/src/changelog.txt"):
        project.write(name, name)
    project.write("set/src/main.nml", header())
    assert texts(nfogen.release("set/src/main.nml")) == {
        "readme.txt": "set/docs/readme.txt",
        "changelog.txt": "set/src/changelog.txt",
    }


def test_what_is_missing_or_left_out_is_a_warning(project):
    for name, text in {"readme.txt": "TODO: a", "license_de.txt": "a", "readme_jp.md": "a", "CHANGELOG": "\n"}.items():
        project.write(name, text)
    made = nfogen.release()
    assert (texts(made), made.form.license) == ({"readme.txt": "TODO: a"}, None)
    assert messages(made, "warning") == [
        "BaNaNaS takes no translation of a licence, so this text is left out",
        "the game has no language `jp`, so this text is left out",
        "the file is empty, so it is left out",
        "players would read this `TODO`",
        "the archive has no license",
        "the archive has no changelog",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_texts_become_utf_8(project, encoding):
    project.write("license.txt", "Straße\r\n©\r\n".encode(encoding))
    made = nfogen.release()
    assert (texts(made), made.form.license) == ({"license.txt": "Straße\n©\n"}, "Custom")


@pytest.mark.parametrize(("encoding", "place"), [("cp1252", "2:5"), ("utf-16-le", "1:2")])
def test_another_encoding_is_an_error_with_its_place(project, encoding, place):
    project.write("readme.txt", "Eine\nStraße\n".encode(encoding))
    result = project.run("release", "--force")
    assert result.exit_code == 1 and f"readme.txt:{place}: error: this is not UTF-8" in result.stderr
    assert not Path("release").exists()


def test_texts_too_long_for_the_form_are_noted_by_their_bytes(project):
    project.write("lang/english.lng", ENGLISH.replace("Test set", "ä" * 16).replace("For tests", "a" * 511))
    assert messages(nfogen.release(), "note") == ["the set's name has 32 bytes, and the upload form takes 31"]


def with_record(container, data):
    skip = Frame(0xFF, bytes.fromhex("07 83 01 03 7F 00"))  # To the end, in every climate.
    return container._replace(frames=[*container.frames, skip, Frame(0xFF, data)])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda grf: grf._replace(trailer=b"\0"), "bytes too many or too few"),
        (lambda grf: grf._replace(gap=b"\0\0\0\0"), "bytes too many or too few"),
        (lambda grf: Container(1, grf.frames, []), "bytes too many or too few"),
        (lambda grf: Container(1, grf.frames, [], trailer=bytes(4)), None),
        (lambda grf: grf._replace(frames=grf.frames[:2]), "needs a GRF ID"),
        (lambda grf: with_record(grf, b"\x00"), "cut short"),
        (lambda grf: with_record(grf, b"\x0f"), "cut short"),
        (lambda grf: with_record(grf, bytes.fromhex("00 08 02 01 00 08 08")), "cut short"),
        (lambda grf: with_record(grf, bytes.fromhex("00 08 01 01 00 08 08")), None),
        (lambda grf: with_record(grf, b"\x0c"), None),
    ],
)
def test_a_grf_that_the_service_cannot_read_is_refused_even_by_force(project, change, words):
    project.write("odd.grf", write_container(change(read_container(nfogen.compile("main.nml").grf))))
    made = nfogen.release("odd.grf", force=True)
    assert [words in each for each in messages(made, "error")] == ([True] if words else [])
    assert (made.archive is None) == bool(words)


def test_a_lint_error_refuses_unless_it_is_overruled(project):
    sprites = 'spriteset(few, "gfx/sheet.png") { [0, 0, 8, 8, 0, 0] }\n'
    project.write("main.nml", header() + sprites + road(graphics="underlay: few;"))
    result = project.run("release", "--json")
    facts = json.loads(result.stdout)
    assert (result.exit_code, facts["archive"], Path("release").exists()) == (1, None, False)
    assert "short-layer" in [each["rule"] for each in facts["diagnostics"] if each["severity"] == "error"]
    forced = project.run("release", "--force", "--json")
    assert forced.exit_code == 0 and "(overruled)" in forced.stderr
    assert Path(json.loads(forced.stdout)["archive"]).is_file()


def test_the_archive_never_replaces_the_previous_one(project):
    assert project.run("release").exit_code == 0
    first = Path("release/Test-set-v1.tar").read_bytes()
    project.write("readme.txt", "New")
    result = project.run("release", "--previous", "release/Test-set-v1.tar")
    assert result.exit_code == 1 and "would replace the input" in result.stderr
    assert Path("release/Test-set-v1.tar").read_bytes() == first


@pytest.mark.parametrize("previous", ["absent.tar", "main.nml", "lang"])
def test_a_previous_release_that_cannot_be_read_is_an_error(project, previous):
    result = project.run("release", "--previous", previous)
    assert result.exit_code == 1 and result.stderr.startswith(previous)
    assert not Path("release").exists()
