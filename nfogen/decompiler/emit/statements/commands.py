"""Assignments, messages, and the blocks that replace the game's sprites."""

from collections.abc import Iterator, Sequence

from nfogen.decompiler.analysis.flow import FlowStep
from nfogen.decompiler.analysis.records import field_value
from nfogen.decompiler.emit.blocks import Statement
from nfogen.decompiler.emit.context import EmitContext
from nfogen.decompiler.emit.resources.recolour import replaced_kind
from nfogen.decompiler.emit.resources.sprites import PLAIN, alternatives, sprite_block
from nfogen.decompiler.expressions.algebra import operate
from nfogen.decompiler.expressions.expr import VARIABLE, Expr, Inexpressible, Value
from nfogen.grf.actions.graphics import GlyphBlock
from nfogen.grf.actions.uses import parameters_used
from nfogen.grf.content import Content
from nfogen.grf.text import decode_text
from nfogen.loader.strings import Text
from nfogen.spec.operations import (
    BUILT_IN_MESSAGES,
    CUSTOM_MESSAGE,
    DEFAULT_LANGUAGE,
    MESSAGE_SEVERITIES,
    PARAMETERS,
    LoadVariable,
)
from nfogen.spec.sprites import BASE_SPRITES, CHARACTERS, FONT_NAMES, REPLACEMENTS
from nfogen.spec.variables import LOAD_BITS, WRITABLE_VARIABLES


def emit_assignment(context: EmitContext, step: FlowStep) -> list[Statement]:
    ((target, value),) = step.values.items()
    if target >= PARAMETERS and target not in WRITABLE_VARIABLES:
        raise Inexpressible("NML cannot assign to this variable")
    if target == LoadVariable.MISC_BITS and (line := _bit_assignment(target, value)):
        return [Statement(step.entry, step.guard, [line])]
    variable = Expr(VARIABLE, target, 0)
    name, text = context.printer.text(variable), context.printer.text(value)
    # Assigning to the name of a setting would make a new parameter.
    line = f"param[{target}] = {text};  // {name}" if context.printer.setting_of(variable) else f"{name} = {text};"
    return [Statement(step.entry, step.guard, [line])]


def _bit_assignment(target: int, value: Value) -> str | None:
    old = value.arguments[0] if isinstance(value, Expr) else None
    if isinstance(old, Expr) and old.operator == VARIABLE and old.arguments[0] == target:
        for name, bit in ((name, bit) for name, (variable, bit) in LOAD_BITS.items() if variable == target):
            if value in (operate("|", old, 1 << bit), operate("&", old, ~(1 << bit))):
                return f"{name} = {int(value == operate('|', old, 1 << bit))};"
    return None


def emit_messages(context: EmitContext, steps: Sequence[FlowStep]) -> list[Statement]:
    """Actions B as `error()`. Each message is a record for each of its languages, the fallback last."""
    statements, start = [], 0
    for end, step in enumerate(steps, 1):
        if step.action.language == DEFAULT_LANGUAGE:
            statements.append(Statement(steps[start].entry, step.guard, [_error(context, steps[start:end])]))
            start = end
    if start < len(steps):
        raise Inexpressible("a message has no default text")
    return statements


def _error(context: EmitContext, steps: Sequence[FlowStep]) -> str:
    last = steps[-1].action
    texts: Text = {}
    details: Text = {}
    numbers = last.details.partition(b"\0")[2][:2]
    for step in steps:
        action = step.action
        if _without_texts(step) != _without_texts(steps[-1]) or action.language in texts:
            raise Inexpressible("the languages of a message differ in more than their text")
        texts[action.language] = decode_text(action.text or b"")
        details[action.language] = decode_text(action.details.partition(b"\0")[0])
    translations = [(texts[language], details[language]) for language in texts]
    is_repeated = translations.count(translations[-1]) > 1  # A compiler would leave that record out.
    if is_repeated or any(number >= PARAMETERS for number in numbers):
        raise Inexpressible("`error()` cannot give this message's languages or values")
    severity, printer = field_value(last.severity, 1), context.printer.without_settings()  # nmlc knows none here.
    arguments = [
        printer.text(severity, lambda value: _name_in(MESSAGE_SEVERITIES, value)),
        _string(context, texts, "ERROR")
        if last.message == CUSTOM_MESSAGE
        else _name_in(BUILT_IN_MESSAGES, last.message),
        *([_string(context, details, "ERROR_DETAIL")] if last.details else []),
        *(printer.text(steps[-1].values[number]) for number in numbers),
    ]
    return f"error({', '.join(arguments)});"


def _without_texts(step: FlowStep) -> object:
    """What all the records of one message have in common."""
    action = step.action
    values = [step.values.get(number) for number in parameters_used(action)]
    return action.severity, action.message, bool(action.details), values


def _name_in(names: Sequence[str], value: int) -> str:
    return names[value] if 0 <= value < len(names) else str(value)


def _string(context: EmitContext, text: Text, name: str) -> str:
    differing = {language: each for language, each in text.items() if each != text[DEFAULT_LANGUAGE]}
    return context.texts.shared({**differing, DEFAULT_LANGUAGE: text[DEFAULT_LANGUAGE]}, name)


def emit_replace(context: EmitContext, step: FlowStep) -> Iterator[Statement]:
    start = 0
    for count, field in step.action.blocks:
        first, sprites = field_value(field, 2), step.record.payload[start : start + count]
        if len(sprites) < count or (isinstance(first, int) and first >= BASE_SPRITES):
            raise Inexpressible("`replace` takes only base sprites, and needs all of its own")
        start += count
        name = f"base_sprites_{first}" if isinstance(first, int) else f"extra_{replaced_kind(sprites)}s"
        if sprites:
            yield _replacement(context, step, "replace", name, sprites, context.printer.text(first))


def emit_replace_new(context: EmitContext, step: FlowStep) -> list[Statement]:
    kind, count, offset = step.action.kind, step.action.sprites, step.action.offset
    rows = [(name, row) for name, row in REPLACEMENTS.items() if row.number == kind]
    whole = [name for name, row in rows if row.sprites in (0, count) and not offset]
    names = whole or [name for name, row in rows if row.takes_offset and count + (offset or 0) <= row.sprites]
    if step.patch or not names or not count or len(step.record.payload) < count:
        raise Inexpressible("`replacenew` has no such type with this many sprites")
    after = f", {offset}" if offset else ""
    return [_replacement(context, step, "replacenew", f"new_{names[0].lower()}", step.record.payload, names[0], after)]


def emit_glyphs(context: EmitContext, step: FlowStep) -> Iterator[Statement]:
    """An Action 12 as one `font_glyph` for each run of characters."""
    runs: list[GlyphBlock] = []
    for each in step.action.blocks:
        if runs and (each.font, each.first) == (runs[-1].font, runs[-1].first + runs[-1].sprites):
            runs[-1] = runs[-1]._replace(sprites=runs[-1].sprites + each.sprites)
        elif each.sprites:
            runs.append(each)
    start = 0
    for font, count, first in runs:
        sprites = step.record.payload[start : start + count]
        if step.patch or font not in FONT_NAMES or len(sprites) < count or first + count > CHARACTERS:
            raise Inexpressible("`font_glyph` has no such font or characters")
        start += count
        name = f"glyphs_{FONT_NAMES[font].lower()}_{first:04x}"
        yield _replacement(context, step, "font_glyph", name, sprites, f"{FONT_NAMES[font]}, 0x{first:04X}")


def _replacement(
    context: EmitContext,
    step: FlowStep,
    keyword: str,
    name: str,
    sprites: Sequence[Content],
    before: str,
    after: str = "",
) -> Statement:
    """A `replace`, `replacenew` or `font_glyph` block. `before` and `after` are the arguments around its file."""
    first, *others = context.sprites.add(sprites, name, name)
    if first.variant != PLAIN:
        raise Inexpressible("the sprites have no 8bpp version at normal zoom")
    name = context.names.unique(name)
    files = first.files or (', ""' if after else "")
    lines = sprite_block(f"{keyword} {name}({before}{files}{after})", first.lines)
    return Statement(step.entry, step.guard, [*lines, *alternatives(name, others)])
