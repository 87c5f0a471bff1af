"""Comments for a sprite layout."""

from nfogen.grf.actions.layouts import ONE_BUILDING, LayoutSprite, SpriteLayout
from nfogen.nfo.comments.lines import RecordLines, feature_name
from nfogen.spec.layouts import HAS_FLAGS, Recolouring

_HEAD_SIZE, _IMAGE_SIZE, _FLAGS_SIZE = 4, 4, 2
_BYTE = 0xFF


def sprite_layout(action: SpriteLayout, lines: RecordLines) -> str:
    lines.take(_HEAD_SIZE)
    image_size = _IMAGE_SIZE + (_FLAGS_SIZE if action.kind & HAS_FLAGS else 0)
    for index, part in enumerate(action.parts):
        keyword = "building" if part.extent else "childsprite" if index else "ground"
        lines.take(image_size, f"{keyword}: {_image(part)}")
        if part.extent:
            size = len(part.extent) + (2 if action.kind == ONE_BUILDING else 3)
            lines.take(size, f"at {part.x}, {part.y}, {part.z}; extents {', '.join(map(str, part.extent))}")
        elif index:
            lines.take(3, f"at {part.x & _BYTE}, {part.y & _BYTE}")
        for name, register in part.registers.items():
            what = f"{name}offset" if name in ("x", "y", "z") else name
            value = f"LOAD_TEMP({register})"
            lines.take(1, f"drawn unless {value} is 0" if name == "draw" else f"{value} is added to the {what}")
        for name, variable in (("sprite", part.sprite_var10), ("palette", part.palette_var10)):
            if variable is not None:
                lines.take(1, f"variable 10 is {variable} for the {name}, which only a station may say")
    return f"spritelayout 0x{action.id:02X}, {feature_name(action.feature)}"


def _image(part: LayoutSprite) -> str:
    words = [_source(part.number, part.is_from_set) if part.image or part.sprite_register is not None else "no sprite"]
    if part.recolouring is not Recolouring.NONE:
        has_palette = part.palette or part.is_palette_from_set or part.palette_register is not None
        palette = _source(part.palette, part.is_palette_from_set) if has_palette else "the owner's colour"
        words.append(f"{'recoloured' if part.recolouring is Recolouring.REMAP else 'transparent'} with {palette}")
    if part.always_draw:
        words.append("always drawn")
    return ", ".join(words)


def _source(number: int, is_from_set: bool) -> str:
    return f"spriteset {number}" if is_from_set else f"base sprite {number}"
