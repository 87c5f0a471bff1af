"""The workflow of a new project installs the nfogen that made it."""

import json
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from nfogen.scaffold.project import WORKFLOW

ROOT = Path(__file__).parents[2]
GIT = {"vcs_info": {"vcs": "git", "commit_id": "abc123", "requested_revision": "main"}}


def start(project, monkeypatch, record):
    """The text between the quotes of `pip install`, and what `new` printed."""
    text = record and json.dumps(record)
    monkeypatch.setattr("importlib.metadata.distribution", lambda name: SimpleNamespace(read_text=lambda file: text))
    monkeypatch.setattr("nfogen.scaffold.project._sheets", dict)  # They take a second to draw.
    printed = project.run("new", "set").stdout
    workflow = (project.folder / "set" / WORKFLOW).read_text()
    assert "vars." not in workflow
    return re.search(r'(?m)^ +run: pip install "(.*)"$', workflow)[1], printed


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"url": "https://example.org/me/nfogen.git", **GIT}, "git+https://example.org/me/nfogen.git@abc123"),
        ({"url": "https://me:secret@example.org:8443/nfogen", **GIT}, "git+https://example.org:8443/nfogen@abc123"),
        ({"url": "ssh://git@example.org:22/me/nfogen.git", **GIT}, "git+https://example.org/me/nfogen.git@abc123"),
        ({"url": "https://example.org/v1.zip", "archive_info": {}}, "https://example.org/v1.zip"),
        (
            {"url": "https://example.org/a", "subdirectory": "b c", **GIT},
            "git+https://example.org/a@abc123#subdirectory=b%20c",
        ),
        (
            {"url": 'https://example.org/"$(a)`b`: ${{c}}\\%20', **GIT},
            "git+https://example.org/%22%24%28a%29%60b%60%3A%20%24%7B%7Bc%7D%7D%5C%20@abc123",
        ),
    ],
)
def test_the_recorded_url_is_written_in(project, monkeypatch, record, expected):
    url, printed = start(project, monkeypatch, record)
    assert (url, WORKFLOW in printed) == (expected, False)


@pytest.mark.parametrize(
    "record",
    [
        None,
        {"url": "file:///home/me/nfogen", "dir_info": {"editable": True}},
        {"url": "file://server/home/me/nfogen", **GIT},
        {"url": "https://example.org/v1.zip?token=secret", "archive_info": {}},
    ],
)
def test_without_a_public_url_the_author_is_asked_for_it(project, monkeypatch, record):
    url, printed = start(project, monkeypatch, record)
    assert (url.startswith("git+${NFOGEN_GIT_URL:?"), WORKFLOW in printed) == (True, True)


def test_the_template_and_the_manual_use_the_same_actions_as_nfogen_itself():
    def actions(name):
        return set(re.findall(r"uses: (actions/\S+)", (ROOT / name).read_text()))

    assert actions("docs/ci.md") < actions("nfogen/scaffold/templates/build.yml") <= actions(".github/workflows/ci.yml")


def test_the_manuals_code_scanning_steps_run_after_lint_has_failed():
    steps = re.findall(r"(?m)^ +- .*sarif.*\n(.*)", (ROOT / "docs/ci.md").read_text())
    assert [each.strip() for each in steps] == ["if: ${{ !cancelled() }}"] * 2
