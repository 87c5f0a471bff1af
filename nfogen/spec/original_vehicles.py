"""The figures and pictures of the game's own road vehicles, and the prices behind a vehicle's costs."""

from typing import NamedTuple

from nfogen.spec.features import FeatureId

# In order of ID: picture, cost factor, running cost factor, speed, capacity, weight, power, vehicle life, model life.
_FIGURES = """
    0 120 91 112 31 42 9 12 40, 17 140 128 176 35 60 12 15 30, 17 150 178 224 37 70 15 15 40,
    34 160 240 255 40 100 25 15 80, 51 120 91 112 30 42 9 15 40, 51 140 171 192 35 60 15 15 40,
    51 160 240 240 38 90 25 15 80, 1 108 90 96 20 38 12 15 55, 18 128 168 176 25 48 22 15 55,
    35 138 240 224 28 69 45 15 85, 2 115 90 96 22 38 12 15 55, 19 135 168 176 28 48 22 15 55,
    36 145 240 224 30 69 45 15 85, 57 115 90 96 22 38 12 15 55, 57 135 168 176 28 48 22 15 55,
    57 145 240 224 30 69 45 15 85, 3 110 90 96 21 38 12 15 55, 20 140 168 176 25 48 22 15 55,
    37 150 240 224 27 69 45 15 85, 4 105 90 96 14 38 12 15 55, 21 130 168 176 16 48 22 15 55,
    38 140 240 224 18 69 45 15 85, 5 107 90 96 14 38 12 15 55, 22 130 168 176 16 48 22 15 55,
    39 140 240 224 18 69 45 15 85, 6 114 90 96 20 38 12 15 55, 23 133 168 176 25 48 22 15 55,
    40 143 240 224 30 69 45 15 85, 7 118 90 96 20 38 12 15 55, 24 137 168 176 22 48 22 15 55,
    41 147 240 224 24 69 45 15 85, 8 121 90 96 22 38 12 15 55, 25 140 168 176 25 48 22 15 55,
    42 150 240 224 27 69 45 15 85, 9 112 90 96 15 38 12 15 55, 26 135 168 176 18 48 22 15 55,
    43 145 240 224 20 69 45 15 85, 10 145 90 96 12 38 12 15 55, 27 170 168 176 15 48 22 15 55,
    44 180 240 224 16 69 45 15 85, 11 112 90 96 17 38 12 15 55, 28 134 168 176 20 48 22 15 55,
    45 144 240 224 22 69 45 15 85, 12 112 90 96 15 38 12 15 55, 29 135 168 176 18 48 22 15 55,
    46 145 240 224 20 69 45 15 85, 13 121 90 96 22 38 12 15 55, 30 140 168 176 25 48 22 15 55,
    47 150 240 224 27 69 45 15 85, 14 111 90 96 21 38 12 15 55, 31 141 168 176 25 48 22 15 55,
    48 151 240 224 27 69 45 15 85, 15 118 90 96 18 38 12 15 55, 32 148 168 176 20 48 22 15 55,
    49 158 240 224 23 69 45 15 85, 16 117 90 96 17 38 12 15 55, 33 147 168 176 19 48 22 15 55,
    50 157 240 224 22 69 45 15 85, 52 117 90 96 17 38 12 15 55, 52 147 168 176 19 48 22 15 55,
    52 157 240 224 22 69 45 15 85, 53 117 90 96 17 38 12 15 55, 53 147 168 176 19 48 22 15 55,
    53 157 240 224 22 69 45 15 85, 54 117 90 96 17 38 12 15 55, 54 147 168 176 19 48 22 15 55,
    54 157 240 224 22 69 45 15 85, 55 117 90 96 17 38 12 15 55, 55 147 168 176 19 48 22 15 55,
    55 157 240 224 22 69 45 15 85, 56 117 90 96 17 38 12 15 55, 56 147 168 176 19 48 22 15 55,
    56 157 240 224 22 69 45 15 85, 58 117 90 96 17 38 12 15 55, 58 147 168 176 19 48 22 15 55,
    58 157 240 224 22 69 45 15 85, 59 117 90 96 17 38 12 15 55, 59 147 168 176 19 48 22 15 55,
    59 157 240 224 22 69 45 15 85, 60 117 90 96 17 38 12 15 55, 60 147 168 176 19 48 22 15 55,
    60 157 240 224 22 69 45 15 85, 61 117 90 96 17 38 12 15 55, 61 147 168 176 19 48 22 15 55,
    61 157 240 224 22 69 45 15 85, 62 117 90 96 17 38 12 15 55, 62 147 168 176 19 48 22 15 55,
    62 157 240 224 22 69 45 15 85
"""
_NUMBERS = (0x11, 0x09, 0x08, 0x0F, 0x14, 0x13, 0x03, 0x04)  # The properties that hold all but the picture.
_SHARED = {0x02: 20, 0x07: 5, 0x0A: 0x4C48, 0x1A: 8}
_ROWS = [tuple(map(int, row.split())) for row in _FIGURES.split(",")]

ORIGINAL_PICTURES = tuple(picture for picture, *_ in _ROWS)
ORIGINAL_PROPERTIES = tuple(_SHARED | dict(zip(_NUMBERS, figures, strict=True)) for _, *figures in _ROWS)


class OriginalPicture(NamedTuple):
    """The first of eight base sprites, for a vehicle that is less than half full and for one that is fuller."""

    empty: int
    loaded: int


# A `sprite_id` is twice an index of this.
_PICTURES = """
    3284 3292/3380 3300 3308 3316 3324 3340/3388 3348/3396 3364/3412 3356/3404 3372 3332 3356/3420 3364/3428 3436
    3444/3460 3452/3468 3092 3100/3188 3108 3116 3124 3132 3148/3196 3156/3204 3172/3220 3164/3212 3180 3140 3164/3228
    3172/3236 3244 3252/3268 3260/3276 3476 3484/3572 3492 3500 3508 3516 3532/3580 3540/3588 3556/3604 3548/3596 3564
    3524 3548/3612 3556/3620 3628 3636/3652 3644/3660 3092 3100/3108 3116/3124 3132/3140 3148/3156 3164 3172 3180
    3188/3196 3204/3212 3220/3228 3236/3244
"""
PICTURES = tuple(
    OriginalPicture(int(empty), int(loaded or empty))
    for empty, _, loaded in (each.partition("/") for each in _PICTURES.split())
)


class BasePrice(NamedTuple):
    """A price in pounds at low costs, as in a new game. A GRF with items of `feature` changes it only for itself."""

    pounds: int
    feature: FeatureId | None = None


VEHICLE_PRICE = 18
UNSET_RUNNING_PRICE = 0  # What a new vehicle has until it gets a `running_cost_base`.
FIRST_PRICE_ADDRESS, PRICE_SIZE = 0x4B34, 6  # A `running_cost_base` is where the price stood in TTD's memory.
BASE_PRICES = {
    UNSET_RUNNING_PRICE: BasePrice(100),
    VEHICLE_PRICE: BasePrice(10500, FeatureId.ROADVEHS),
    42: BasePrice(4200, FeatureId.TRAINS),
    43: BasePrice(3900, FeatureId.TRAINS),
    44: BasePrice(3600, FeatureId.TRAINS),
    45: BasePrice(7200, FeatureId.AIRCRAFT),
    46: BasePrice(1200, FeatureId.ROADVEHS),
    47: BasePrice(4200, FeatureId.SHIPS),
}
