"""Decoding to NML from end to end, whatever the GRF holds."""

import random

import pytest

import nfogen
from nfogen.grf.content import write_contents

from support.decompiling import IDENTITY, Decompiled, contents_of, from_records, switch
from support.sets import road


def test_the_command_reports_and_can_skip_the_check(project):
    project.write("set.grf", project.compile(road()).grf)
    assert "no `raw` block.\nVerified: identical." in project.run("decode", "set.grf").stdout
    assert "Not verified" in project.run("decode", "set.grf", "--force", "--no-verify").stdout


@pytest.mark.parametrize("grf", [from_records(IDENTITY)[:-12], from_records(), b"text"])
def test_what_cannot_be_read_is_refused(grf):
    with pytest.raises(nfogen.InputError, match=r"test\.grf"):
        Decompiled(grf)


def test_any_records_decode_to_something_that_builds(project):
    text = switch("town_zone + param[0]") + f"if (param[1] > 2) {{ {road('speed_limit: param[0] mph;')} }}"
    contents, rng = contents_of(project.compile(text).grf), random.Random(1)
    records = [index for index, each in enumerate(contents) if index and isinstance(each, bytes)]
    for _ in range(15):
        index = rng.choice(records)
        data = bytearray(contents[index])
        data[rng.randrange(len(data))] = rng.choice([0, 1, 2, 0x7F, 0x80, 0xFF, rng.randrange(256)])
        decompiled = Decompiled(write_contents([*contents[:index], bytes(data), *contents[index + 1 :]]))
        assert decompiled.level in ("identical", "equivalent", "same behaviour", "Checked in part")
