"""Actions 14 and 8 as the `grf` block."""

from collections.abc import Iterator
from itertools import groupby

from nfogen.compiler.expressions.operators import ALL_BITS
from nfogen.decompiler.emit.blocks import block
from nfogen.decompiler.emit.resources.languages import LanguageFiles
from nfogen.decompiler.expressions.names import Names
from nfogen.decompiler.expressions.printer import number_text
from nfogen.loader.header import Header, Setting
from nfogen.loader.strings import or_empty
from nfogen.spec.describe import quoted


def grf_block(header: Header, names: Names, texts: LanguageFiles) -> list[str]:
    lines = [
        f"grfid: {quoted(header.grf_id)};",
        f"name: {texts.own(header.name, 'GRF_NAME')};",
        f"desc: {texts.own(or_empty(header.description), 'GRF_DESC')};",
        *([f"url: {texts.own(header.url, 'GRF_URL')};"] if header.url else []),
        f"version: {header.version};",
        f"min_compatible_version: {header.min_compatible_version};",
    ]
    for parameter, settings in groupby(header.settings.values(), key=lambda setting: setting.parameter):
        inner = []
        for setting in settings:
            name = names.settings[setting.number]
            inner += block(name, list(_fields(setting, name, header.has_defaults, texts)))
        lines += block(f"param {parameter}", inner)
    return block("grf", lines)


def _fields(setting: Setting, name: str, has_defaults: bool, texts: LanguageFiles) -> Iterator[str]:
    yield f"type: {'bool' if setting.is_switch else 'int'};"
    if setting.name:
        yield f"name: {texts.own(setting.name, f'{name}_name')};"
    if setting.description:
        yield f"desc: {texts.own(or_empty(setting.description), f'{name}_desc')};"
    if setting.is_switch:
        yield f"bit: {setting.first_bit};"
    elif (setting.minimum, setting.maximum) != (0, ALL_BITS):
        yield f"min_value: {number_text(setting.minimum)};"
        if setting.maximum != ALL_BITS:
            yield f"max_value: {number_text(setting.maximum)};"
    if has_defaults:
        yield f"def_value: {number_text(setting.default)};"
    if setting.value_names and not setting.is_switch:
        values = [f"{value}: {texts.shared(text, f'{name}_{value}')};" for value, text in setting.value_names.items()]
        yield from block("names:", values, "};")
