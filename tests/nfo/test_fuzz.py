"""Seeded random input, through both directions."""

import random

from hypothesis import given
from hypothesis import strategies as st

from nfogen.diagnostics import InputError
from nfogen.grf.container import read_container
from nfogen.grf.content import read_contents
from nfogen.nfo.decode import decode_nfo
from nfogen.syntax.nfo import format_text, parse_data

from support.grfs import RECORDS, START, built, container_2, decoded, mutated, random_grf, rounds, seen

NFO_TOKENS = [
    each.encode("utf-8", "surrogateescape")
    for each in (
        *'\n"\\|*-#;/ \t\0\udcff٣',
        "**",
        "//",
        "\\b*",
        "\\wx",
        "\\d1-1-",
        "\\U",
        "9" * 5000,
        "99999",
        "mask",
        ".png",
    )
]


def test_generated_grfs_come_back_with_and_without_the_side_file():
    for seed in rounds(60):
        grf = random_grf(random.Random(seed))
        files = decoded(grf)
        assert built(files).data == grf, seed
        del files["main.kept"]
        ours = built(files)
        if read_container(grf).version == 2 or b"horn.wav" not in grf:  # In container 1 a sound is a pseudo-sprite.
            assert seen(ours.contents) == seen(read_contents(read_container(grf))), seed
        assert built(decoded(ours.data)).data == ours.data, seed


def test_damaged_records_come_back():
    for seed in rounds(60):
        rng = random.Random(seed)
        records = [mutated(rng, record) or record for record in RECORDS]
        records = [record for record in records if record[0] not in b"\x01\x05\x0a\x11\x12" or rng.random() < 0.1]
        grf = container_2([*START, *records])
        assert built(decoded(grf)).data == grf, seed


@given(st.lists(st.binary(min_size=1, max_size=40), max_size=6))
def test_any_records_come_back(records):
    grf = container_2(records)
    assert built(decoded(grf)).data == grf


@given(st.binary() | st.text().map(lambda text: f"Þ{text}".encode()))
def test_any_string_comes_back(data):
    text = format_text(data)
    assert text.isprintable()
    assert parse_data(text) == data


def test_a_damaged_grf_is_refused_or_comes_back():
    saved = 0
    for seed in rounds(200):
        rng = random.Random(seed)
        grf = mutated(rng, random_grf(rng))
        try:
            files = decode_nfo(grf, "test.grf", verify=False).files
        except InputError as error:
            assert error.diagnostics[0].location.offset is not None, seed
            continue
        saved += 1
        assert built(files).data == grf, seed
    assert saved > 150


def test_damaged_text_is_refused_at_a_line_or_builds_a_whole_grf():
    refused = 0
    originals = [decoded(random_grf(random.Random(seed))) for seed in range(12)]
    for seed in rounds(400):
        rng = random.Random(seed)
        files = dict(rng.choice(originals))
        name = rng.choice(("main.nfo",) * 20 + tuple(files))
        files[name] = mutated(rng, files[name], NFO_TOKENS)
        try:
            result = built(files)
        except InputError as error:
            refused += 1
            assert all(each.location.line for each in error.diagnostics if each.severity == "error"), seed
            continue
        assert len(result.contents) == len(result.locations) or result.warnings, seed
    assert 50 < refused < len(rounds(400))
