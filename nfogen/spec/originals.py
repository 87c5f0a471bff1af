"""What the game has before any GRF loads."""

from typing import NamedTuple

from nfogen.spec.constants import CONSTANTS
from nfogen.spec.dates import DAYS_TO_1920
from nfogen.spec.features import FeatureId
from nfogen.spec.versions import V1_11, V14, V15, Version

CLIMATES = ("temperate", "arctic", "tropic", "toyland")
SLOTS = 63  # One pool for road types and tram types, over all loaded GRFs.
BUILT_IN_LABELS: dict[int, tuple[bytes, ...]] = {FeatureId.ROADTYPES: (b"ROAD",), FeatureId.TRAMTYPES: (b"ELRL",)}
RAIL_LABELS = (b"RAIL", b"ELRL", b"MONO", b"MGLV")
NO_DATE = 0xFFFFFFFF

# A new type starts from its kind's values, whatever GRFs did to the built-in type.
NEW_TYPE = {"flags": 0, "speed_limit": 0, "map_colour": 1, "introduction_date": NO_DATE}
KIND_VALUES = {
    "road": {"construction_cost": 8, "maintenance_cost": 16},
    "tram": {"construction_cost": 16, "maintenance_cost": 24},
}
KIND_NAMES = {"road": "Road", "tram": "Tramway"}
BUILT_IN_TYPES = {
    b"ROAD": {"flags": 0x10, "introduction_date": 0, "sort_order": 0x07},
    b"ELRL": {"flags": 0x05, "sort_order": 0x17},
    b"ELRD": {"flags": 0x01},
}
NEW_VEHICLE = {0x04: 0xFF, 0x05: 0xFF, 0x18: 0x4C, 0x21: 0xFF, 0x22: 185, 0x26: 0xFFFF}  # The rest are 0.
# By GRF ID: add-ons that change another set's vehicles, and are older than the property that says so.
BUILT_IN_OVERRIDES = {b"DD\x22\x02": b"DD\x01\x11", b"mb\x04\x02": b"mb\x04\x01", b"Meo ": b"Meo\x17"}

# Each climate's cargoes, in the order of their slots. Old GRFs name a cargo by its slot.
CARGO_SLOTS = (
    b"PASS COAL MAIL OIL_ LVST GOOD GRAI WOOD IORE STEL VALU ----".split(),
    b"PASS COAL MAIL OIL_ LVST GOOD WHEA WOOD ---- PAPR GOLD FOOD".split(),
    b"PASS RUBR MAIL OIL_ FRUT GOOD MAIZ WOOD CORE WATR DIAM FOOD".split(),
    b"PASS SUGR MAIL TOYS BATT SWET TOFF COLA CTCD BUBL PLST FZDR".split(),
)


class Cargo(NamedTuple):
    label: bytes
    bit: int  # Its index for a GRF that has no `cargotable`.
    climates: int
    classes: int  # In the newest release.

    def classes_in(self, version: Version) -> int:
        return self.classes if version >= V15 else self.classes & ~_CLASSES_OF_15


def _climates(letters: str) -> int:
    return sum(1 << "TASY".index(letter) for letter in letters)


def _classes(*names: str) -> int:
    return sum(1 << CONSTANTS[f"CC_{name}"] for name in names)


def _cargo(label: str, bit: str, *classes: str) -> Cargo:
    climates = sum(1 << climate for climate, slots in enumerate(CARGO_SLOTS) if label.encode() in slots)
    return Cargo(label.encode(), int(bit), climates, _classes(*classes))


_CLASSES_OF_15 = _classes("POTABLE", "NON_POTABLE")
_CARGOES = """
    PASS 0 PASSENGERS, COAL 1 BULK NON_POTABLE, MAIL 2 MAIL, OIL_ 3 LIQUID NON_POTABLE, LVST 4 PIECE_GOODS NON_POTABLE,
    GOOD 5 EXPRESS, GRAI 6 BULK POTABLE, WHEA 6 BULK POTABLE, MAIZ 6 BULK POTABLE, WOOD 7 PIECE_GOODS,
    IORE 8 BULK NON_POTABLE, STEL 9 PIECE_GOODS, VALU 10 ARMOURED, GOLD 10 ARMOURED, DIAM 10 ARMOURED,
    PAPR 11 PIECE_GOODS, FOOD 12 EXPRESS REFRIGERATED POTABLE, FRUT 13 BULK REFRIGERATED POTABLE,
    CORE 14 BULK NON_POTABLE, WATR 15 LIQUID POTABLE, RUBR 16 LIQUID NON_POTABLE, SUGR 17 BULK POTABLE,
    TOYS 18 PIECE_GOODS, BATT 19 PIECE_GOODS, SWET 20 EXPRESS, TOFF 21 BULK, COLA 22 LIQUID, CTCD 23 BULK,
    BUBL 24 PIECE_GOODS, PLST 25 LIQUID, FZDR 26 PIECE_GOODS
"""
CARGOES = tuple(_cargo(*row.split()) for row in _CARGOES.split(","))
# A vehicle that no GRF gave a cargo counts as refittable if its own is one of these, though to no other original cargo.
REFITTABLE_BY_DEFAULT = frozenset(b"PASS MAIL VALU COAL CORE SUGR OIL_ COLA GOOD FOOD SWET".split())


def original_labels(feature: int, climate: int) -> tuple[bytes, ...]:
    """The labels of the game's own items of a feature."""
    if feature == FeatureId.CARGOS:
        return tuple(each.label for each in CARGOES if each.climates >> climate & 1)
    return RAIL_LABELS if feature == FeatureId.RAILTYPES else BUILT_IN_LABELS.get(feature, ())


class OriginalVehicle(NamedTuple):
    climates: int
    introduction_date: int
    cargoes: tuple[bytes, ...]  # It carries the one of these that the climate has.


# In order of ID: the cargo and climates of a family, then when each of its models arrives, in days since 1920.
_ROAD_VEHICLES = """
    PASS TAS 3378 16071 24107 32142, PASS Y 9132 18993 32873, COAL TA 5479 20089 33969, MAIL TAS 5479 21550 35795,
    MAIL Y 5479 21550 35795, OIL_ TAS 5479 19359 31047, LVST TA 5479 21915 37256, GOOD TAS 5479 19724 31047,
    GRAI/WHEA/MAIZ TAS 5479 21185 32873, WOOD TAS 5479 19724 35430, IORE T 5479 20820 33238, STEL T 5479 21185 31777,
    VALU/GOLD/DIAM TAS 5479 22281 33603, FOOD AS 5479 18628 30681, PAPR A 5479 21185 31777, CORE S 5479 20820 33238,
    WATR S 5479 20970 33388, FRUT S 5479 21335 33753, RUBR S 5479 20604 33023, SUGR Y 5479 19724 33238,
    COLA Y 5479 20089 33603, CTCD Y 5479 20454 33969, TOFF Y 5479 20820 34334, TOYS Y 5479 21185 34699,
    SWET Y 5479 21550 35064, BATT Y 5479 19874 35430, FZDR Y 5479 20239 35795, PLST Y 5479 20604 32873,
    BUBL Y 5479 20970 33023
"""
ORIGINAL_VEHICLES = tuple(
    OriginalVehicle(_climates(letters), DAYS_TO_1920 + int(day), tuple(cargoes.encode().split(b"/")))
    for cargoes, letters, *days in map(str.split, _ROAD_VEHICLES.split(","))
    for day in days
)

# Bits of `LoadVariable.FEATURE_BITS` that are always set, and the default of each that follows a game setting.
FIXED_FEATURE_BITS = frozenset(
    bytes.fromhex("0d0e12131b1d1e 282932333436373839 3a 41434a4e4f5253545657595a5b5c5e")
    + bytes.fromhex("61636566676b6c6d6e6f7071727476777e7f 8082")
)
LATER_FEATURE_BITS = {0x81: V1_11, 0x82: V14}  # Older releases leave these clear.
SETTING_FEATURE_BITS = dict.fromkeys(bytes.fromhex("0f2c3b3c4d555d6878"), 1) | dict.fromkeys(
    bytes.fromhex("0c1627586281"), 0
)
