import pytest


@pytest.fixture(autouse=True, scope="module")
def _no_base_set():
    """The manual's previews are drawn on plain ground, which is quicker, and the same on every machine."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("nfogen.api.preview.installed_base_set", lambda: None)
        yield
