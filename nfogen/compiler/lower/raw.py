"""`raw` blocks: entries in NFO, which go into the GRF as they are."""

import re
from contextlib import suppress

from nfogen.compiler.context import Context, Plan
from nfogen.compiler.lower.sounds import read_sound
from nfogen.compiler.output import Payload, Verbatim
from nfogen.diagnostics import Problems, Severity, Source, SourceError
from nfogen.grf.actions import Action, announced, parse_action
from nfogen.grf.actions.texts import Identity, Information
from nfogen.grf.fields import FormatError
from nfogen.grf.images import NO_CROP, RIGHT_TO_LEFT
from nfogen.sheets.model import MIRRORED, Picture
from nfogen.syntax import ast
from nfogen.syntax.nfo_file import FULL_COLOUR, Include, PictureLine, Pseudo, Real, parse_nfo

_NUMBERED_ZERO = re.compile(r"(?:\s+|//[^\n]*)*+0[ \t*]")


class _BlockProblems(Problems):
    """The diagnostics of one block. Its text is a source of its own, and its mistakes are placed in the whole."""

    def __init__(self, whole: Problems, block: ast.Raw) -> None:
        super().__init__(Source(whole.source.name, block.text))
        self._whole = whole
        self._start = block.text_at
        self.failed = False

    def add(self, error: SourceError, severity: Severity = Severity.ERROR) -> None:
        self.failed = True
        error.at += self._start
        self._whole.add(error, severity)


def replaces_count(statement: ast.Statement) -> bool:
    """Whether a `raw` block gives entry 0 itself. Base graphics have a sprite where other GRFs have their count."""
    return isinstance(statement, ast.Raw) and bool(_NUMBERED_ZERO.match(statement.text))


def read_raw(context: Context, block: ast.Raw, is_first: bool) -> None:
    """Read the entries, and claim the numbers that they use."""
    steps = context.raw_steps[block.at] = []
    is_count = is_first and replaces_count(block)
    awaited, announcer_at = int(is_count), block.at
    problems = _BlockProblems(context.problems, block)
    entries = parse_nfo(problems)
    for entry in () if problems.failed else entries:
        at, action = block.text_at + entry.at, None
        with context.problems:
            if isinstance(entry, Real):
                pictures = [_picture(line, block.text_at) for line in entry.pictures]
                context.has_32bpp |= any(picture.full_colour for picture in pictures)
                steps.append(Payload([pictures] if pictures else [], at))
            elif isinstance(entry, Include):
                steps.append(Payload([read_sound(context, entry.file, at)], at))
            else:
                action = None if awaited else _action(entry)
                steps.append(Verbatim(_data(entry, at), action, at))
        awaited = max(awaited - 1, 0)
        if isinstance(action, Information):
            context.symbols.jgrpp.claim(action)
        if action is not None:
            context.out.claims.add(action, at)
            awaited, announcer_at = announced(action), at
    if awaited and steps:
        message = f"the block ends {awaited} short of the sprites or sounds that this record announces"
        context.problems.warn(message, announcer_at, "The game takes the records after it instead. Add them here.")


def prepare_raw(context: Context, block: ast.Raw) -> Plan:
    def plan() -> None:
        for step in context.raw_steps[block.at]:
            context.out.add(step._replace(in_branch=context.out.depth > 0) if isinstance(step, Verbatim) else step)
        actions = (step.action for step in context.raw_steps[block.at] if isinstance(step, Verbatim))
        if not context.has_header and any(isinstance(action, Identity) for action in actions):
            context.out.add(context.header)
            context.has_header = True

    return plan


def _data(entry: Pseudo, at: int) -> bytes:
    if not entry.data:
        raise SourceError("this record has no bytes, which would end the GRF", at, "The first number is only its size.")
    return bytes(entry.data)


def _action(entry: Pseudo) -> Action | None:
    with suppress(FormatError):
        return parse_action(bytes(entry.data))
    return None


def _picture(line: PictureLine, start: int) -> Picture:
    mask, at = line.mask or line, start + line.at
    rectangle = (line.x, line.y, line.width, line.height, mask.x, mask.y, line.x_offset, line.y_offset)
    flags = line.flags & NO_CROP | (MIRRORED if line.flags & RIGHT_TO_LEFT else 0)
    mask_file = line.mask.file if line.mask else None
    return Picture(line.file, line.depth == FULL_COLOUR, mask_file, *rectangle, line.zoom, flags, at, at)
