"""The sprites that vehicles and layouts name by number: recolour tables, and the game's own pictures."""

from collections import defaultdict
from collections.abc import Iterable

from nfogen.grf.content import Content, Sprite
from nfogen.grf.places import Place
from nfogen.loader.game import Game
from nfogen.loader.scenarios.dependence import Dependence
from nfogen.loader.scenarios.environment import SPRITE_BASES
from nfogen.previewer.baseset.defaults import RECOLOUR_SPRITES, VEHICLE_SPRITES, replacements
from nfogen.previewer.baseset.read import BaseSet
from nfogen.previewer.dependencies import record_inputs
from nfogen.previewer.samples import Fact, Json, Samples
from nfogen.previewer.sprites.table import SpriteTable
from nfogen.spec import palettes
from nfogen.spec.constants import CONSTANTS, names_for
from nfogen.spec.sprites import REPLACEMENTS
from nfogen.spec.variables import GAME_SETTINGS

_FIRST_OF_2CC = SPRITE_BASES[GAME_SETTINGS["base_sprite_2cc"].number]
_FIRST_OF_KIND = {None: 0, REPLACEMENTS["COLOURMAP_2CC"].number: _FIRST_OF_2CC}
_TABLE_SIZE = 257

COLOUR_RULES = {
    "screen": palettes.SCREEN_COLOURS.hex(),
    "names": [
        name.partition("_")[2].replace("_", " ").capitalize() for _, name in sorted(names_for("COLOUR_").items())
    ],
    "shades": list(map(list, palettes.COMPANY_SHADES)),
    "replacedShades": [list(palettes.FIRST_COMPANY_SHADES), list(palettes.SECOND_COMPANY_SHADES)],
    "firstOf1CC": CONSTANTS["PALETTE_CC_FIRST"],
    "firstOf2CC": _FIRST_OF_2CC,
}


class NumberedCollector:
    """Gathers what GRFs put under those numbers, and joins it with what the base set has there."""

    def __init__(self, dependence: Dependence) -> None:
        self._dependence = dependence
        self._tables: dict[int, Fact] = defaultdict(lambda: Fact(always=True))
        self._pictures: dict[int, Fact] = defaultdict(lambda: Fact(always=True))
        self._palettes: list[str] = []  # Of each GRF, once some load has vehicles or stops.
        self._wanted: set[int] = set()  # The game's own vehicles, once some load has vehicles.

    def note(self, game: Game, load: int) -> None:
        has_layouts = any(grf.road_stops for grf in game.grfs)
        if not (game.vehicles or has_layouts):
            return
        self._wanted.update(VEHICLE_SPRITES if game.vehicles else ())
        self._palettes = [grf.header.palette for grf in game.grfs]
        latest: dict[Fact, tuple[Place, int]] = {}
        for block in (each for each in replacements(game) if each.kind in _FIRST_OF_KIND):
            inputs = record_inputs(self._dependence, [block.place])
            for index, content in enumerate(block.sprites):
                number = _FIRST_OF_KIND[block.kind] + block.offset + index
                if _is_table(content) or ((has_layouts or number in VEHICLE_SPRITES) and isinstance(content, Sprite)):
                    facts = self._tables if _is_table(content) else self._pictures
                    latest[facts[number]] = Place(block.place.grf, block.first_entry + index), inputs
        for fact, (place, inputs) in latest.items():
            fact.note(place, inputs, load)

    def facts(self) -> Iterable[Fact]:
        return (*self._tables.values(), *self._pictures.values())

    def json(self, samples: Samples, sprites: SpriteTable, base_set: BaseSet | None) -> Json:
        def table_at(place: Place) -> str:
            return table_changes(sprites.grfs[place.grf].contents[place.entry], self._palettes[place.grf])

        def picture_at(place: Place) -> int:
            return sprites.of_grf(place.grf, place.entry, self._palettes[place.grf], recolourable=True)

        wanted = sorted(self._wanted | sprites.base_numbers)
        climates = base_set.climates if base_set and self._palettes else []
        base_tables = {n: each[None, n] for each in climates[:1] for n in RECOLOUR_SPRITES if (None, n) in each}
        return {
            "colours": COLOUR_RULES,
            "recolours": {n: table_changes(each.content, each.palette) for n, each in base_tables.items()},
            "replacedRecolours": {n: samples.table(fact, table_at) for n, fact in self._tables.items()},
            "originalPictures": [
                {n: sprites.of_base_set(each[None, n], recolourable=True) for n in wanted if (None, n) in each}
                for each in climates
            ],
            "replacedPictures": {
                n: samples.table(self._pictures[n], picture_at) for n in wanted if n in self._pictures
            },
        }


def _is_table(content: Content) -> bool:
    return isinstance(content, bytes) and len(content) >= _TABLE_SIZE


def table_changes(content: Content, palette: str) -> str:
    """Each index that a table changes and then what it becomes, in the DOS palette and in hexadecimal."""
    table = content[1:_TABLE_SIZE] if isinstance(content, bytes) and _is_table(content) else bytes(range(256))
    if palette == palettes.WINDOWS:
        table = palettes.DOS_TO_WINDOWS.translate(table).translate(palettes.WINDOWS_TO_DOS)
    return "".join(f"{index:02x}{colour:02x}" for index, colour in enumerate(table) if index != colour)
