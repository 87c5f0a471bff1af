"""Follows the architecture page: a made-up feature gets rows and nothing else, and goes through every command."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.sets import Project, header

ROOT = Path(__file__).parents[2]
EXAMPLE = (ROOT / "docs/architecture.md").read_text().partition("## Adding a feature")[2]
pytestmark = pytest.mark.xdist_group("adding-a-feature")


def block(language):
    return re.search(rf"(?s)```{language}\n(.*?)```", EXAMPLE)[1]


class Toolchain:
    """A copy of the product with the new rows, and a folder with the page's source."""

    def __init__(self, folder):
        self.home, self.project = folder / "product", Project(folder / "set")
        shutil.copytree(ROOT / "nfogen", self.home / "nfogen")
        shutil.copytree(ROOT / "grammar", self.home / "nfogen/grammar")
        features = self.home / "nfogen/spec/features"
        catalogue, last = features / "__init__.py", "    BADGES = 0x15\n"
        catalogue.write_text(catalogue.read_text().replace(last, f"{last}    KIOSKS = 0x16\n"))
        (features / "kiosks.py").write_text(block("python"))

    def source(self, name, old="", new=""):
        assert old in block("nml")
        self.project.write(name, header() + block("nml").replace(old, new))
        return name

    def run(self, *arguments, exits=0):
        command, environment = [sys.executable, "-m", "nfogen", *arguments], os.environ | {"PYTHONPATH": str(self.home)}
        done = subprocess.run(command, cwd=self.project.folder, env=environment, capture_output=True, text=True)
        assert done.returncode == exits and "Traceback" not in done.stderr, done.stdout + done.stderr
        return done.stdout + done.stderr

    def read(self, name):
        return (self.project.folder / name).read_bytes()


@pytest.fixture(scope="module")
def kiosks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kiosks")
    toolchain = Toolchain(folder)
    toolchain.run("compile", toolchain.source("kiosk.nml"))
    return toolchain


def test_its_properties_are_stored_as_the_rows_say(kiosks):
    assert bytes.fromhex(f"00 16 04 01 00 08 {b'NEWS'.hex()} 09 2c01 0a 02 0b 01") in kiosks.read("kiosk.grf")


def test_its_mistakes_get_the_usual_errors(kiosks):
    assert "`rent`" in kiosks.run("compile", kiosks.source("slip.nml", "rent:", "rnet:"), exits=1)
    assert "from 0 to 65535" in kiosks.run("compile", kiosks.source("large.nml", "300", "70000"), exits=1)


def test_its_nfo_has_comments_and_rebuilds(kiosks):
    kiosks.run("decode", "kiosk.grf", "--format", "nfo", "-o", "as-nfo")
    text = kiosks.read("as-nfo/main.nfo").decode()
    for words in ("FEAT_KIOSKS", "rent: 300", "bitmask(KIOSK_FLAG_LIT)", '"MAIL"', "customers", "(greeting)", "front:"):
        assert words in text
    kiosks.run("compile", "as-nfo/main.nfo", "--grf", "again.grf")
    assert kiosks.read("again.grf") == kiosks.read("kiosk.grf")


def test_it_decodes_to_nml(kiosks):
    report = kiosks.run("decode", "kiosk.grf", "-o", "as-nml")
    assert "no `raw` block" in report and "Verified" in report
    text = " ".join(kiosks.read("as-nml/main.nml").decode().split())
    for words in ("FEAT_KIOSKS, kiosk_news", "KIOSK_FLAG_LIT", "sells: MAIL;", "greeting: return string("):
        assert words in text


@pytest.mark.parametrize(
    ("old", "new", "aspect", "change"),
    [
        ("300", "301", "rent", "300 -> 301"),
        ("sells: MAIL", "sells: PASS", "sells", "MAIL -> PASS"),
        ("0..9", "0..8", "graphics of `front`", "customers is 9"),
        ("string(STR_A)", "string(STR_B)", "callback greeting", '"Avenue" -> "Byway"'),
    ],
)
def test_diff_names_each_change(kiosks, old, new, aspect, change):
    found = json.loads(kiosks.run("diff", "--json", "kiosk.grf", kiosks.source("other.nml", old, new), exits=2))
    assert found["verdict"] == "unknown"
    assert any(each["aspect"].startswith(aspect) and change in each["change"] for each in found["changes"])


def test_diff_does_not_vouch_for_records_that_differ(kiosks):
    reordered = kiosks.source("order.nml", 'label: "NEWS";\n        rent: 300;', 'rent: 300;\n        label: "NEWS";')
    assert "cannot judge" in kiosks.run("diff", "kiosk.grf", reordered, exits=2)


def test_with_the_shared_model_diff_judges_it(tmp_path):
    kiosks = Toolchain(tmp_path)
    registry, last = kiosks.home / "nfogen/loader/features/registry.py", "    FeatureId.BADGES: Badges,\n"
    registry.write_text(registry.read_text().replace(last, f"{last}    FeatureId.KIOSKS: ByRows,\n"))
    reordered = kiosks.source("order.nml", 'label: "NEWS";\n        rent: 300;', 'rent: 300;\n        label: "NEWS";')
    kiosks.run("diff", kiosks.source("kiosk.nml"), reordered)
    hidden = kiosks.source("hidden.nml", "300", "param[3] == 77 ? 301 : 300")
    assert "rent: 300 -> 301" in kiosks.run("diff", "kiosk.nml", hidden, exits=1)
    assert "not-evaluated" in kiosks.run("lint", "kiosk.nml")
    assert "FEAT_KIOSKS (1 item)" in kiosks.run("info", "kiosk.nml")


def test_the_other_commands_take_it_without_a_model(kiosks):
    assert "not-evaluated" in kiosks.run("lint", "kiosk.nml")
    assert "version 1, active" in kiosks.run("info", "kiosk.nml")
    kiosks.run("preview", "kiosk.nml", "--no-baseset", "-o", "page")
    assert b"not-evaluated" in kiosks.read("page/index.html")
