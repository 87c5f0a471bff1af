"""Reads ahead for what names are made from: tables, labels, the names of items and what parameters feed."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from nfogen.decompiler.analysis.flow import FlowStep
from nfogen.decompiler.analysis.records import patches_in
from nfogen.decompiler.analysis.tables import entry_labels, table_kind
from nfogen.decompiler.emit.context import EmitContext
from nfogen.decompiler.emit.resources.recolour import replaced_kind
from nfogen.decompiler.expressions.expr import VARIABLE, Expr, Inexpressible, Value, leaves
from nfogen.decompiler.expressions.names import comment, slug, words_of
from nfogen.grf.actions.control import Assign
from nfogen.grf.actions.graphics import Graphics, Replace
from nfogen.grf.actions.properties import Properties
from nfogen.grf.actions.texts import Strings
from nfogen.grf.text import decode_text
from nfogen.loader.strings import Text, item_properties, plain
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.operations import PARAMETERS, SETTING_PARAMETERS
from nfogen.spec.rows import Property
from nfogen.spec.variables import TABLES

Key = tuple[int, int]
_SHORT_TITLE = 20  # Characters.
_OWN_WORDS = 2


def assign_names(context: EmitContext) -> None:
    with_fallbacks = [(kind, index) for kind in TABLES for index in _read_table(context, kind)]
    for kind, index in with_fallbacks:
        context.names.name_fallbacks(kind, index)
    _name_items(context)
    _name_parameters(context)
    for leaf, number in context.flow.history.saved.items():
        saved_name(context, leaf, number)


def _read_table(context: EmitContext, kind: str) -> list[int]:
    """Notes the labels of a table. Returns the indices of the entries that have fallbacks."""
    steps = [step for step in context.flow.steps if table_kind(step) == kind]
    entries: list[list[bytes]] = []
    try:
        for step in steps:
            if len(steps) > 1 or step.entry in context.plan.raw:
                raise Inexpressible("NML has only one table of each kind")
            entries = entry_labels(step, kind)
            context.names.tables[kind] = [labels[0] for labels in entries]
    except Inexpressible as error:
        context.names.tables[kind] = []
        context.plan.raw.keep((step.entry for step in steps), error.why)
    return [index for index, labels in enumerate(entries) if len(labels) > 1]


def _values(context: EmitContext, step: FlowStep) -> Iterator[tuple[Key, Property, object]]:
    action = step.action
    if isinstance(action, Properties) and action.feature in ITEM_FEATURES:
        for number, values, _ in action.properties:
            if row := context.header.properties.row(action.feature, number):
                yield from (((action.feature, item), row, value) for item, value in enumerate(values, action.first))


def _name_items(context: EmitContext) -> None:
    labels: dict[Key, bytes] = {}
    titles: dict[Key, Text] = {}
    keys: dict[Key, None] = {}
    for step in context.flow.steps:
        for key, row, value in _values(context, step):
            keys[key] = None
            if row.name == "label" and isinstance(value, bytes):
                labels.setdefault(key, value)
            elif row.name == "name" and isinstance(value, int) and value in context.strings.texts:
                titles.setdefault(key, context.strings.texts[value])
            elif isinstance(value, int):
                bits = context.item_bits.setdefault(key, {})
                bits[row.number] = bits.get(row.number, 0) | value
        action = step.record.action
        if isinstance(action, Strings) and not action.generic and action.feature in ITEM_FEATURES:
            for item, data in enumerate(action.texts, action.first):
                keys[action.feature, item] = None
                titles.setdefault((action.feature, item), {}).setdefault(action.language, decode_text(data))
        elif isinstance(action, Strings):
            for (row, feature, item, _), data in zip(item_properties(action), action.texts, strict=False):
                keys[feature, item] = None
                if row.name == "name":
                    titles.setdefault((feature, item), {}).setdefault(action.language, decode_text(data))
        elif isinstance(action, Graphics) and action.feature in ITEM_FEATURES:
            keys |= dict.fromkeys((action.feature, item) for item in action.ids)
    words = {key: words_of(plain(titles.get(key, {}))) for key in keys}
    short = _short_titles({key: words[key] for key in keys if key not in labels})
    for key in keys:
        feature, item = key
        own = slug(labels.get(key, b"").decode("latin-1")) or short.get(key) or "_".join(_leading(words[key])) or item
        name = context.names.items[key] = context.names.unique(f"{ITEM_FEATURES[feature].prefix}_{own}")
        context.item_titles[name], context.item_words[name] = comment(titles.get(key, {})), words[key]


def _leading(words: list[str]) -> list[str]:
    count = sum(length <= _SHORT_TITLE + 1 for length in accumulate(len(word) + 1 for word in words))
    return words[: count or 1]


def _short_titles(titles: dict[Key, list[str]]) -> dict[Key, str]:
    """The first words of each title. Where others begin alike, the words that tell it from them follow."""
    alike: dict[tuple[object, ...], list[Key]] = {}
    for (feature, item), words in titles.items():
        alike.setdefault((feature, *_leading(words)), []).append((feature, item))
    short = {}
    for keys in alike.values():
        users = Counter(word for title in {tuple(titles[key]) for key in keys} for word in set(title))
        for key in keys:
            start = _leading(titles[key])
            rest = [word for word in titles[key][len(start) :] if users[word] < max(users.values())]
            own = sorted(sorted(rest, key=users.__getitem__)[:_OWN_WORDS], key=rest.index)
            short[key] = "_".join((*start, *own))
    return short


def _parameters_in(value: Value) -> list[int]:
    return [leaf.arguments[0] for leaf in leaves(value) if leaf.operator == VARIABLE]


def _name_parameters(context: EmitContext) -> None:
    """Names each parameter after the property that it feeds, or else the setting that it comes from."""
    fed: dict[int, list[tuple[str, str]]] = {}
    for step in (step for step in context.flow.steps if step.patch):
        for key, row, value in _values(context, step):
            for number in (number for patched in patches_in((value,)) for number in _parameters_in(patched.value)):
                fed.setdefault(number, []).append((context.names.items[key], row.name))
        if isinstance(step.action, Replace):
            for number in (number for patched in patches_in(step.action) for number in _parameters_in(patched.value)):
                fed.setdefault(number, []).append(("", f"first_{replaced_kind(step.record.payload)}"))
    for step in context.flow.steps:
        if isinstance(step.action, Assign) and step.values:
            number = step.action.target
            is_free = SETTING_PARAMETERS <= number < PARAMETERS and number not in context.flow.pinned
            if is_free and number not in context.names.parameters:
                context.names.parameters[number] = context.names.unique(_parameter_name(context, step, fed.get(number)))


def saved_name(context: EmitContext, leaf: Expr, number: int) -> str:
    """The name of the parameter that keeps an earlier value."""
    if number not in context.names.parameters:
        context.names.parameters[number] = context.names.unique(f"earlier_{slug(context.printer.text(leaf))}")
    return context.names.parameters[number]


def _parameter_name(context: EmitContext, step: FlowStep, fed: list[tuple[str, str]] | None) -> str:
    if fed:
        item, row = fed[0]
        users = len({item for item, _ in fed})
        return row if not item else f"{row}_{item}" if users <= 3 else f"shared_{row}"
    sources = (leaf for value in (*step.values.values(), *step.guard) for leaf in leaves(value))
    source = next(filter(None, map(context.printer.name_of, sources)), None)
    return f"from_{source.removeprefix('param_').removeprefix('from_')}" if source else "value"
