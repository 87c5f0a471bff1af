"""What the game has before any GRF loads."""

from typing import NamedTuple

from nfogen.spec.constants import CONSTANTS
from nfogen.spec.dates import DAYS_TO_1920
from nfogen.spec.features import FeatureId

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


class Cargo(NamedTuple):
    label: bytes
    bit: int  # Its index for a GRF that has no `cargotable`.
    climates: int
    classes: int


def _climates(letters: str) -> int:
    return sum(1 << "TASY".index(letter) for letter in letters)


def _cargo(label: str, bit: str, climates: str, *classes: str) -> Cargo:
    return Cargo(label.encode(), int(bit), _climates(climates), sum(1 << CONSTANTS[f"CC_{name}"] for name in classes))


_CARGOES = """
    PASS 0 TASY PASSENGERS, COAL 1 TA BULK, MAIL 2 TASY MAIL, OIL_ 3 TAS LIQUID, LVST 4 TA PIECE_GOODS,
    GOOD 5 TAS EXPRESS, GRAI 6 T BULK, WHEA 6 A BULK, MAIZ 6 S BULK, WOOD 7 TAS PIECE_GOODS, IORE 8 T BULK,
    STEL 9 T PIECE_GOODS, VALU 10 T ARMOURED, GOLD 10 A ARMOURED, DIAM 10 S ARMOURED, PAPR 11 A PIECE_GOODS,
    FOOD 12 AS EXPRESS REFRIGERATED, FRUT 13 S BULK REFRIGERATED, CORE 14 S BULK, WATR 15 S LIQUID, RUBR 16 S LIQUID,
    SUGR 17 Y BULK, TOYS 18 Y PIECE_GOODS, BATT 19 Y PIECE_GOODS, SWET 20 Y EXPRESS, TOFF 21 Y BULK, COLA 22 Y LIQUID,
    CTCD 23 Y BULK, BUBL 24 Y PIECE_GOODS, PLST 25 Y LIQUID, FZDR 26 Y PIECE_GOODS
"""
CARGOES = tuple(_cargo(*row.split()) for row in _CARGOES.split(","))


def original_labels(feature: int, climate: int) -> tuple[bytes, ...]:
    """The labels of the game's own items of a feature."""
    if feature == FeatureId.CARGOS:
        return tuple(each.label for each in CARGOES if each.climates >> climate & 1)
    return RAIL_LABELS if feature == FeatureId.RAILTYPES else BUILT_IN_LABELS.get(feature, ())


class OriginalVehicle(NamedTuple):
    climates: int
    introduction_date: int


# In order of ID: the climates of a family, then when each of its models arrives, in days since 1920.
_ROAD_VEHICLES = """
    TAS 3378 16071 24107 32142, Y 9132 18993 32873, TA 5479 20089 33969, TAS 5479 21550 35795, Y 5479 21550 35795,
    TAS 5479 19359 31047, TA 5479 21915 37256, TAS 5479 19724 31047, TAS 5479 21185 32873, TAS 5479 19724 35430,
    T 5479 20820 33238, T 5479 21185 31777, TAS 5479 22281 33603, AS 5479 18628 30681, A 5479 21185 31777,
    S 5479 20820 33238, S 5479 20970 33388, S 5479 21335 33753, S 5479 20604 33023, Y 5479 19724 33238,
    Y 5479 20089 33603, Y 5479 20454 33969, Y 5479 20820 34334, Y 5479 21185 34699, Y 5479 21550 35064,
    Y 5479 19874 35430, Y 5479 20239 35795, Y 5479 20604 32873, Y 5479 20970 33023
"""
ORIGINAL_VEHICLES = tuple(
    OriginalVehicle(_climates(letters), DAYS_TO_1920 + int(day))
    for letters, *days in map(str.split, _ROAD_VEHICLES.split(","))
    for day in days
)

# Bits of `LoadVariable.FEATURE_BITS` that are always set, and the default of each that follows a game setting.
FIXED_FEATURE_BITS = frozenset(
    bytes.fromhex("0d0e12131b1d1e 282932333436373839 3a 41434a4e4f5253545657595a5b5c5e")
    + bytes.fromhex("61636566676b6c6d6e6f7071727476777e7f 8082")
)
SETTING_FEATURE_BITS = dict.fromkeys(bytes.fromhex("0f2c3b3c4d555d6878"), 1) | dict.fromkeys(
    bytes.fromhex("0c1627586281"), 0
)
