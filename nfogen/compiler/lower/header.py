"""The `grf` block: Actions 14 and 8, and what the game must know about each language."""

from collections.abc import Iterator
from typing import NamedTuple

from nfogen.compiler.context import Context, Plan
from nfogen.compiler.expressions.checks import dword, four_bytes, name_of, one_of, plain
from nfogen.compiler.expressions.operators import ALL_BITS
from nfogen.compiler.expressions.symbols import bit_of
from nfogen.compiler.expressions.values import Parameter, String
from nfogen.compiler.output import Link, Record
from nfogen.diagnostics import SourceError
from nfogen.grf.actions.properties import Properties, PropertyValues, Stored
from nfogen.grf.actions.texts import BINARY, BRANCH, FORMAT_VERSION, TEXT, Chunk, Identity, Information
from nfogen.grf.text import encode_text
from nfogen.spec.features.globalvars import CASES, GENDERS, GLOBALS, PLURAL
from nfogen.spec.operations import DEFAULT_LANGUAGE, PARAMETERS, SETTING_PARAMETERS
from nfogen.syntax import ast

_REQUIRED = ("grfid", "name", "desc", "version", "min_compatible_version")
GRF_FIELDS = dict.fromkeys((*_REQUIRED, "url"), "")
# Each field of a setting, and the one type that has it.
SETTING_FIELDS = dict.fromkeys(("type", "name", "desc", "def_value"), "") | {
    "min_value": "int",
    "max_value": "int",
    "names": "int",
    "bit": "bool",
}


class _BlockFields(NamedTuple):
    values: dict[str, ast.Expr]
    names: ast.Fields


def _fields(context: Context, fields: ast.Fields, known: dict[str, str]) -> _BlockFields:
    found = _BlockFields({}, [])
    for field in fields:
        with context.problems:
            one_of(field.key, known, "field")
            name = name_of(field.key, "a field")
            if name == "names" and isinstance(field, ast.NestedField):
                found.names.extend(field.fields)
            elif name == "names":
                raise SourceError("`names` needs braces", field.at, "Write `names: { 0: string(STR_OFF); };`.")
            elif name in found.values and known is SETTING_FIELDS:
                raise SourceError(f"`{name}` is given twice", field.at, "Remove one of the two.")
            else:
                found.values[name] = plain(field).value
    return found


def _binary(name: bytes, *values: int, size: int = 1) -> Chunk:
    return Chunk(BINARY, name, data=b"".join((value & ALL_BITS).to_bytes(size, "little") for value in values))


def _texts(context: Context, name: bytes, string: String) -> list[Chunk]:
    return [Chunk(TEXT, name, language=number, text=text) for number, text in context.languages.texts(string).items()]


def prepare_grf(context: Context, statement: ast.GrfBlock) -> Plan:
    resolver, values = context.resolver, _fields(context, statement.fields, GRF_FIELDS).values
    settings = _Settings(context).nodes(statement.groups)
    if missing := [f"`{name}`" for name in _REQUIRED if name not in values]:
        raise SourceError(f"the `grf` block lacks {' and '.join(missing)}", statement.at, "Add what is missing.")
    grf_id = four_bytes(resolver.value(values["grfid"]), values["grfid"].at, "the GRF ID")
    context.symbols.constants["GRFID"] = dword(grf_id)
    texts: dict[str, list[Chunk]] = {"name": [], "desc": [], "url": []}
    for name, node_id in (("name", b"NAME"), ("desc", b"DESC"), ("url", b"URL_")):
        if name in values:
            with context.problems:
                texts[name] = _texts(context, node_id, resolver.string(values[name], f"`{name}`"))
    nodes = [
        *(node for node in texts["name"] + texts["desc"] if node.language != DEFAULT_LANGUAGE),
        *texts["url"],
        _binary(b"VRSN", resolver.constant(values["version"], "`version`"), size=4),
        _binary(b"MINV", resolver.constant(values["min_compatible_version"], "`min_compatible_version`"), size=4),
        _binary(b"NPAR", len(settings)),
        *([Chunk(BRANCH, b"PARA", tuple(settings))] if settings else []),
    ]

    def information(_: Link) -> Information:
        blitter = b"3" if context.has_32bpp else b"8"
        sprites = Chunk(BINARY, b"PALS", data=context.palette.encode()), Chunk(BINARY, b"BLTR", data=blitter)
        return Information((Chunk(BRANCH, b"INFO", (*nodes, *sprites)),))

    def plan() -> None:
        identity = Identity(FORMAT_VERSION, grf_id, texts["name"][0].text or b"", texts["desc"][0].text or b"")
        context.out.add(Record(information, statement.at))
        context.out.add(Record(identity, statement.at))
        context.out.add(context.header)
        context.has_header = True

    return plan


def language_records(context: Context) -> Iterator[Record]:
    for number, language in context.languages.files.items():
        values: dict[int, Stored] = {}
        for row, names, further in (
            (GENDERS, language.genders, language.gender_map),
            (CASES, language.cases, language.case_map),
        ):
            if names:
                pairs = sorted({*((index, name) for name, index in names.items()), *further})
                values[row.number] = tuple((index, encode_text(name)) for index, name in pairs)
        if language.plural is not None:
            values[PLURAL.number] = language.plural
        if values:
            properties = tuple(PropertyValues(row, (value,)) for row, value in values.items())
            yield Record(Properties(GLOBALS.number, number, 1, properties), 0)


class _Settings:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._free_bits: dict[int, list[int]] = {}

    def nodes(self, groups: list[ast.SettingGroup]) -> list[Chunk]:
        nodes: list[Chunk] = []
        number = -1
        for group in groups:
            with self._context.problems:
                number = self._context.resolver.constant(group.number, "the parameter") if group.number else number + 1
                if not 0 <= number < SETTING_PARAMETERS or len(nodes) + len(group.settings) > PARAMETERS:
                    message = f"a set has room for {PARAMETERS} settings, in parameters 0 to {SETTING_PARAMETERS - 1}"
                    self._context.symbols.failed.update(setting.name.name for setting in group.settings)
                    raise SourceError(message, group.at, "Several `bool` settings can share a parameter.")
                for setting in group.settings:
                    with self._context.problems:
                        children = tuple(self._setting(setting, number))
                        nodes.append(Chunk(BRANCH, len(nodes).to_bytes(4, "little"), children))
        return nodes

    def _setting(self, setting: ast.Setting, parameter: int) -> Iterator[Chunk]:
        context, name = self._context, setting.name.name
        context.symbols.number_settings.setdefault(name, Parameter(parameter))
        values, names = _fields(context, setting.fields, SETTING_FIELDS)
        kind = one_of(values["type"], {"int": "int", "bool": "bool"}, "type") if "type" in values else "int"
        for field in values:
            if SETTING_FIELDS[field] not in ("", kind):
                raise SourceError(f"a setting of type `{kind}` has no `{field}`", values[field].at, "Remove it.")
        if name in context.symbols.parameters:
            read = "the setting, and the assignment is lost" if kind == "bool" else "that, never the setting"
            message = f"assigning to the setting `{name}` makes a separate parameter; the name then reads {read}"
            context.problems.warn(message, context.symbols.parameters[name].at, "Assign to another name.")
        allowed = range(2) if kind == "bool" else None
        default = "def_value" in values and context.resolver.constant(values["def_value"], "`def_value`", allowed)
        if kind == "bool":
            yield from self._switch(setting, parameter, values)
        else:
            yield from self._number(setting, parameter, _BlockFields(values, names), default)
        for field, node_id in (("name", b"NAME"), ("desc", b"DESC")):
            if field in values:
                yield from _texts(context, node_id, context.resolver.string(values[field], f"`{field}`"))
        if "def_value" in values:
            yield _binary(b"DFLT", default, size=4)

    def _switch(self, setting: ast.Setting, parameter: int, values: dict[str, ast.Expr]) -> Iterator[Chunk]:
        free = self._free_bits.setdefault(parameter, list(range(32)))
        bit = self._context.resolver.constant(values["bit"], "`bit`", range(32)) if "bit" in values else None
        if bit is None and not free:
            raise SourceError(f"parameter {parameter} has no free bit", setting.name.at, "Use another parameter.")
        if bit is None or bit in free:
            bit = free.pop(0 if bit is None else free.index(bit))
        else:  # Released sets have this, since nmlc once took it.
            message = f"bit {bit} of parameter {parameter} is taken, so changing this setting changes another"
            self._context.problems.warn(message, setting.name.at, "Choose a free bit, or another parameter.")
        self._context.symbols.switch_settings[setting.name.name] = bit_of(parameter, bit)
        yield _binary(b"TYPE", 1)
        yield _binary(b"MASK", parameter, bit, 1)

    def _number(self, setting: ast.Setting, parameter: int, fields: _BlockFields, default: int) -> Iterator[Chunk]:
        context = self._context
        if parameter in self._free_bits:
            hint = "Only `bool` settings can share a parameter."
            raise SourceError(f"parameter {parameter} already holds a setting", setting.name.at, hint)
        self._free_bits[parameter] = []
        context.symbols.number_settings[setting.name.name] = Parameter(parameter)
        low, high = (
            context.resolver.constant(fields.values[name], f"`{name}`") & ALL_BITS if name in fields.values else bound
            for name, bound in (("min_value", 0), ("max_value", ALL_BITS))
        )
        if not low <= default & ALL_BITS <= high:
            message = f"the default of `{setting.name.name}` is outside its limits, so the limits are left out"
            context.problems.warn(message, setting.name.at, "Keep `min_value` <= `def_value` <= `max_value`.")
            low, high = 0, ALL_BITS
        yield _binary(b"MASK", parameter)
        yield _binary(b"LIMI", low, high, size=4)
        names = []
        for field in map(plain, fields.names):
            value = (context.resolver.constant(field.key, "the named value") & ALL_BITS).to_bytes(4, "little")
            names += _texts(context, value, context.resolver.string(field.value, "a value's name"))
        if names:
            yield Chunk(BRANCH, b"VALU", tuple(names))
