"""The game's own sprites: `replace` and `replacenew`, which are Actions A and 5, and `base_graphics`."""

from nfogen.compiler.context import Context, Plan
from nfogen.compiler.expressions.checks import load_time, name_of, one_of
from nfogen.compiler.expressions.functions import within
from nfogen.compiler.expressions.operators import combine
from nfogen.compiler.jgrpp import refuse_other_addition
from nfogen.compiler.lower.loadtime import PendingRecord
from nfogen.compiler.output import Payload, Record
from nfogen.compiler.sprites import Entry
from nfogen.diagnostics import SourceError
from nfogen.grf.actions.graphics import Replace, ReplaceBlock, ReplaceNew
from nfogen.spec.sprites import BASE_SPRITES, REPLACEMENTS
from nfogen.syntax import ast

_MAX_BLOCK = 0xFF
_MAX_SPRITES = _MAX_BLOCK * _MAX_BLOCK


def _entries(context: Context, statement: ast.SpriteBlock) -> list[Entry]:
    entries = context.templates.entries(context.sprite_lists[statement.at])
    if len(entries) > _MAX_SPRITES:
        raise SourceError(f"a block can replace at most {_MAX_SPRITES:,} sprites", statement.at, "Split it.")
    return entries


def prepare_replace(context: Context, statement: ast.SpriteBlock) -> Plan:
    expr, at = statement.arguments[0], statement.at
    first = within(load_time(context.resolver.value(expr), expr.at), expr.at, "the first sprite", range(BASE_SPRITES))

    def plan() -> None:
        entries = _entries(context, statement)
        if isinstance(first, int) and first + len(entries) > BASE_SPRITES:
            message = f"the block runs past sprite {BASE_SPRITES - 1}, the last that `replace` reaches"
            context.problems.warn(message, at, "Use `replacenew` for the game's newer sprites.")
        with PendingRecord(context.out, at) as pending:
            blocks = [
                (min(len(entries) - start, _MAX_BLOCK), pending.field(combine("+", first, start, at), 2))
                for start in range(0, len(entries), _MAX_BLOCK)
            ]
            pending.add(lambda link: Replace(tuple(ReplaceBlock(count, link(field)) for count, field in blocks)))
        context.out.add(Payload(entries, at))

    return plan


def prepare_replace_new(context: Context, statement: ast.SpriteBlock) -> Plan:
    arguments, at = statement.arguments, statement.at
    refuse_other_addition(arguments[0], "type of sprites")
    row, name = one_of(arguments[0], REPLACEMENTS, "type of sprites"), name_of(arguments[0], "a type")
    offset = context.resolver.constant(arguments[2], "the offset", range(0x10000)) if len(arguments) > 2 else 0
    if offset and not row.takes_offset:
        raise SourceError(f"`{name}` takes no offset", arguments[2].at, "Give all its sprites, from the first.")
    context.target.require(row.since, f"`{name}`", arguments[0].at, "the block")

    def plan() -> None:
        entries = _entries(context, statement)
        if len(entries) < row.sprites and not row.takes_offset:
            raise SourceError(f"`{name}` needs {row.sprites} sprites, not {len(entries)}", at, "Give all of them.")
        if 0 < row.sprites < offset + len(entries):
            message = f"`{name}` has {row.sprites} sprites, but this block reaches to {offset + len(entries)}"
            context.problems.warn(message, at, "The game ignores the rest.")
        is_whole = not row.takes_offset or (offset, len(entries)) == (0, row.sprites)
        context.out.add(Record(ReplaceNew(row.number, len(entries), None if is_whole else offset), at))
        context.out.add(Payload(entries, at))

    return plan


def prepare_base_graphics(context: Context, statement: ast.SpriteBlock) -> Plan:
    """The sprites of a base set, which no action announces."""
    if len(statement.arguments) == 2:
        context.base_sprites[statement.at] = context.resolver.constant(statement.arguments[0], "the first sprite")
    return lambda: context.out.add(Payload(context.templates.entries(context.sprite_lists[statement.at]), statement.at))
