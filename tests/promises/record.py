"""Records the interface of the installed nfogen in a release's folder. README.md has the steps.

Usage: python record.py FOLDER
"""

import contextlib
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import interface

# Other names inside a written folder, such as a sheet's, may change.
_MAIN_FILES = ("main.*", "index.html", "nfogen.toml", "lang/english.lng")


def record_run(line, inputs):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(inputs, ".", dirs_exist_ok=True)
        before = set(Path().rglob("*"))
        result = interface.run_line(line)
        written = [path for path in set(Path().rglob("*")) - before if _is_promised(path)]
    facts = {"exit": int(result.exit_code), "writes": sorted(path.as_posix() for path in written)}
    if any(flag in line for flag in ("--json", "--format json", "--format sarif")):
        facts["json"] = json.loads(result.stdout)
    return facts


def _is_promised(path):
    return len(path.parts) == 1 or any(map(path.match, _MAIN_FILES))


def record(release):
    lines = [line for line in (release / "runs.txt").read_text(encoding="utf-8").splitlines() if line[0] != "#"]
    records = {
        "api.json": interface.python_api(),
        "commands.json": interface.commands(),
        "hooks.json": interface.hooks(),
        "rules.json": interface.rule_names(),
        "runs.json": {line: record_run(line, release / "inputs") for line in lines},
    }
    for name, facts in records.items():
        (release / name).write_text(json.dumps(facts, indent=1) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        os.environ["NFOGEN_CACHE_DIR"] = cache
        record(Path(sys.argv[1]).resolve())
