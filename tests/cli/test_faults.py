"""A build that is cut short, or runs beside another, leaves the old output whole."""

import os
import subprocess
import sys

import pytest

import nfogen

from support.sets import header

if os.name == "posix":
    import resource

unix = pytest.mark.skipif(os.name != "posix", reason="the fault is made with Unix's limits")
COMPILE = [sys.executable, "-m", "nfogen", "compile", "main.nml"]


@pytest.fixture
def folder(project):
    project.write("main.nml", header() + f'replace(1, "gfx/sheet.png") {{ {"[0, 0] " * 100} }}')
    project.write("main.grf", b"old")
    return project.folder


def names(folder):
    return sorted(path.name for path in folder.iterdir() if path.is_file())


@unix
def test_a_full_disk(folder):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    done = subprocess.run(COMPILE, preexec_fn=limit, capture_output=True, text=True)
    assert (done.returncode, done.stderr.startswith("main.grf: error: cannot write")) == (1, True)
    assert ((folder / "main.grf").read_bytes(), names(folder)) == (b"old", ["main.grf", "main.nml"])


def test_a_read_only_folder(project, folder, monkeypatch):
    def refuse(path, *_):
        raise PermissionError(13, "Permission denied", path)

    monkeypatch.setattr("nfogen.files.atomic.open", refuse, raising=False)  # File modes do not stop root.
    result = project.run("compile", "main.nml")
    assert (result.exit_code, "Permission denied" in result.stderr) == (1, True)
    assert (folder / "main.grf").read_bytes() == b"old"


@pytest.mark.parametrize("signal", ["SIGINT", "SIGKILL" if os.name == "posix" else "SIGTERM"])
def test_a_signal_just_before_the_output_is_in_place(folder, signal):
    script = f"""if True:
        import os, signal, time
        from nfogen.cli import main
        os.replace = lambda *_: (signal.raise_signal(signal.{signal}), time.sleep(60))
        main()
    """
    done = subprocess.run([sys.executable, "-c", script, "compile", "-n", "main.nml"], capture_output=True, text=True)
    assert (done.returncode != 0, "Traceback" in done.stderr) == (True, False)
    assert (folder / "main.grf").read_bytes() == b"old"
    assert signal != "SIGINT" or names(folder) == ["main.grf", "main.nml"]


def test_builds_at_once(folder):
    environment = os.environ | {"NFOGEN_CACHE_DIR": str(folder / "cache")}
    builds = [subprocess.Popen(COMPILE, env=environment, stderr=subprocess.PIPE) for _ in range(4)]
    assert [(build.communicate()[1], build.returncode) for build in builds] == [(b"", 0)] * 4
    assert (folder / "main.grf").read_bytes() == nfogen.compile("main.nml", cache=False).grf


def test_damaged_parser_tables(folder):
    environment = os.environ | {"NFOGEN_CACHE_DIR": str(folder / "cache")}
    subprocess.run(COMPILE, env=environment, check=True)
    whole = {entry: entry.read_bytes() for entry in (folder / "cache").iterdir()}
    for keep in (0, 70, 2000):
        for entry, data in whole.items():
            entry.write_bytes(data[:keep] + bytes(20) + data[keep + 20 :])
        (folder / "main.grf").unlink()
        done = subprocess.run(COMPILE, env=environment, capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")
        assert (folder / "main.grf").read_bytes() == nfogen.compile("main.nml", cache=False).grf


@unix
def test_too_little_memory(project, folder):
    project.write("main.nml", header() + "param[0] = [" + "1," * 2_000_000 + "];")

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (100 << 20, 100 << 20))

    done = subprocess.run(COMPILE, preexec_fn=limit, capture_output=True, text=True)
    assert (done.returncode, done.stderr.strip()) == (1, "error: there is not enough memory for this input")
    assert (folder / "main.grf").read_bytes() == b"old"
