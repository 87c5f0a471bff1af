"""Puts the files of a new project together."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from string import Template

from nfogen.scaffold.art import layers, sheet
from nfogen.scaffold.art.surfaces import ASPHALT, BALLAST, SNOWY_ASPHALT
from nfogen.scaffold.art.vehicles import BUS, TRAM
from nfogen.scaffold.art.wires import TRAM_WIRES
from nfogen.scaffold.extras import EXTRAS
from nfogen.scaffold.origin import install_url

WORKFLOW = ".github/workflows/build.yml"
_UNKNOWN_URL = "git+${NFOGEN_GIT_URL:?write the URL of nfogen into the workflow}"  # The shell stops with this message.
_TEXTS = {
    "main.nml": "main.nml",
    "lang/english.lng": "english.lng",
    "nfogen.toml": "nfogen.toml",
    "readme.txt": "readme.txt",
    "changelog.txt": "changelog.txt",
    ".gitignore": "gitignore",
    WORKFLOW: "build.yml",
}


def project_files(name: str, grfid: bytes, extras: Sequence[str] = ()) -> dict[str, bytes]:
    """The files by their paths. `extras` are keys of `EXTRAS`."""
    # Braces, backslashes and line ends have meanings in a language file.
    title = " ".join(re.findall(r"[\w.,'&+()-]+", name)) or "My roads"
    blanks = {"title": title, "grfid": "".join(f"\\{byte:02X}" for byte in grfid)}
    blanks["install_url"] = install_url() or _UNKNOWN_URL
    folder = files(__package__) / "templates"
    texts = {path: (folder / template).read_text("utf-8") for path, template in _TEXTS.items()}
    for path, template in (each for extra in extras for each in EXTRAS[extra].items()):
        texts[path] += (folder / template).read_text("utf-8")
    return {path: Template(text).safe_substitute(blanks).encode() for path, text in texts.items()} | dict(_sheets())


@cache
def _sheets() -> Mapping[str, bytes]:
    """The snow, the stop and the bus are spare art, which the tutorial uses."""
    road_only = [layers.roadstops(ASPHALT), layers.direction_markings()]
    tiles = {
        "road.png": [*layers.essentials(ASPHALT), layers.tunnels(ASPHALT), *road_only],
        "tramway.png": [*layers.essentials(BALLAST), layers.tunnels(BALLAST)],
        "wires.png": layers.catenary(TRAM_WIRES),
        "snow.png": [layers.underlay(SNOWY_ASPHALT)._replace(title="underlay in snow")],
        "stop.png": layers.bus_stop(ASPHALT),
    }
    vehicles = {
        "tram.png": [layers.views("the tram, by its heading", TRAM)],
        "bus.png": [layers.views("a bus, by its heading", BUS)],
    }
    sheets = {f"gfx/{name}": sheet.png(rows) for name, rows in (tiles | vehicles).items()}
    return sheets | {f"gfx/guides/{name}": sheet.png(rows, guides=True) for name, rows in tiles.items()}
