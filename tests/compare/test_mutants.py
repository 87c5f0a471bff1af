"""One value changes in a source, and diff must find the change exactly if it has an effect.

NFOGEN_MUTANT_SEED chooses other values and combinations than those of CI. CI takes a sample of the features of the
shared model, and NFOGEN_ALL_MUTANTS=1 takes all.
"""

import os
from random import Random

import pytest

from nfogen.compare.sets import compare
from nfogen.spec.variables import GAME_SETTINGS

from support import mutants
from support.loading import compiled
from support.sets import ENGLISH

MUTANTS = mutants.all_mutants(Random(os.environ.get("NFOGEN_MUTANT_SEED", "0")))


@pytest.mark.parametrize("mutant", MUTANTS, ids=lambda mutant: mutant.name)
def test_a_change_is_found_if_it_has_an_effect(project, mutant):
    project.write("lang/english.lng", ENGLISH + mutants.LANGUAGE)
    found = compare(*(compiled(project, text, mutants.SETTINGS) for text in mutant.sources()))
    assert (bool(found.differences), found.judged) == (mutant.has_effect, True)
    assert mutant.has_effect or not found.uncovered


def test_every_game_setting_is_in_some_condition():
    tested = " ".join(condition for condition, *_ in mutants.CONDITIONS)
    assert [name for name in GAME_SETTINGS if name not in tested and not name.startswith("base_sprite")] == []
