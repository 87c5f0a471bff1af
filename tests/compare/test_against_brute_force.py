"""On sets small enough to try every setting and tile, diff must give the same verdict as trying them all."""

import random
import re
from itertools import product

import pytest

from nfogen.compare.sets import compare
from nfogen.loader.features.tracktypes.tiles import Tile, select
from nfogen.loader.scenarios.inputs import CLIMATE, Factor, Input, Scenario
from nfogen.loader.stages import Loader

from support.loading import compiled, setting, sprite_set
from support.sets import road

SETTINGS = setting("p", 2) + setting("q", 2) + setting("r", 1)
SETS = "".join(sprite_set(f"set_{name}", count) for count, name in enumerate("abc", 1))
AT_LOAD = ("p", "q", "r", "climate", "derived")
ON_TILE = ("p", "q", "derived", "town_zone", "town_zone", "random_bits")
INPUTS = (*(Input(Factor.SETTING, number) for number in range(3)), CLIMATE)
TILES = [Tile(town_zone=zone, random_bits=bits) for zone in range(5) for bits in range(4)]


def expression(rng, names, depth=2):
    if not depth or rng.random() < 0.2:
        return rng.choice((*names, f"#{rng.randrange(4)}"))
    operator = rng.choice(("+", "*", "&", "==", "<", ">", "&&", "||", "!="))
    return f"({expression(rng, names, depth - 1)} {operator} {expression(rng, names, depth - 1)})"


def generated(rng):
    """The numbers that may be changed have a # before them."""
    text = f"derived = 0; if ({expression(rng, AT_LOAD[:-1])}) {{ derived = {expression(rng, AT_LOAD[:-1], 1)}; }}\n"
    targets = ["set_a", "set_b", "set_c"]
    for name in "uvwx":
        on = f"[STORE_TEMP({expression(rng, ON_TILE, 1)}, 0), {expression(rng, (*ON_TILE, 'LOAD_TEMP(1)'))}]"
        on = rng.choice((on, on.replace(", 0)", ", 1)"), expression(rng, ON_TILE)))
        cases = "#{}: {}; {};".format(rng.randrange(3), *rng.sample(targets[-3:], 2))
        text += f"switch(FEAT_ROADTYPES, SELF, {name}, {on}) {{ {cases} }}\n"
        targets.append(name)
    text += road(graphics="underlay: w;")
    for graphics in ("underlay: x;", ""):
        body = road(f"map_colour: {expression(rng, AT_LOAD, 1)};", graphics)
        text += f"if ({expression(rng, AT_LOAD)}) {{ {body} }}\n"
    return text


def everything(contents):
    loader, seen = Loader([contents]), []
    for values in product(range(3), range(3), range(2), range(4)):
        game = loader.load(Scenario(dict(zip(INPUTS, values, strict=True))))
        avenue = game.types[b"AVNU"]
        seen += [avenue.numbers["map_colour"], *(len(select(game, avenue.layers[2], tile).sprites) for tile in TILES)]
    return seen


def verdicts(project, seed):
    rng = random.Random(seed)
    old = generated(rng)
    number = rng.choice(list(re.finditer(r"#\d", old)))
    new = old[: number.start()] + str(int(number[0][1]) + 1) + old[number.end() :]
    grfs = [compiled(project, SETS + text.replace("#", ""), SETTINGS) for text in (old, new)]
    return compare(*grfs).same, everything(grfs[0]) == everything(grfs[1])


@pytest.mark.parametrize("seed", range(6))
def test_the_verdict_is_that_of_trying_everything(project, seed):
    ours, exhaustive = verdicts(project, seed)
    assert ours == exhaustive
