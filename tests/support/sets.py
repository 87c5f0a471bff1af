"""Small sets written into a folder, and what compiling them gives."""

import random

import pytest
from click.testing import CliRunner
from PIL import Image

import nfogen
from nfogen.cli import cli
from nfogen.grf.actions import announced, parse_action
from nfogen.grf.container import read_container
from nfogen.grf.content import Sprite, read_contents
from nfogen.spec.palettes import COLOURS, DOS

ENGLISH = "##grflangid 0x01\nSTR_NAME :Test set\nSTR_DESC :For tests\nSTR_A :Avenue\nSTR_B :Byway\n"


def header(settings=""):
    """A `grf` block on one line, so that the text after it starts at line 2."""
    fields = r'grfid: "TS\01\01"; name: string(STR_NAME); desc: string(STR_DESC); version: 1;'
    return f"grf {{ {fields} min_compatible_version: 1; {' '.join(settings.split())} }}\n"


def road(properties="", graphics="", label="AVNU"):
    layers = f"graphics {{ {graphics} }}" if graphics else ""
    return f'item(FEAT_ROADTYPES, type_{label}) {{ property {{ label: "{label}"; {properties} }} {layers} }}\n'


def sheet(size=(64, 32), palette=DOS, seed=0):
    """Noise in colours that both palettes have at the same index, a quarter of it transparent."""
    rng = random.Random(seed)
    image = Image.new("P", size)
    image.putpalette(COLOURS[palette])
    image.putdata([rng.choice((0, 20, 60, 150)) for _ in range(size[0] * size[1])])
    return image


def actions(grf, kind=object):
    found, sprites = [], 1
    for content in read_contents(read_container(grf)):
        if sprites:
            sprites -= 1
        else:
            found.append(parse_action(content))
            sprites = announced(found[-1])
    return [action for action in found if isinstance(action, kind)]


def sprites(grf):
    """For each sprite, its images."""
    return [content.images for content in read_contents(read_container(grf)) if isinstance(content, Sprite)]


def run(*arguments, **options):
    """Runs a command in this process, and returns click's result."""
    return CliRunner().invoke(cli, [str(each) for each in arguments], catch_exceptions=False, **options)


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.source = folder / "main.nml"
        self.write("lang/english.lng", ENGLISH)
        self.write("gfx/sheet.png", sheet())

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Image.Image):
            content.save(path)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def compile(self, text, settings="", **options):
        self.write("main.nml", header(settings) + text)
        return nfogen.compile("main.nml", **options)

    def errors(self, text, **options):
        with pytest.raises(nfogen.InputError) as caught:
            self.compile(text, **options)
        return [each for each in caught.value.diagnostics if each.severity is nfogen.Severity.ERROR]

    def warnings(self, text, **options):
        return [each for each in self.compile(text, **options).diagnostics if each.severity is nfogen.Severity.WARNING]

    def run(self, *arguments, **options):
        return run(*arguments, **options)
