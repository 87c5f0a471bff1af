"""Installs outside the checkout, as users do, and runs the commands there."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tomllib
import venv
import zipfile
from pathlib import Path

import pytest

import nfogen

from support.peers import require

ROOT = Path(__file__).parents[2]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
EXTENSIONS = [each["name"] for each in SETTINGS["tool"]["setuptools"]["ext-modules"]]
# On Windows, setuptools then looks for its compiler on PATH alone.
NO_COMPILER = {"CC": "no-such-compiler", "DISTUTILS_USE_SDK": "1"}
UNWANTED = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE")  # With the second, each pip would first compile itself.
pytestmark = pytest.mark.xdist_group("installing")


def run(*command, cwd, **variables):
    environment = {name: value for name, value in os.environ.items() if name not in UNWANTED} | variables
    done = subprocess.run([str(part) for part in command], cwd=cwd, env=environment, capture_output=True)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
    return done.stdout.decode(errors="replace")


class Environment:
    """A virtual environment that all the tests share. It borrows this Python's pip, which saves installing one."""

    def __init__(self, folder):
        venv.create(folder)
        self.folder = folder
        self.scripts = Path(sysconfig.get_path("scripts", "venv", {"base": folder}))
        self.packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
        shutil.copytree(Path(pytest.importorskip("pip").__file__).parent, self.packages / "pip")

    def python(self, *arguments, cwd=None, **variables):
        return run(self.scripts / "python", *arguments, cwd=cwd or self.folder, **variables)

    def install(self, *arguments, **variables):
        self.python("-m", "pip", "install", "--no-compile", *arguments, **variables)

    def reinstall(self, package, **variables):
        """Installs with no index, so that nothing can be fetched."""
        flags = "--force-reinstall", "--no-cache-dir", "--no-deps", "--no-build-isolation"
        self.install(*flags, package, PIP_NO_INDEX="1", PIP_FIND_LINKS=str(self.folder), **variables)

    def extensions(self):
        """The extensions that are there. It fails on one that does not load."""
        script = (
            "import sys, importlib.util as u; print(*(n for n in sys.argv[1:] if u.find_spec(n) and __import__(n)))"
        )
        return self.python("-c", script, *EXTENSIONS).split()

    def check_commands(self, tmp_path):
        folder = Path(shutil.copytree(ROOT / "examples" / "trolleybus", tmp_path / "set"))
        for command in ("compile -n main.nml", "lint --strict main.nml", "decode main.grf -o decoded"):
            run(self.scripts / "nfogen", *command.split(), cwd=folder)
        assert (folder / "main.grf").read_bytes() == nfogen.compile(folder / "main.nml").grf
        assert (folder / "decoded" / "main.nml").is_file()


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the working tree. The tests and the manual are left out, since no build reads them."""
    git, folder = require("git", "install git"), tmp_path_factory.mktemp("repository")
    for name in run(git, "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file() and not name.startswith(("tests/", "docs/")):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / name, folder / name)
    for command in ("init -q", "add -A", "-c user.name=test -c user.email=test@example.org commit -qm All"):
        run(git, *command.split(), cwd=folder)
    return folder


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """It has what a build requires, so that only one test needs to set up a build of its own."""
    environment = Environment(tmp_path_factory.mktemp("environment"))
    environment.install(*SETTINGS["build-system"]["requires"], *SETTINGS["project"]["dependencies"])
    return environment


def build(environment, kind, source, folder):
    environment.python("-c", f"from setuptools import build_meta; build_meta.build_{kind}({str(folder)!r})", cwd=source)
    (built,) = folder.iterdir()
    return built


@pytest.fixture(scope="module")
def sdist(environment, repository, tmp_path_factory):
    return build(environment, "sdist", repository, tmp_path_factory.mktemp("sdist"))


@pytest.fixture(scope="module")
def wheel(environment, sdist, tmp_path_factory):
    """Built from the sdist, with the system's compiler."""
    unpacked = tmp_path_factory.mktemp("unpacked")
    with tarfile.open(sdist) as archive:
        archive.extractall(unpacked, filter="data")
    return build(environment, "wheel", *unpacked.iterdir(), tmp_path_factory.mktemp("wheel"))


def files_below(*tops):
    paths = (path for top in tops for path in (ROOT / top).rglob("*"))
    built = (".pyc", ".so", ".pyd")
    return {path.relative_to(ROOT).as_posix() for path in paths if path.is_file() and path.suffix not in built}


def check_codec(folder):
    """The C codec below this folder agrees with its Python twin, on damaged input too."""
    (codec,) = (path for path in folder.glob("nfogen/grf/_codec.*") if path.suffix in (".so", ".pyd"))
    compared = run(sys.executable, "-m", "support.codec_fuzz", codec, 50, cwd=ROOT / "tests")
    assert min(map(int, compared.split())) > 50


def test_the_sdist_has_every_file(sdist):
    with tarfile.open(sdist) as archive:
        shipped = {name.partition("/")[2] for name in archive.getnames()}
    assert files_below("nfogen", "grammar", "distribution") - shipped == set()


def test_the_wheel_is_abi3_and_has_every_file(wheel):
    assert "-cp311-abi3-" in wheel.name
    wanted = {re.sub("^grammar/", "nfogen/grammar/", name) for name in files_below("nfogen", "grammar")}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in wanted - set(archive.namelist()) if not name.endswith(".c")} == set()


def test_a_git_url_needs_no_compiler(environment, repository, tmp_path):
    environment.install("--force-reinstall", "--no-deps", f"git+{repository.as_uri()}", **NO_COMPILER)
    assert environment.extensions() == EXTENSIONS
    environment.check_commands(tmp_path)
    check_codec(environment.packages)


def test_a_wheel_needs_no_compiler(environment, wheel, tmp_path):
    environment.reinstall(wheel, **NO_COMPILER)
    assert environment.extensions() == EXTENSIONS
    environment.check_commands(tmp_path)


def test_an_sdist_installs_where_no_compiler_can_be_had(environment, sdist, tmp_path):
    environment.reinstall(sdist, **NO_COMPILER)
    assert environment.extensions() == []
    environment.check_commands(tmp_path)


@pytest.mark.skipif(os.name == "nt", reason="Python for Windows always has its headers")
def test_a_compiler_needs_no_headers_of_python(environment, repository, tmp_path):
    require("gcc", "install the package gcc")
    script = """if True:
        import runpy, setuptools, distutils.sysconfig
        distutils.sysconfig.get_python_inc = lambda **_: "missing"
        runpy.run_path("setup.py")
    """
    arguments = "build_ext", "--build-lib", tmp_path / "lib", "--build-temp", tmp_path / "temp"
    printed = environment.python(
        "-c", script, *arguments, cwd=repository, PIP_NO_INDEX="1", PIP_FIND_LINKS=str(tmp_path)
    )
    assert str(repository / "distribution" / "include") in printed
    assert len(list((tmp_path / "lib").rglob("*.so"))) == len(EXTENSIONS)
    check_codec(tmp_path / "lib")
