"""Sources and hand-written records, ready for the loader and for comparison."""

from nfogen.api.inputs import grf_input
from nfogen.compare.sets import compare
from nfogen.grf.content import count_record
from nfogen.loader.stages import Loader

IDENTITY = "08 08 54530101 00 00"


def compiled(project, text, settings="", **options):
    return grf_input("main.grf", project.compile(text, settings, **options).grf).contents


def records(*entries):
    """A GRF's entries from hexadecimal text; anything else is taken as it is."""
    return [count_record(len(entries)), *(bytes.fromhex(each) if isinstance(each, str) else each for each in entries)]


def loaded(project, text, settings=""):
    return Loader([compiled(project, text, settings)])


def setting(name, top, default=0):
    return f"param {{ {name} {{ type: int; min_value: 0; max_value: {top}; def_value: {default}; }} }}"


def sprite_set(name, count=1, x=0):
    """Of the project's sheet. Sets with another `x` have other pixels."""
    return f'spriteset({name}, "gfx/sheet.png") {{ {f"[{x}, 0, 8, 8, 0, 0] " * count} }}\n'


def changes(project, old, new, settings=""):
    """How one source differs from another, as (aspect, change, *conditions)."""
    found = compare(compiled(project, old, settings), compiled(project, new, settings))
    return [(each.aspect, each.change, *each.when) for each in found.differences]
