"""`font_glyph`: Action 12."""

from itertools import groupby

from nfogen.compiler.context import Context, Plan
from nfogen.compiler.expressions.checks import constant
from nfogen.compiler.expressions.resolve import Scope
from nfogen.compiler.output import Payload, Record
from nfogen.diagnostics import SourceError
from nfogen.grf.actions.graphics import GlyphBlock, Glyphs
from nfogen.spec.sprites import CHARACTERS, FONTS
from nfogen.syntax import ast

_PAGE = 0x80  # The specification keeps each block within one run of this many characters.
_MAX_BLOCKS = 0xFF


def prepare_glyphs(context: Context, statement: ast.SpriteBlock) -> Plan:
    size, character, at = statement.arguments[0], statement.arguments[1], statement.at
    font = context.resolver.constant(size, "the font", range(len(FONTS)), Scope(FONTS))
    written = context.resolver.value(character)
    is_letter = isinstance(written, str) and len(written) == 1
    first = constant(ord(str(written)) if is_letter else written, character.at, "the character", range(CHARACTERS))

    def plan() -> None:
        entries = context.templates.entries(context.sprite_lists[at])
        if first + len(entries) > CHARACTERS:
            message = f"the block runs past U+{CHARACTERS - 1:04X}, the last character that can have a glyph"
            raise SourceError(message, at, "Start at an earlier character, or give fewer sprites.")
        pages = [list(page) for _, page in groupby(range(first, first + len(entries)), lambda each: each // _PAGE)]
        for start in range(0, len(pages), _MAX_BLOCKS):
            blocks = tuple(GlyphBlock(font, len(page), page[0]) for page in pages[start : start + _MAX_BLOCKS])
            skipped = blocks[0].first - first
            context.out.add(Record(Glyphs(blocks), at))
            context.out.add(Payload(entries[skipped : skipped + sum(block.sprites for block in blocks)], at))

    return plan
