"""What `nfogen new --with` can add to a new set."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from nfogen.scaffold.art import layers
from nfogen.scaffold.art.sheet import Row
from nfogen.scaffold.art.surfaces import ASPHALT


class Extra(NamedTuple):
    """`texts` has the template to append to each file, and `sheets` what draws each file of `gfx`."""

    texts: Mapping[str, str]
    sheets: Mapping[str, Callable[[], list[Row]]]


EXTRAS = {
    "stop": Extra(
        {"main.nml": "stop.nml", "lang/english.lng": "stop.lng"}, {"stop.png": partial(layers.bus_stop, ASPHALT)}
    ),
}
