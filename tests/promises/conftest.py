import shutil

import pytest
from promises.interface import RELEASES


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def enter_copy(tmp_path, monkeypatch):
    """Makes a copy of a recorded folder the current folder, so that the record itself is never written to."""
    return lambda folder: monkeypatch.chdir(shutil.copytree(folder, tmp_path / "copy"))


@pytest.fixture
def inputs(release, enter_copy):
    enter_copy(release / "inputs")
