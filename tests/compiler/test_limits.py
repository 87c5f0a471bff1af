"""Below the limits big inputs work. Past them the refusal names the place, with under 1 GB of memory."""

import struct
import subprocess
import sys
import zlib

import pytest

from support.loaded import follow, load
from support.sets import header, road

DEEP = 10_000


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("(" * DEEP + "{x}" + ")" * DEEP, 3),
        ("(1 + " * DEEP + "{x}" + ")" * DEEP, DEEP + 3),
        (" + ".join(["{x}"] * DEEP), 3 * DEEP),
        (" + ".join(["{x} * {x}"] * 1000), 9000),
        ("({x} * {x} - " * 1000 + "0" + ")" * 1000, 0),
        ("".join(f"{{x}} == {200 - n} ? {n} : " for n in range(200)) + "0", 197),
    ],
    ids=["brackets", "nested sum", "flat sum", "sum of products", "nested difference", "choices"],
)
def test_long_and_deep_expressions(project, text, value):
    source = f"const C = {text.format(x=3)}; param[1] = C; param[2] = {text.format(x='param[0]')};"
    source += f"switch(FEAT_ROADTYPES, SELF, w, {text.format(x='town_zone')}) {{ return; }}"
    game = load(project.compile(source + road(graphics="gui: w;")).grf, parameters=[3])
    assert game.grfs[0].parameters[1:3] == [value, value]
    assert follow(game.types[b"AVNU"].layers[0], {0x44: 3}).value == value


def test_deep_branches_and_templates(project):
    text = "template t0() { [] }" + "".join(f"template t{n + 1}() {{ t{n}() }}" for n in range(1000))
    text += "if (param[0]) {" * 200 + "param[1] = 7; replace(1) { t1000() }" + "}" * 200
    assert load(project.compile(text).grf, parameters=[1]).grfs[0].parameter(1) == 7


def png(side):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    size = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + size + chunk(b"IDAT", zlib.compress(bytes(side))) + chunk(b"IEND", b"")


def doubling(first, count):
    return first + "".join(f"template t{n + 1}(x) {{ t{n}(x * 2) t{n}(x * 2 + 1) }}" for n in range(count))


PAST_A_LIMIT = {
    "templates": (doubling("template t0(x) { [] }", 30) + "replace(1) { t30(0) }", "500,000 sprites"),
    "work": (doubling(f"template t0(x) {{ [{'x + ' * 5000} 0 & 0, 0] }}", 15) + "replace(1) { t15(0) }", "operations"),
    "terms": ("param[0] = " + "param[0] + " * 30_000 + "1;", "50,000 terms"),
    "shared terms": ("param[0] = " + "date(" * 30 + "param[0]" + ", 1, 1)" * 30 + ";", "50,000 terms"),
    "nesting": ("param[0] = " + "~" * 300_000 + "1;", "nested too deeply"),
    "branches": ("if (param[0]) {" * 300 + "param[1] = 1;" + "} param[2] = 1;" * 300, "nested long branches"),
    "parameters": ("".join(f"p{n} = 1; param[0] = p{n};" for n in range(65)), "named parameters"),
    "text": ('const A0 = "aa";' + "".join(f"const A{n + 1} = A{n} + A{n};" for n in range(40)), "too long"),
    "digits": ("param[0] = " + "9" * 100_000 + ";", "too long"),
    "image": ('replace(1, "big.png") { [0, 0, 8, 8, 0, 0] }', "64,000,000 pixels"),
    "bomb": ('replace(1, "bomb.png") { [0, 0, 8, 8, 0, 0] }', "64,000,000 pixels"),
    "device": ('replace(1, "/dev/zero") { [0, 0] }', "not a regular file"),
}


def compile_in_a_gigabyte():
    resource = pytest.importorskip("resource", reason="the cap is set with Unix's limits")
    return subprocess.run(
        [sys.executable, "-m", "nfogen", "compile", "main.nml"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30)),
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_past_a_limit(project, name):
    text, words = PAST_A_LIMIT[name]
    project.write("big.png", png(13_000))
    project.write("bomb.png", png(20_000))
    project.write("main.nml", header() + text)
    done = compile_in_a_gigabyte()
    assert (done.returncode, done.stderr[:11]) == (1, "main.nml:2:"), done.stderr[-500:]
    assert words in done.stderr


def test_a_huge_file_is_not_read(project):
    with project.write("main.nml", "").open("wb") as file:
        file.truncate(2 << 30)
    assert "MiB" in compile_in_a_gigabyte().stderr


def test_an_endless_loop_is_the_games_to_run(project):
    assert load(project.compile("while (1) { }").grf).grfs[0].stop.cause.name == "ENDLESS"
