"""Reads what `record.py` wrote."""

import json

import pytest
from promises.interface import RELEASES


def recorded(release, name):
    return json.loads((release / name).read_text(encoding="utf-8"))


def each_recorded(name, keep=lambda facts: True):
    """Runs a test for each entry of a recorded file, in each release."""
    cases = [
        pytest.param(release, key, facts, id=f"{release.name} {key}")
        for release in RELEASES
        for key, facts in recorded(release, name).items()
        if keep(facts)
    ]
    assert cases
    return pytest.mark.parametrize(("release", "name", "promised"), cases)
