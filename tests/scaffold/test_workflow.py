"""The scripts in the workflow from `new`, run as GitHub runs them, with a stand-in for its `gh`."""

import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

# Keeps each release as a folder.
GH = """#!/bin/sh
case "$1 $2" in
"release list") ls -t "$RELEASES" | grep -vxF "$TAG" | head -n 1 ;;
"release download") cp "$RELEASES/$8"/*.tar "$6" ;;
"release view") test -d "$RELEASES/$4" ;;
"release upload") cp "$5" "$RELEASES/$4" ;;
"release create") mkdir "$RELEASES/$7" && cp "$5" "$8" "$RELEASES/$7" ;;
"run download") cp "$ARTIFACT"/* . ;;
*) exit 1 ;;
esac
"""


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="the workflow runs on Linux")
def test_a_tag_makes_a_release_unless_it_breaks_saved_games(project):
    assert project.run("new", "set").exit_code == 0
    top, source = project.folder, Path("set/main.nml")
    project.write("bin/gh", GH).chmod(0o755)
    (top / "releases").mkdir()
    workflow = Path("set/.github/workflows/build.yml").read_text()
    pack, publish = map(textwrap.dedent, re.findall(r"run: \|\n((?: {10}.*\n)+)", workflow))

    def push(tag):
        checkout, empty = shutil.copytree("set", top / "runs" / tag), top / "runs" / f"{tag} publish"
        empty.mkdir()
        path = os.pathsep.join((str(top / "bin"), os.path.dirname(sys.executable), os.environ["PATH"]))
        names = {"PATH": path, "TAG": tag, "RELEASES": str(top / "releases"), "ARTIFACT": str(checkout / "release")}
        for script, folder in ((pack, checkout), (publish, empty)):
            if subprocess.run(["bash", "-e", "-c", script], cwd=folder, env=os.environ | names).returncode:
                return None
        return sorted(os.listdir(top / "releases" / tag))

    assert push("v1") == ["notes.md", "set-v1.tar"]
    second = source.read_text().replace(" version: 1", " version: 2").replace("80 km/h", "90 km/h")
    source.write_text(second.replace('"MYRD"', '"GONE"'))
    assert push("v2") is None
    source.write_text(second)
    assert push("v2 $(exit)") == ["notes.md", "set-v2.tar"]
    assert "speed limit raised from 80 km/h to 90 km/h" in Path("releases/v2 $(exit)/notes.md").read_text()
    source.write_text(second.replace(" version: 2", " version: 3"))
    (top / "releases/made on the site").mkdir()
    assert push("made on the site") == ["set-v3.tar"]
