"""The one-line statements: `error`, `deactivate`, `engine_override`, `disable_item`, `sort` and `exit`."""

from functools import partial

from nfogen.compiler.context import Context, Plan
from nfogen.compiler.declare import feature_of
from nfogen.compiler.expressions.checks import constant, expect_count, four_bytes, load_time
from nfogen.compiler.expressions.resolve import Scope
from nfogen.compiler.expressions.values import String, Value
from nfogen.compiler.languages import encoded
from nfogen.compiler.lower.loadtime import LoadCode, PendingRecord
from nfogen.compiler.lower.properties import add_properties
from nfogen.compiler.output import Field, Link, Record
from nfogen.diagnostics import SourceError
from nfogen.grf.actions.control import Deactivate
from nfogen.grf.actions.texts import Message
from nfogen.spec.features.globalvars import ENGINE_OVERRIDE, GLOBALS
from nfogen.spec.operations import BUILT_IN_MESSAGES, CUSTOM_MESSAGE, DEFAULT_LANGUAGE, MESSAGE_SEVERITIES
from nfogen.spec.rows import Feature
from nfogen.syntax import ast
from nfogen.syntax.lang import unescape

_SEVERITIES: dict[str, Value] = {name: number for number, name in enumerate(MESSAGE_SEVERITIES)}
_MESSAGES: dict[str, Value] = {name: number for number, name in enumerate(BUILT_IN_MESSAGES)}
_MAX_IDS = 0xFF


def stops_loading(statement: ast.Statement) -> bool:
    match statement:
        case ast.Command(keyword="exit") | ast.Command(keyword="error", arguments=[ast.Name(name="FATAL"), *_]):
            return True
    return False


def _error(context: Context, arguments: list[ast.Expr], at: int) -> Plan:
    expect_count(arguments, 2, 5, "error(severity, message, text, number, number)", at)
    resolve = context.resolver.value
    severity = load_time(resolve(arguments[0], Scope(_SEVERITIES)), arguments[0].at)
    message = resolve(arguments[1], Scope(_MESSAGES))
    if isinstance(message, str):
        raise SourceError("the message must be a string from a language file", arguments[1].at, "Write `string(NAME)`.")
    texts = _texts(context, message, at) if isinstance(message, String) else {}
    code = CUSTOM_MESSAGE if texts else constant(message, arguments[1].at, "the message", range(CUSTOM_MESSAGE))
    data = _texts(context, resolve(arguments[2]), arguments[2].at) if len(arguments) > 2 else {}
    numbers = [load_time(resolve(argument), argument.at) for argument in arguments[3:]]

    def make(field: Field, language: int, parameters: bytes, link: Link) -> Message:
        details = data.get(language, data[DEFAULT_LANGUAGE]) + b"\0" + parameters if data else b""
        return Message(link(field), language, code, texts.get(language, texts.get(DEFAULT_LANGUAGE)), details)

    def plan() -> None:
        with PendingRecord(context.out, at) as pending:
            parameters, field = bytes([pending.parameter(number) for number in numbers]), pending.field(severity, 1)
            for language in sorted({*texts, *data, DEFAULT_LANGUAGE}):  # The fallback last: the first one counts.
                pending.add(partial(make, field, language, parameters))

    return plan


def _texts(context: Context, value: Value, at: int) -> dict[int, bytes]:
    if isinstance(value, String):
        return context.languages.texts(value)
    if isinstance(value, str):
        return {DEFAULT_LANGUAGE: encoded(unescape(value, at + 1), at)}
    raise SourceError("expected a string", at, 'Write `string(NAME)` or `"text"`; numbers come after it.')


def _grf_ids(context: Context, arguments: list[ast.Expr]) -> tuple[bytes, ...]:
    return tuple(four_bytes(context.resolver.value(argument), argument.at, "the GRF ID") for argument in arguments)


def _deactivate(context: Context, arguments: list[ast.Expr], at: int) -> Plan:
    expect_count(arguments, 0, _MAX_IDS, "deactivate(GRF ID, ...)", at)
    return partial(context.out.add, Record(Deactivate(_grf_ids(context, arguments)), at))


def _engine_override(context: Context, arguments: list[ast.Expr], at: int) -> Plan:
    expect_count(arguments, 1, 2, "engine_override(own GRF ID, other GRF ID)", at)
    pair = _grf_ids(context, arguments)
    if len(pair) == 1:
        own = context.symbols.constants.get("GRFID")
        if not isinstance(own, int):
            error = SourceError("this needs the set's own GRF ID", at, "Put the `grf` block above it.")
            raise error.follow_on("GRFID" in context.symbols.failed)
        pair = (own.to_bytes(4, "little", signed=True), *pair)
    return partial(add_properties, context, GLOBALS, 0, {ENGINE_OVERRIDE.number: [pair]}, at)


def _disable_item(context: Context, arguments: list[ast.Expr], at: int) -> Plan:
    expect_count(arguments, 1, 3, "disable_item(feature, first ID, last ID)", at)
    feature = feature_of(context, arguments[0])
    if (number := feature.disable_property) is None:
        raise SourceError(f"{feature.a_noun} cannot be disabled", at, _other_way_to_disable(feature))
    bounds = [context.resolver.constant(argument, "an ID", range(feature.ids)) for argument in arguments[1:]]
    ids = range(bounds[0], bounds[-1] + 1) if bounds else range(feature.originals or feature.first_free_id)
    if not ids:
        raise SourceError("the last ID is below the first", at, "Swap them.")

    def plan() -> None:
        for first in ids[::_MAX_IDS]:
            count, values = min(ids.stop - first, _MAX_IDS), {number: feature.disable_value, **feature.disable_also}
            add_properties(context, feature, first, {each: [value] * count for each, value in values.items()}, at)

    return plan


def _other_way_to_disable(feature: Feature) -> str:
    flags = (prefix + "HIDDEN" for prefix, names in feature.constants.items() if "HIDDEN" in names.split())
    return next((f"Hide it with the flag `{flag}`." for flag in flags), "Remove the statement.")


def _sort(context: Context, arguments: list[ast.Expr], at: int) -> Plan:
    expect_count(arguments, 2, 2, "sort(feature, [first, second, ...])", at)
    feature, listed = feature_of(context, arguments[0]), context.resolver.value(arguments[1])
    if (number := feature.sort_property) is None:
        has_order = any(row.name == "sort_order" for row in feature.properties)
        hint = "Set its `sort_order` instead." if has_order else "Remove the statement."
        raise SourceError(f"{feature.a_noun} cannot be sorted with `sort`", at, hint)
    if not isinstance(listed, list):
        raise SourceError("`sort` takes a list", arguments[1].at, "Write `[first, second, ...]`.")
    ids = [constant(each, arguments[1].at, feature.a_noun, range(feature.ids)) for each in listed]

    def plan() -> None:
        # From the last: it goes before the first, and each of the others before its successor.
        for index in reversed(range(len(ids)) if len(ids) > 1 else ()):
            add_properties(context, feature, ids[index], {number: [ids[(index + 1) % len(ids)]]}, at)

    return plan


def _exit(context: Context, arguments: list[ast.Expr], at: int) -> Plan:
    expect_count(arguments, 0, 0, "exit;", at)
    return partial(LoadCode(context.out, at).jump, None)


_COMMANDS = {
    "error": _error,
    "deactivate": _deactivate,
    "engine_override": _engine_override,
    "disable_item": _disable_item,
    "sort": _sort,
    "exit": _exit,
}


def prepare_command(context: Context, command: ast.Command) -> Plan:
    return _COMMANDS[command.keyword](context, command.arguments, command.at)
