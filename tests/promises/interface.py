"""Describes what the installed nfogen offers, as plain data, so that two releases can be compared.

It uses only the public API and the command line.
"""

import enum
import inspect
import re
import shlex
import types
import typing
from pathlib import Path

import click
from click.testing import CliRunner

import nfogen
from nfogen.cli import cli

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/runs.txt"))
HOOKS = Path(__file__).parents[2] / ".pre-commit-hooks.yaml"


def run(*arguments, **options):
    return CliRunner().invoke(cli, arguments, prog_name="nfogen", catch_exceptions=False, **options)


def run_line(line):
    return run(*shlex.split(line))


def python_api():
    """Each public name. A nested tuple's class is not public, so it goes by where it stands, as `Info.types[]`."""
    api = {}
    for name in nfogen.__all__:
        value = getattr(nfogen, name)
        if not inspect.isclass(value):
            returns = _type_text(typing.get_type_hints(value)["return"], f"{name}()", api)
            api[name] = {"kind": "function", "parameters": _parameters(value), "returns": returns}
        elif issubclass(value, tuple):
            api[name] = _named_tuple(value, name, api)
        elif issubclass(value, enum.Enum):
            members = {member.name: member.value for member in value}
            api[name] = {"kind": "enum", "bases": _bases(value), "members": members}
        else:
            api[name] = {"kind": "class", "bases": _bases(value), **_class(value)}
    return dict(sorted(api.items()))


def _named_tuple(cls, place, api):
    hints = typing.get_type_hints(cls)
    items = [f"{field}: {_type_text(hints[field], f'{place}.{field}', api)}" for field in cls._fields]
    return {"kind": "named tuple", "items": items, **_class(cls)}


def _class(cls):
    inherited = {*dir(tuple), *dir(Exception), *getattr(cls, "_fields", ())}
    own = {name: getattr(cls, name) for name in dir(cls) if not name.startswith("_") and name not in inherited}
    return {
        "parameters": _parameters(cls),
        "methods": {name: _parameters(value) for name, value in own.items() if callable(value)},
        "properties": [name for name, value in own.items() if not callable(value)],
    }


def _bases(cls):
    return [base.__name__ for base in cls.__mro__[1:] if base.__module__ == "builtins" and base is not object]


def _parameters(function):
    """Such as "keyword-only strict = False"."""
    return [
        f"{each.kind.description} {each.name}" + ("" if each.default is each.empty else f" = {each.default!r}")
        for each in inspect.signature(function).parameters.values()
    ]


def _type_text(hint, place, api):
    """Adds the named tuples within the type to `api`."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        return " | ".join(_type_text(each, place, api) for each in arguments)
    if origin:
        return f"{origin.__name__}[{', '.join(_type_text(each, f'{place}[]', api) for each in arguments)}]"
    if hint is Ellipsis:
        return "..."
    if hint is types.NoneType:
        return "None"
    if public := next((name for name in nfogen.__all__ if getattr(nfogen, name) is hint), None):
        return public
    if hasattr(hint, "_fields"):
        api[place] = _named_tuple(hint, place, api)
        return place
    return hint.__name__


def commands():
    context = click.Context(cli)
    named = {f"nfogen {name}": cli.get_command(context, name) for name in cli.list_commands(context)}
    return {name: _command(command) for name, command in {"nfogen": cli, **named}.items()}


def _command(command):
    options = [each for each in command.params if isinstance(each, click.Option)]
    return {
        "arguments": [_value(each) for each in command.params if isinstance(each, click.Argument)],
        "flags": {" ".join(each.opts + each.secondary_opts): _flag(each) for each in options},
    }


def _flag(option):
    if option.secondary_opts:
        return {"values": 0, "default": option.default}
    return {"values": 0} if option.is_flag else _value(option)


def _value(parameter):
    """`values` is how many words it takes, or -1 for any number."""
    kind = parameter.type
    facts = {"values": parameter.nargs, "required": parameter.required, "repeats": parameter.multiple}
    facts["default"] = parameter.default if isinstance(parameter.default, str | int) else None
    if isinstance(kind, click.Choice):
        facts |= {"choices": list(kind.choices), "any_case": not kind.case_sensitive}
    if isinstance(kind, click.types.IntParamType):
        facts["range"] = [getattr(kind, "min", None), getattr(kind, "max", None)]
    return facts


def rule_names():
    return re.findall(r"(?m)^\s*([a-z0-9-]+) +(?:error|warning|note) ", nfogen.explain())


def hooks(path=HOOKS):
    """By ID, the lines that decide what a pre-commit hook runs."""
    found = {}
    for block in path.read_text(encoding="utf-8").split("- id: ")[1:]:
        settings = re.findall(r"(?m)^ +(entry|args|language|files|pass_filenames): (.*)", block)
        found[block.splitlines()[0]] = dict(settings)
    return found
