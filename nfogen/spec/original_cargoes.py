"""How the game names and measures its own cargoes."""

from typing import NamedTuple

PLAIN_MULTIPLIER = 0x100


class CargoMeasure(NamedTuple):
    name: str
    unit: str  # Empty for what is counted. One unit of "litres" is a thousand.
    weight: int  # Of one unit, in sixteenths of a ton.
    multiplier: int = PLAIN_MULTIPLIER  # How much of it fits, when a vehicle is refitted.


CARGO_MEASURES = {
    b"PASS": CargoMeasure("passengers", "", 1, 0x400),
    b"COAL": CargoMeasure("coal", "tonnes", 16),
    b"MAIL": CargoMeasure("mail", "bags", 4, 0x200),
    b"OIL_": CargoMeasure("oil", "litres", 16),
    b"LVST": CargoMeasure("livestock", "items", 3),
    b"GOOD": CargoMeasure("goods", "crates", 8, 0x200),
    b"GRAI": CargoMeasure("grain", "tonnes", 16),
    b"WHEA": CargoMeasure("wheat", "tonnes", 16),
    b"MAIZ": CargoMeasure("maize", "tonnes", 16),
    b"WOOD": CargoMeasure("wood", "tonnes", 16),
    b"IORE": CargoMeasure("iron ore", "tonnes", 16),
    b"STEL": CargoMeasure("steel", "tonnes", 16),
    b"VALU": CargoMeasure("valuables", "bags", 2),
    b"GOLD": CargoMeasure("gold", "bags", 8),
    b"DIAM": CargoMeasure("diamonds", "bags", 2),
    b"PAPR": CargoMeasure("paper", "tonnes", 16),
    b"FOOD": CargoMeasure("food", "tonnes", 16),
    b"FRUT": CargoMeasure("fruit", "tonnes", 16),
    b"CORE": CargoMeasure("copper ore", "tonnes", 16),
    b"WATR": CargoMeasure("water", "litres", 16),
    b"RUBR": CargoMeasure("rubber", "litres", 16),
    b"SUGR": CargoMeasure("sugar", "tonnes", 16),
    b"TOYS": CargoMeasure("toys", "", 2),
    b"BATT": CargoMeasure("batteries", "", 4),
    b"SWET": CargoMeasure("sweets", "bags", 5, 0x200),
    b"TOFF": CargoMeasure("toffee", "tonnes", 16),
    b"COLA": CargoMeasure("cola", "litres", 16),
    b"CTCD": CargoMeasure("candyfloss", "tonnes", 16),
    b"BUBL": CargoMeasure("bubbles", "", 1),
    b"PLST": CargoMeasure("plastic", "litres", 16),
    b"FZDR": CargoMeasure("fizzy drinks", "", 2),
}
