import io
import json
import re
import tarfile
import webbrowser

import pytest

from nfogen.api.preview import preview
from nfogen.diagnostics import InputError
from nfogen.grf.content import Sprite, count_record, write_contents
from nfogen.grf.images import INDEX, Image
from nfogen.previewer.baseset import read as baseset
from nfogen.previewer.sprites import table as sprites

from support.sets import header, road, sheet

SOURCE = header() + 'spriteset(s, "gfx/sheet.png") { [0, 0, 8, 8, 0, 0] }' + road(graphics="gui: s;")
DOT = Image(INDEX, 0, 1, 1, 0, 0, 1, b"\x01\x50")


def data_of(files):
    return json.loads(re.search(rb'id="data">(.*?)</script>', files["index.html"])[1])


def base_set(name="Dots", short="DOTS", version=1):
    """The files of a base set whose every sprite is one pixel."""
    roles = ("base", "arctic", "tropical", "toyland", "extra")
    listed = "".join(f"{role} = {role.upper()}.GRF\n" for role in roles)
    text = f"[metadata]\nname = {name}\nshortname = {short}\nversion = {version}\npalette = DOS\n[files]\n{listed}"
    files = {f"{role}.grf": write_contents([Sprite((DOT,))] * (4000 if role == "base" else 1)) for role in roles}
    return files | {"set.obg": text.replace("\n", "\r\n").encode("utf-8-sig")}


def archive(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as tar:
        for name, data in files.items():
            member = tarfile.TarInfo(f"set-1.0/{name}")
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    return packed.getvalue()


@pytest.fixture(autouse=True)
def installed(project, monkeypatch):
    project.write("main.nml", SOURCE)
    monkeypatch.setattr(baseset, "usual_folders", lambda: [project.folder / "game"])


def test_writes_a_page_and_only_the_pictures_that_it_uses(project):
    project.write("out/sprites/mine.png", b"kept")
    first = project.run("preview", "main.nml", "-o", "out")
    assert first.exit_code == 0
    assert "no base set was found" in first.stderr
    assert "which lists 1 error" in first.stdout
    project.write("gfx/sheet.png", sheet(seed=1))
    assert project.run("preview", "main.nml", "-o", "out", "--no-baseset").stderr == ""
    out = project.folder / "out"
    written = {path.relative_to(out).as_posix(): path.read_bytes() for path in out.rglob("*.*")}
    assert written == {**preview("main.nml").files, "sprites/mine.png": b"kept"}
    assert set(data_of(written)["files"]) == written.keys() - {"index.html", "sprites/mine.png"}
    assert b"http" not in written["index.html"].replace(b"http-equiv", b"")


def test_leaves_another_page_alone(project):
    page = project.write("out/index.html", "My site")
    result = project.run("preview", "main.nml", "-o", "out")
    assert (result.exit_code, page.read_text()) == (1, "My site")
    assert "not a preview" in result.stderr


def test_bad_input_writes_nothing(project):
    project.write("main.nml", SOURCE + "item(")
    result = project.run("preview", "main.nml")
    assert result.exit_code == 1
    assert "main.nml:3" in result.stderr
    assert not (project.folder / "preview").exists()


def test_opens_the_page_as_a_file(project, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or True)
    assert project.run("preview", "main.nml", "--open", "-o", "a b").exit_code == 0
    assert opened == [(project.folder / "a b/index.html").resolve().as_uri()]


def test_finds_the_newest_opengfx_that_is_whole(project):
    project.write("game/other.tar", archive(base_set("Other", version=99)))
    project.write("game/old.tar", archive(base_set("Old", "OGFX", 1)))
    project.write("game/new.tar", archive(base_set("New", "OGFX", 2)))
    project.write("game/cut.tar", archive(base_set("Damaged", "OGFX", 3) | {"base.grf": b"cut"}))
    project.write("game/absent.obg", base_set("Absent", "OGFX", 4)["set.obg"])
    project.write("game/junk.tar", b"junk")
    made = preview("main.nml")
    assert made.baseset == "New"
    assert "BASE.GRF: sprite 3981" in data_of(made.files)["texts"]


@pytest.mark.parametrize("name", ["sets", "sets/dots", "sets/dots/set.obg"])
def test_takes_a_named_base_set(project, name):
    for file, data in base_set().items():
        project.write(f"sets/dots/{file}", data)
    assert preview("main.nml", baseset=name).baseset == "Dots"


@pytest.mark.parametrize(("name", "message"), [("nowhere", "no such file"), ("gfx", "no whole set of base graphics")])
def test_refuses_a_wrong_base_set(project, name, message):
    result = project.run("preview", "main.nml", "--baseset", name)
    assert result.exit_code == 1
    assert message in result.stderr


def grf_with(*pictures):
    records = [b"\x08\x08TEST\0\0", b"\x01\x12\x01%c" % len(pictures), *pictures]
    records += [b"\x02\x12\x00\x01\x00\x00\x00", b"\x03\x12\x01\x00\x01\x02\x00\x00\x00\x00"]
    return write_contents([count_record(len(records)), *records])


def test_sprites_that_cannot_be_drawn_are_faults(project):
    broken = [Sprite((DOT._replace(width=9, size=9),)), Sprite((DOT._replace(width=30_000),)), b"\0", Sprite(())]
    project.write("bad.grf", grf_with(Sprite((DOT,)), *broken))
    data = data_of(preview("bad.grf").files)
    faults = [data["sprites"][sprite][1].split(",")[0] for sprite in data["typeChains"]["sets"][0]]
    assert faults == ["", "is damaged", "is over 2048 pixels a side", "is empty", "is not a picture"]


def test_too_many_pixels_are_refused_before_any_is_decoded(project):
    side = sprites.MAX_SIDE
    project.write("huge.grf", grf_with(*(Sprite((DOT._replace(width=side, height=side, x=n),)) for n in range(250))))
    with pytest.raises(InputError, match="limit of 1,000,000,000 pixels"):
        preview("huge.grf")
