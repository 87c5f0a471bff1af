"""What a GRF does once it is loaded, by the project's own model of the game."""

from nfogen.chains.evaluate import Walk
from nfogen.grf.container import read_container
from nfogen.grf.content import read_contents
from nfogen.loader.scenarios.inputs import Factor, Input, Scenario
from nfogen.loader.stages import Loader


def load(*grfs, parameters=()):
    choices = {Input(Factor.PARAMETER, number): value for number, value in enumerate(parameters)}
    return Loader([read_contents(read_container(grf)) for grf in grfs]).load(Scenario(choices))


def follow(chain, variables=None):
    """Where a chain ends when its variables have these values; all others are 0."""
    return Walk(lambda _, variable, __: (variables or {}).get(variable, 0)).follow(chain.root)


def marker(chain, variables=None):
    """The x offset of the first sprite that a chain selects: tests use it to tell sets apart."""
    return follow(chain, variables).sprites[0].images[0].x


def marked_sets(count):
    """Sets `s0`, `s1` and so on, whose marker is their number."""
    return "".join(f'spriteset(s{n}, "gfx/sheet.png") {{ [0, 0, 4, 4, {n}, 0] }}\n' for n in range(count))
