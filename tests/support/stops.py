"""Sources with road stops, and what the project's own model says that they draw."""

import zlib

from nfogen.chains.evaluate import Walk
from nfogen.chains.layouts import resolve_layout
from nfogen.chains.nodes import Layout

PLAIN = "spritelayout plain { ground { sprite: GROUNDSPRITE_CONCRETE; } }\n"


def stop(properties="", graphics="plain;", label="TEST", number=0):
    layers = f"graphics {{ {graphics} }}" if graphics else ""
    return (
        f'item(FEAT_ROADSTOPS, stop{number}, {number}) {{ property {{ class: "{label}"; {properties} }} {layers} }}\n'
    )


def numbered_set(name, count, first=0):
    """A set whose sprites have their number, counted from `first`, as their x offset."""
    sprites = " ".join(f"[0, 0, 4, 4, {first + n}, 0]" for n in range(count))
    return f'spriteset({name}, "gfx/sheet.png") {{ {sprites} }}\n'


def noise(seed, **fixed):
    """A state in which each variable of each scope has its own value for each argument. Half of them are small."""

    def read(scope, variable, argument):
        bits = zlib.crc32(repr((seed, scope, variable, argument)).encode()) * 2654435761 >> 16 & 0xFFFFFFFF
        return fixed.get(f"x{variable:02X}", (bits, bits & 0x03030303, 0xFFFFFFFF, bits)[bits >> 4 & 3])

    return read


def walked(chain, variables=None):
    """The end of a chain and its walk. `variables` is a function, or has values by number; None is a missing one."""
    walk = Walk(variables if callable(variables) else lambda _, number, __: (variables or {}).get(number, 0))
    return walk.follow(chain.root), walk


def drawing(chain, variables=None):
    leaf, walk = walked(chain, variables)
    assert isinstance(leaf, Layout), leaf
    return resolve_layout(leaf, walk.registers)


def shown(chain, variables=None):
    """The ground and the other sprites, in a form that is equal in two builds that draw the same."""

    def source(choice):
        if choice.sprites is None:
            return choice.number
        content = choice.sprites.sprites[choice.number]
        return content if isinstance(content, bytes) else f"own {content.images[0].x}"

    ground, sprites = drawing(chain, variables)
    return [
        each and each._replace(part=0, sprite=source(each.sprite), palette=source(each.palette), fault=None)
        for each in (ground, *sprites)
    ]
