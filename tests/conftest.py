import os
import signal

import pytest
from hypothesis import settings

from support.game import RealGame
from support.sets import Project

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl+C ignored, and the commands that the tests interrupt would inherit that.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def _own_cache(tmp_path_factory):
    """Tests never touch the user's cache."""
    os.environ["NFOGEN_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A small set in the current folder."""
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path)


@pytest.fixture(scope="module", params=[13, 15], ids="openttd-{}".format)
def game(request):
    """The real game, once in each release. support/game.py says what it can be asked."""
    return RealGame(request.param)


@pytest.fixture(scope="session")
def game_13():
    return RealGame(13)


@pytest.fixture(scope="session")
def game_15():
    return RealGame(15)
