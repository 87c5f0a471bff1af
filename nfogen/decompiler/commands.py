"""Assignments, messages, and the blocks that replace the game's sprites."""

from collections.abc import Iterator, Sequence

from nfogen.decompiler.analysis.flow import Step
from nfogen.decompiler.analysis.records import field_value
from nfogen.decompiler.emit.context import Scene
from nfogen.decompiler.emit.sprites import PLAIN, alternatives, sprite_block
from nfogen.decompiler.expressions.algebra import operate
from nfogen.decompiler.expressions.expr import VARIABLE, Expr, Unliftable, Value
from nfogen.decompiler.statement import Statement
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
from nfogen.spec.sprites import BASE_SPRITES, REPLACEMENTS
from nfogen.spec.variables import LOAD_BITS, WRITABLE_VARIABLES


def lift_assignment(scene: Scene, step: Step) -> list[Statement]:
    ((target, value),) = step.values.items()
    if target >= PARAMETERS and target not in WRITABLE_VARIABLES:
        raise Unliftable
    if target == LoadVariable.MISC_BITS and (line := _bit_assignment(target, value)):
        return [Statement(step.entry, step.guard, [line])]
    variable = Expr(VARIABLE, target, 0)
    name, text = scene.wording.text(variable), scene.wording.text(value)
    # Assigning to the name of a setting would make a new parameter.
    line = f"param[{target}] = {text};  // {name}" if scene.wording.setting_of(variable) else f"{name} = {text};"
    return [Statement(step.entry, step.guard, [line])]


def _bit_assignment(target: int, value: Value) -> str | None:
    old = value.arguments[0] if isinstance(value, Expr) else None
    if isinstance(old, Expr) and old.operator == VARIABLE and old.arguments[0] == target:
        for name, bit in ((name, bit) for name, (variable, bit) in LOAD_BITS.items() if variable == target):
            if value in (operate("|", old, 1 << bit), operate("&", old, ~(1 << bit))):
                return f"{name} = {int(value == operate('|', old, 1 << bit))};"
    return None


def lift_messages(scene: Scene, steps: Sequence[Step]) -> list[Statement]:
    """Each message is a record for each of its languages, the fallback last."""
    statements, start = [], 0
    for end, step in enumerate(steps, 1):
        if step.action.language == DEFAULT_LANGUAGE:
            statements.append(Statement(steps[start].entry, step.guard, [_error(scene, steps[start:end])]))
            start = end
    if start < len(steps):
        raise Unliftable
    return statements


def _error(scene: Scene, steps: Sequence[Step]) -> str:
    last = steps[-1].action
    texts: Text = {}
    details: Text = {}
    numbers = last.details.partition(b"\0")[2][:2]
    for action in (step.action for step in steps):
        if (action.message, bool(action.details)) != (last.message, bool(last.details)):
            raise Unliftable
        texts[action.language] = decode_text(action.text or b"")
        details[action.language] = decode_text(action.details.partition(b"\0")[0])
    if any(number >= PARAMETERS for number in numbers):
        raise Unliftable
    severity, wording = field_value(last.severity, 1), scene.wording.without_settings()  # nmlc knows none here.
    arguments = [
        wording.text(severity, lambda value: _name_in(MESSAGE_SEVERITIES, value)),
        _string(scene, texts, "ERROR") if last.message == CUSTOM_MESSAGE else _name_in(BUILT_IN_MESSAGES, last.message),
        *([_string(scene, details, "ERROR_DETAIL")] if last.details else []),
        *(wording.text(steps[-1].values[number]) for number in numbers),
    ]
    return f"error({', '.join(arguments)});"


def _name_in(names: Sequence[str], value: int) -> str:
    return names[value] if 0 <= value < len(names) else str(value)


def _string(scene: Scene, text: Text, name: str) -> str:
    differing = {language: each for language, each in text.items() if each != text[DEFAULT_LANGUAGE]}
    return scene.texts.shared({**differing, DEFAULT_LANGUAGE: text[DEFAULT_LANGUAGE]}, name)


def lift_replace(scene: Scene, step: Step) -> Iterator[Statement]:
    start = 0
    for count, field in step.action.blocks:
        first, sprites = field_value(field, 2), step.unit.payload[start : start + count]
        if len(sprites) < count or (isinstance(first, int) and first >= BASE_SPRITES):
            raise Unliftable
        start += count
        name = f"base_sprites_{first}" if isinstance(first, int) else "replaced_sprites"
        if sprites:
            yield _replacement(scene, step, "replace", name, sprites, (scene.wording.text(first), ""))


def lift_replace_new(scene: Scene, step: Step) -> list[Statement]:
    kind, count, offset = step.action
    rows = [(name, row) for name, row in REPLACEMENTS.items() if row.number == kind]
    whole = [name for name, row in rows if row.sprites in (0, count) and not offset]
    names = whole or [name for name, row in rows if row.takes_offset and count + (offset or 0) <= row.sprites]
    if step.patch or not names or not count or len(step.unit.payload) < count:
        raise Unliftable
    arguments = (names[0], f", {offset}" if offset else "")
    return [_replacement(scene, step, "replacenew", f"new_{names[0].lower()}", step.unit.payload, arguments)]


def _replacement(
    scene: Scene, step: Step, keyword: str, name: str, sprites: Sequence[Content], arguments: tuple[str, str]
) -> Statement:
    """`arguments` are those before the file, and those after it."""
    first, *others = scene.gallery.add(sprites, name, name)
    if first.variant != PLAIN:
        raise Unliftable
    name = scene.names.unique(name)
    files = first.files or ', ""' * bool(arguments[1])
    lines = sprite_block(f"{keyword} {name}({arguments[0]}{files}{arguments[1]})", first.lines)
    return Statement(step.entry, step.guard, [*lines, *alternatives(name, others)])
