"""On Windows, an output may be open in another program: the game keeps its GRFs open."""

import os

import pytest

from nfogen.files import atomic
from nfogen.files.atomic import write_atomically


@pytest.fixture
def held(tmp_path, monkeypatch):
    """A file that a reader has open. Other systems are made to refuse a rename over it, as Windows does."""
    path, rename = tmp_path / "main.grf", os.replace
    path.write_bytes(b"old bytes")

    def rename_unless_open(source, target):
        if not file.closed:
            raise PermissionError(13, "Access is denied", source)
        rename(source, target)

    if os.name != "nt":
        monkeypatch.setattr(atomic, "_OPEN_FILES_ARE_LOCKED", True)
        monkeypatch.setattr(os, "replace", rename_unless_open)
    monkeypatch.setattr(atomic, "_PAUSES", (0, 0))
    with open(path, "rb", buffering=0) as file:
        yield file


@pytest.mark.parametrize("new", [b"new", b"new and longer bytes"])
def test_a_file_that_stays_open_is_written_over(held, tmp_path, new):
    write_atomically(held.name, new)
    assert (held.read(), os.listdir(tmp_path)) == (new, ["main.grf"])


def test_a_file_that_is_open_for_a_moment_is_renamed_over(held, tmp_path, monkeypatch):
    monkeypatch.setattr(atomic.time, "sleep", lambda _: held.close())
    monkeypatch.delattr(atomic, "_write_over")
    write_atomically(held.name, b"new")
    assert ((tmp_path / "main.grf").read_bytes(), os.listdir(tmp_path)) == (b"new", ["main.grf"])


@pytest.mark.parametrize("fault", [OSError, KeyboardInterrupt])
def test_the_old_bytes_come_back_after_a_fault(held, tmp_path, monkeypatch, fault):
    write_over = atomic._write_over

    def cut_short(path, data):
        monkeypatch.setattr(atomic, "_write_over", write_over)
        write_over(path, data[:12])
        raise fault

    monkeypatch.setattr(atomic, "_write_over", cut_short)
    with pytest.raises(fault):
        write_atomically(held.name, b"new and longer bytes")
    assert (held.read(), os.listdir(tmp_path)) == (b"old bytes", ["main.grf"])
