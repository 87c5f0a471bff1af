"""Every name that the installed nmlc knows gives the same in both compilers. `EXCEPTIONS` lists those that do not."""

import pytest

from nfogen.api.inputs import grf_input
from nfogen.compare.sets import compare
from nfogen.spec.features import ITEM_FEATURES, FeatureId

from support import every_name, mutants
from support.peers import nmlc_build

FEATURES = [
    ITEM_FEATURES[FeatureId[name]]
    for name in ("TRAINS", "ROADVEHS", "SHIPS", "AIRCRAFT", "RAILTYPES", "ROADTYPES", "TRAMTYPES")
]

# By feature, or None for all, and name.
EXCEPTIONS = {
    (None, "refit"): "nmlc does not switch the callback on, so the game never asks it",
}


def differences(project, text):
    ours = project.compile(text, mutants.SETTINGS).grf
    theirs = nmlc_build(project.source)
    found = compare(*(grf_input("main.grf", grf).contents for grf in (theirs, ours)))
    assert not found.sampled and not found.states_sampled
    return [each.summary for each in found.differences]


@pytest.mark.parametrize("feature", FEATURES, ids=lambda feature: feature.name)
def test_properties_callbacks_and_variables(project, feature):
    def tried(names):
        return [name for name in names if not {(feature.name, name), (None, name)} & EXCEPTIONS.keys()]

    items = every_name.Items(feature)
    for name in tried(every_name.property_names(feature)):
        every_name.add_property(items, name)
    for name in tried(every_name.callback_names(feature)):
        every_name.add_callback(items, name)
    for scope in ("SELF", "PARENT") if feature.parent else ("SELF",):
        for name in tried(every_name.variable_names(feature, scope)):
            every_name.add_variable(items, name, scope)
    assert items.names
    assert [each for text in items.sources() for each in differences(project, text)] == []
