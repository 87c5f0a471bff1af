"""Reads ahead for what names are made from: tables, labels, the names of items and what parameters feed."""

from collections.abc import Iterator

from nfogen.decompiler.analysis.flow import Step
from nfogen.decompiler.analysis.records import patches_in
from nfogen.decompiler.emit.context import Scene
from nfogen.decompiler.expressions.expr import VARIABLE, Expr, Unliftable, Value, leaves
from nfogen.decompiler.names import comment, slug
from nfogen.decompiler.tables import entry_labels, table_kind
from nfogen.grf.actions.control import Assign
from nfogen.grf.actions.graphics import Graphics, Replace
from nfogen.grf.actions.properties import Properties
from nfogen.grf.actions.texts import Strings
from nfogen.grf.text import decode_text
from nfogen.loader.strings import Text, plain
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.features.badges import BADGES
from nfogen.spec.features.roadtypes import ROAD_TYPES
from nfogen.spec.features.roadvehs import ROAD_VEHICLES
from nfogen.spec.features.tramtypes import TRAM_TYPES
from nfogen.spec.operations import PARAMETERS, SETTING_PARAMETERS
from nfogen.spec.rows import Property
from nfogen.spec.variables import TABLES

_PREFIXES = {ROAD_TYPES.number: "road", TRAM_TYPES.number: "tram", ROAD_VEHICLES.number: "veh", BADGES.number: "badge"}
Key = tuple[int, int]


def survey(scene: Scene) -> None:
    for kind in TABLES:
        _read_table(scene, kind)
    _name_items(scene)
    _name_parameters(scene)
    for leaf, number in scene.flow.history.saved.items():
        saved_name(scene, leaf, number)


def _read_table(scene: Scene, kind: str) -> None:
    steps = [step for step in scene.flow.steps if table_kind(step) == kind]
    try:
        for step in steps:
            if len(steps) > 1 or step.entry in scene.plan.kept:
                raise Unliftable
            scene.names.tables[kind] = [labels[0] for labels in entry_labels(step, kind)]
    except Unliftable:
        scene.names.tables[kind] = []
        scene.plan.kept |= {step.entry for step in steps}


def _values(step: Step) -> Iterator[tuple[Key, Property, object]]:
    action = step.action
    if isinstance(action, Properties) and action.feature in ITEM_FEATURES:
        for number, values, _ in action.properties:
            if row := ITEM_FEATURES[action.feature].property_at(number):
                yield from (((action.feature, item), row, value) for item, value in enumerate(values, action.first))


def _name_items(scene: Scene) -> None:
    labels: dict[Key, bytes] = {}
    titles: dict[Key, Text] = {}
    keys: dict[Key, None] = {}
    for step in scene.flow.steps:
        for key, row, value in _values(step):
            keys[key] = None
            if row.name == "label" and isinstance(value, bytes):
                labels.setdefault(key, value)
            elif row.name == "name" and isinstance(value, int) and value in scene.strings.texts:
                titles.setdefault(key, scene.strings.texts[value])
            elif row.name == "misc_flags" and isinstance(value, int) and value >> CONSTANTS["ROADVEH_FLAG_TRAM"] & 1:
                scene.trams.add(key[1])
        action = step.unit.action
        if isinstance(action, Strings) and not action.generic and action.feature in ITEM_FEATURES:
            for item, data in enumerate(action.texts, action.first):
                keys[action.feature, item] = None
                titles.setdefault((action.feature, item), {}).setdefault(action.language, decode_text(data))
        elif isinstance(action, Graphics) and action.feature in ITEM_FEATURES:
            keys |= dict.fromkeys((action.feature, item) for item in action.ids)
    for key in keys:
        words = slug(labels.get(key, b"").decode("latin-1")) or slug(plain(titles.get(key, {}))) or key[1]
        scene.names.items[key] = scene.names.unique(f"{_PREFIXES[key[0]]}_{words}")
        scene.item_titles[scene.names.items[key]] = comment(titles.get(key, {}))


def _parameters_in(value: Value) -> list[int]:
    return [leaf.arguments[0] for leaf in leaves(value) if leaf.operator == VARIABLE]


def _name_parameters(scene: Scene) -> None:
    """After the property that it feeds, or else the setting that it comes from."""
    fed: dict[int, list[tuple[str, str]]] = {}
    for step in (step for step in scene.flow.steps if step.patch):
        for key, row, value in _values(step):
            for number in (number for patched in patches_in((value,)) for number in _parameters_in(patched.value)):
                fed.setdefault(number, []).append((scene.names.items[key], row.name))
        if isinstance(step.action, Replace):
            for number in (number for patched in patches_in(step.action) for number in _parameters_in(patched.value)):
                fed.setdefault(number, []).append(("", "first_sprite"))
    for step in scene.flow.steps:
        if isinstance(step.action, Assign) and step.values:
            number = step.action.target
            is_free = SETTING_PARAMETERS <= number < PARAMETERS and number not in scene.flow.pinned
            if is_free and number not in scene.names.parameters:
                scene.names.parameters[number] = scene.names.unique(_parameter_name(scene, step, fed.get(number)))


def saved_name(scene: Scene, leaf: Expr, number: int) -> str:
    """Of the parameter that keeps an earlier value."""
    if number not in scene.names.parameters:
        scene.names.parameters[number] = scene.names.unique(f"earlier_{slug(scene.wording.text(leaf))}")
    return scene.names.parameters[number]


def _parameter_name(scene: Scene, step: Step, fed: list[tuple[str, str]] | None) -> str:
    if fed:
        item, row = fed[0]
        users = len({item for item, _ in fed})
        return row if not item else f"{row}_{item}" if users <= 3 else f"shared_{row}"
    sources = (leaf for value in (*step.values.values(), *step.guard) for leaf in leaves(value))
    source = next(filter(None, map(scene.wording.name_of, sources)), None)
    return f"from_{source.removeprefix('param_').removeprefix('from_')}" if source else "value"
