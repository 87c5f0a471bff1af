"""The cache saves work, and never gives wrong bytes."""

import os

import pytest

from nfogen.files.cache import Cache, content_key
from nfogen.sheets import job, store

from support.sets import sheet

TEXT = 'replace(1313, "gfx/sheet.png") { [0, 0, 9, 9, 0, 0] } replace(1314, "other.png") { [0, 0] }'


@pytest.fixture
def encoded(project, monkeypatch):
    """A list that grows by one for each sheet that is really encoded."""
    calls, encode = [], job.encode_sheet
    monkeypatch.setattr(job, "encode_sheet", lambda *arguments: calls.append(1) or encode(*arguments))
    project.write("other.png", sheet(seed=1))
    project.compile(TEXT, cache="cache")
    calls.clear()
    return calls


def test_only_what_changed_is_encoded_again(project, encoded):
    project.compile(TEXT.replace("9, 0, 0]", "9, 5, 5]") + "param[0] = 1;", cache="cache")
    assert len(encoded) == 0
    project.compile(TEXT.replace("9, 9", "9, 8"), cache="cache")
    assert len(encoded) == 1


def test_an_image_replaced_by_one_with_an_older_date(project, encoded):
    os.utime(project.write("other.png", sheet(seed=2)), (1, 1))
    cached = project.compile(TEXT, cache="cache").grf
    assert len(encoded) == 1
    assert cached == project.compile(TEXT, cache=False).grf


@pytest.mark.parametrize("damage", [lambda d: d[:-1], lambda d: b"", lambda d: d[:70] + bytes(20) + d[90:]])
def test_a_damaged_entry(project, encoded, damage):
    for entry in (project.folder / "cache").iterdir():
        entry.write_bytes(damage(entry.read_bytes()))
    assert project.compile(TEXT, cache="cache").grf == project.compile(TEXT, cache=False).grf


def test_swapped_entries(project, encoded):
    first, second = (project.folder / "cache").iterdir()
    second.write_bytes(first.read_bytes())
    assert project.compile(TEXT, cache="cache").grf == project.compile(TEXT, cache=False).grf


def test_an_upgrade_starts_afresh(project, encoded, monkeypatch):
    monkeypatch.setattr(store, "__version__", "99")
    project.compile(TEXT, cache="cache")
    assert len(encoded) == 2


@pytest.mark.parametrize("options", [{"crop": True}, {"compress": False}])
def test_options_are_part_of_the_key(project, encoded, options):
    assert project.compile(TEXT, cache="cache", **options).grf == project.compile(TEXT, cache=False, **options).grf


def test_a_cache_that_cannot_be_written_is_no_error(project, encoded):
    assert project.compile(TEXT, cache="other.png/cache").grf == project.compile(TEXT, cache=False).grf


def test_the_limit_drops_the_oldest_entries_and_no_other_files(tmp_path):
    cache, keys = Cache(str(tmp_path), limit=2500), [content_key(bytes([n])) for n in range(4)]
    (tmp_path / "notes.txt").write_bytes(bytes(9000))
    for age, key in enumerate(keys):
        cache.put(key, bytes(1000))
        os.utime(tmp_path / f"{key.hex()}.nfogen", (age, age))
    cache.get(keys[0])
    cache.trim()
    assert [cache.get(key) is not None for key in keys] == [True, False, False, True]
    assert (tmp_path / "notes.txt").exists()
