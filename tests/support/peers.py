"""Finds and runs the programs that nfogen is tested against: nmlc, grfcodec and the game.

Where one is missing the test is skipped, except in CI, where it fails. A release of the game that the
system does not offer is skipped there too.
"""

import os
import re
import shutil
import subprocess
import sysconfig
import tempfile
from functools import cache
from pathlib import Path

import pytest

_TIMEOUT = 300
_FETCHED_15 = Path(__file__).parents[2] / ".openttd-15/bin/openttd"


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
    return require("nmlc", "pip install nml==0.9.0", [sysconfig.get_path("scripts")])


def find_grfcodec():
    return require("grfcodec", "install the package grfcodec")


def find_game():
    """Return the path of the installed game, whichever release it is."""
    return require("openttd", "install the packages openttd and openttd-opengfx", ["/usr/games"]).resolve()


def find_release(version):
    """Return the path of OpenTTD 13 or 15. The variables OPENTTD_13 and OPENTTD_15 come first."""
    variable = f"OPENTTD_{version}"
    if named := os.environ.get(variable):
        program = shutil.which(named)
        if not program or _major_version(program) != version:
            pytest.fail(f"{variable} is {named}, which is not OpenTTD {version}", pytrace=False)
        return Path(program).resolve()
    program = _FETCHED_15 if version == 15 else find_game()
    if not program.is_file():
        pytest.skip(f"OpenTTD {version} is not here: run .ci/get-openttd-15 on Debian, or set {variable}")
    if _major_version(program) != version:
        pytest.skip(f"{program} is not OpenTTD {version}: set {variable}")
    return program


@cache
def _major_version(program):
    with tempfile.TemporaryDirectory() as home:  # Even for its help the game makes its folders.
        done = subprocess.run([program, "--help"], env={"HOME": home}, capture_output=True, timeout=_TIMEOUT)
    found = re.search(rb"^OpenTTD (\d+)", done.stdout, re.MULTILINE)
    return found and int(found[1])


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
