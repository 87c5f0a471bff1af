import asyncio

import pytest

from nfogen.server import session

from support.editing import Editor, InlineWorker


@pytest.fixture
def editor(project, monkeypatch):
    monkeypatch.setattr(session, "Worker", InlineWorker)
    monkeypatch.setattr(session, "PAUSE", 0)
    with asyncio.Runner() as runner:
        yield Editor(project.folder, runner)
