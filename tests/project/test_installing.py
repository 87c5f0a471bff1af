"""Installs outside the checkout, as users do, and runs the commands there."""

import os
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

import nfogen

from support.peers import require

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.xdist_group("installing")


def run(*command, cwd, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | variables
    done = subprocess.run([str(part) for part in command], cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    """A repository of the working tree, its sdist, and the wheel built from that."""
    git, folder = require("git", "install git"), tmp_path_factory.mktemp("packages")
    for name in run(git, "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (folder / "repository" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / name, folder / "repository" / name)
    for command in ("init -q", "add -A", "-c user.name=test -c user.email=test@example.org commit -qm All"):
        run(git, *command.split(), cwd=folder / "repository")
    run(sys.executable, "-m", "build", "--outdir", folder, "repository", cwd=folder)
    (wheel,), (sdist,) = folder.glob("*.whl"), folder.glob("*.tar.gz")
    return {"wheel": wheel, "sdist": sdist, "git": f"git+{(folder / 'repository').as_uri()}"}


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, with_pip=True)
    return folder / ("Scripts" if os.name == "nt" else "bin")


def test_the_wheel_is_abi3_and_has_every_file(packages):
    assert "-cp311-abi3-" in packages["wheel"].name
    shipped = set(zipfile.ZipFile(packages["wheel"]).namelist())
    wanted = {
        ("nfogen/" if top == "grammar" else "") + path.relative_to(ROOT).as_posix()
        for top in ("nfogen", "grammar")
        for path in (ROOT / top).rglob("*")
        if path.is_file() and path.suffix not in (".pyc", ".so", ".pyd", ".c")
    }
    assert wanted - shipped == set()


@pytest.mark.parametrize(
    ("route", "has_compiler"), [("wheel", False), ("sdist", True), ("sdist", False), ("git", True), ("git", False)]
)
def test_installed_elsewhere(packages, scripts, tmp_path, route, has_compiler):
    if not has_compiler and route != "wheel" and os.name == "nt":
        pytest.skip("only Unix builds take their compiler from CC")
    pip, variables = [scripts / "python", "-m", "pip"], {} if has_compiler else {"CC": "no-such-compiler"}
    run(*pip, "uninstall", "--yes", "nfogen", cwd=tmp_path)
    run(*pip, "install", "--no-cache-dir", "--no-compile", packages[route], cwd=tmp_path, **variables)
    native = run(scripts / "python", "-c", "from nfogen.grf.codec import NATIVE; print(NATIVE)", cwd=tmp_path)
    assert native.strip() == str(has_compiler or route == "wheel")
    folder = Path(shutil.copytree(ROOT / "examples" / "trolleybus", tmp_path / "set"))
    for command in ("compile -n main.nml", "lint --strict main.nml", "decode main.grf -o decoded"):
        run(scripts / "nfogen", *command.split(), cwd=folder)
    assert (folder / "main.grf").read_bytes() == nfogen.compile(folder / "main.nml").grf
    assert (folder / "decoded" / "main.nml").is_file()
