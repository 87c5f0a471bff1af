"""Decoding to NML, and building the result again."""

from pathlib import Path

import nfogen
from nfogen.compare.sets import compare
from nfogen.decompiler.decode import decode_nml
from nfogen.grf.container import read_container
from nfogen.grf.content import count_record, read_contents, write_contents
from nfogen.syntax.nfo import parse_data

from support.peers import nmlc_build
from support.sets import road

IDENTITY = '08 08 "TS" 01 01 "Test" 00 00'
FOUR = "template four(y) { [0, y, 8, 4, 0, 0] [8, y, 8, 4, 0, 0] [16, y, 8, 4, 0, 0] [24, y, 8, 6, -1, 2] }\n"
SETS = FOUR + "".join(f'spriteset(s{n}, "gfx/sheet.png") {{ four({6 * n}) }}\n' for n in range(3))


def from_records(*entries):
    """A GRF of records in NFO, and sprites."""
    contents = [parse_data(each) if isinstance(each, str) else each for each in entries]
    return write_contents([count_record(len(contents)), *contents])


def contents_of(grf):
    return read_contents(read_container(grf))


def differences(old, new):
    return [each[:3] for each in compare(contents_of(old), contents_of(new)).differences]


class Decompiled:
    def __init__(self, grf):
        decoded = decode_nml(grf, "test.grf", True)
        self.files = decoded.files
        self.source = self.files["main.nml"].decode()
        self.raw_report, verdict = decoded.report
        self.level = verdict.removeprefix("Verified: ").partition(".")[0].partition(":")[0]
        self.has_raw = "raw {" in self.source

    def __contains__(self, text):
        """Whether the source has this text, however it is spaced."""
        return " ".join(text.split()) in " ".join(self.source.split())

    def __repr__(self):
        return self.source

    def save(self, folder):
        for name, data in self.files.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        return Path(folder, "main.nml")


def built_in(source, monkeypatch):
    with monkeypatch.context() as patch:
        patch.chdir(source.parent)
        return nfogen.compile(source.name).grf


def switch(selector, cases="1: s0; s1;"):
    return f"{SETS}switch(FEAT_ROADTYPES, SELF, pick, {selector}) {{ {cases} }}\n" + road(graphics="roadstops: pick;")


def from_both_compilers(project, text, *settings):
    """A source's GRF from each compiler, decoded. Neither has a `raw` block, and nmlc builds its own back."""
    ours, theirs = Decompiled(project.compile(text, *settings).grf), Decompiled(grf := nmlc_build(project.source))
    for each in (ours, theirs):
        assert not each.has_raw, each.raw_report
        assert each.level != "Checked in part"
    assert differences(grf, nmlc_build(theirs.save(project.folder / "out"))) == []
    return ours, theirs
