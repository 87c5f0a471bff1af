import itertools
from pathlib import Path

import pytest

from nfogen.api.preview import preview

from support.browser import chromium

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="package")
def _chromium():
    with chromium() as browser:
        yield browser


@pytest.fixture
def browser(_chromium):
    """Any error in the console fails the test."""
    _chromium.errors.clear()
    _chromium.resize(1400, 1000)
    yield _chromium
    _chromium.run("0")
    assert _chromium.errors == []


@pytest.fixture(scope="package")
def page(tmp_path_factory):
    """Writes the preview of some files, by default without a base set, and returns its page."""
    root, numbers = tmp_path_factory.mktemp("pages #1"), itertools.count()

    def write(*files, baseset=False, **options):
        folder = root / str(next(numbers))
        for name, data in preview(*files, baseset=baseset, **options).files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        return folder / "index.html"

    return write


@pytest.fixture(scope="package")
def examples(page):
    return page(EXAMPLES / "trolleybus/main.nml", EXAMPLES / "trams/main.nml")
