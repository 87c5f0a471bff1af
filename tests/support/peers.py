"""Finds and runs the programs that nfogen is tested against: nmlc, grfcodec and the game.

Where one is missing the test is skipped, except in CI, where it fails.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

_TIMEOUT = 300


def require(name, remedy, folders=()):
    """Return the path of a program, looking in `folders` before PATH."""
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ.get("PATH", "")]))
    if found:
        return Path(found)
    reason = f"{name} is not installed: {remedy}"
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def find_nmlc():
    return require("nmlc", "pip install nml==0.9.0", [Path(sys.executable).parent])


def find_grfcodec():
    return require("grfcodec", "install the package grfcodec")


def find_game():
    return require("openttd", "install the packages openttd and openttd-opengfx", ["/usr/games"]).resolve()


def _run(program, arguments, cwd, check):
    command = [str(part) for part in (program, *arguments)]
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace", timeout=_TIMEOUT)
    assert done.returncode == 0 or not check, f"{program.name} failed:\n{done.stdout}{done.stderr}"
    return done


def nmlc(*arguments, cwd, check=True):
    """Run nmlc and return the finished process."""
    return _run(find_nmlc(), arguments, cwd, check)


def grfcodec(*arguments, cwd, check=True):
    """Run grfcodec and return the finished process."""
    return _run(find_grfcodec(), arguments, cwd, check)


def nmlc_build(source, *flags):
    """Return the GRF that nmlc makes of a source, run in the source's folder. Nothing is left there."""
    source = Path(source)
    with tempfile.TemporaryDirectory() as folder:
        grf = Path(folder, "out.grf")
        nmlc("--no-cache", f"--cache-dir={folder}", "--grf", grf, *flags, source.name, cwd=source.parent)
        return grf.read_bytes()
