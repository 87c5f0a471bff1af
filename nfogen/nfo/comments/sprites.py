"""Comments for the actions that announce sprites or sounds, and for what they announce."""

from collections.abc import Sequence

from construct import ConstructError

from nfogen.diagnostics.words import counted
from nfogen.grf.actions.graphics import GlyphBlock, Glyphs, Replace, ReplaceBlock, ReplaceNew, Sounds, SpriteSets
from nfogen.grf.content import EMPTY_SPRITE, IMPORTED_SOUND, recolour_table
from nfogen.nfo.comments.lines import RecordLines, feature_name
from nfogen.nfo.index import GrfIndex, has_count
from nfogen.spec.describe import quoted
from nfogen.spec.features.soundeffects import FIRST_CUSTOM_SOUND
from nfogen.spec.sprites import FONT_NAMES, REPLACEMENTS

_REPLACEMENT_NAMES = {row.number: name for name, row in reversed(REPLACEMENTS.items())}
_RECOLOUR_SIZE = len(recolour_table(bytes(256)))


def sprite_sets(action: SpriteSets, lines: RecordLines) -> str:
    lines.take_rest()
    sets = f"{counted(action.sets, 'spriteset')} of {counted(action.size, 'sprite')}"
    return f"{sets}, from spriteset {action.first}, {feature_name(action.feature)}"


def replace_new(action: ReplaceNew, lines: RecordLines) -> str:
    lines.take_rest()
    return f"replacenew {_replacement(action)}, {counted(action.sprites, 'sprite')} from offset {action.offset or 0}"


def replace(action: Replace, lines: RecordLines) -> str:
    lines.take(2)
    for block in action.blocks:
        lines.take(3, f"{counted(block.sprites, 'sprite')} from {block.first}")
    return "replace sprites of the game"


def glyphs(action: Glyphs, lines: RecordLines) -> str:
    lines.take(2)
    for block in action.blocks:
        font = FONT_NAMES.get(block.font, block.font)
        lines.take(4, f"{counted(block.sprites, 'character')} from U+{block.first:04X}, in font {font}")
    return "font_glyph"


def sounds(action: Sounds, lines: RecordLines) -> str:
    lines.take_rest()
    return counted(action.sounds, "sound")


def explain_sprite(index: int, grf: GrfIndex) -> str:
    """What an image or a sound is for."""
    position = index - grf.announced_by.get(index, index) - 1
    match action := grf.announcer(index):
        case SpriteSets():
            return f"spriteset {action.first + position // action.size}, sprite {position % action.size}"
        case ReplaceNew():
            return f"{_replacement(action)} {(action.offset or 0) + position}"
        case Replace():
            return f"replaces sprite {_target(action.blocks, position)}"
        case Glyphs():
            return f"U+{_target(action.blocks, position):04X}"
        case Sounds():
            return f"sound {FIRST_CUSTOM_SOUND + position}"
    return "no action announces it" if has_count(grf.records) else ""


def stands_for_sprite(data: bytes) -> str:
    """What a pseudo-sprite is that stands in the place of an image or a sound."""
    if len(data) == len(EMPTY_SPRITE):
        return "empty"
    if len(data) == _RECOLOUR_SIZE and not data[0]:
        return "recolour_sprite"
    try:
        sound = IMPORTED_SOUND.parse(data)
    except ConstructError:
        return ""
    return f"import_sound({quoted(sound.grf_id)}, {sound.number})"


def _replacement(action: ReplaceNew) -> str:
    return _REPLACEMENT_NAMES.get(action.kind, f"type 0x{action.kind:02X}")


def _target(blocks: Sequence[ReplaceBlock | GlyphBlock], position: int) -> int:
    for block in blocks:
        if position < block.sprites:
            break
        position -= block.sprites
    return block.first + position
