"""Units of measure, and the stored number that a written value becomes."""

from math import gcd
from typing import NamedTuple


class Unit(NamedTuple):
    quantity: str
    per_base: tuple[int, int] = (1, 1)  # How many make one m/s, hp or ton.
    display: tuple[int, int] = (1, 0)  # The game shows a speed in mph times the first, shifted by the second.


RAW_UNIT = "nfo"
AIRCRAFT_STEPS_PER_KMH = 10 / 128  # Exact as a float.
UNITS = {
    RAW_UNIT: Unit("raw"),
    "mph": Unit("speed", (3125, 1397)),
    "km/h": Unit("speed", (18, 5), (103, 6)),
    "m/s": Unit("speed", (1, 1), (1831, 12)),
    "hp": Unit("power"),
    "hpI": Unit("power"),
    "hpM": Unit("power", (731, 721)),
    "kW": Unit("power", (2211, 2965)),
    "ton": Unit("weight"),
    "tons": Unit("weight"),
    "kg": Unit("weight", (1000, 1)),
    "snow%": Unit("snow line", (100, 255)),
}


def scale(steps_per_base: tuple[int, int], unit: Unit | None) -> tuple[int, int]:
    """The fraction, in lowest terms, that takes a written value to stored steps."""
    per_base = unit.per_base if unit else (1, 1)
    times, divisor = steps_per_base[0] * per_base[1], steps_per_base[1] * per_base[0]
    common = gcd(times, divisor)
    return times // common, divisor // common


def to_steps(value: float, steps_per_base: tuple[int, int], unit: Unit | None) -> int:
    """The stored number for a written value. Add a half and cut towards zero, as nmlc does: -5 is stored as -4."""
    times, divisor = scale(steps_per_base, unit)
    return int(value * times / divisor + 0.5)


def speed_steps_per_base(steps_per_kmh: float) -> tuple[int, int]:
    if steps_per_kmh == AIRCRAFT_STEPS_PER_KMH:
        return 701, 2507  # Rounded as nmlc does, so that a computed speed comes out the same.
    return 5000 * int(steps_per_kmh), 1397


def display_scale(unit: Unit) -> tuple[int, int]:
    """The fraction that takes the game's own "km/h" (1/1.6 mph) to the figure that it displays in this unit."""
    times, shift = unit.display
    return 10 * times, 16 << shift


def displayed_speed(steps: int, steps_per_kmh: float, unit: Unit) -> int:
    times, divisor = display_scale(unit)
    return int(steps // steps_per_kmh) * times // divisor


def speed_text(steps: int, steps_per_kmh: float = 2) -> str:
    """A stored speed as the game displays it, such as "80 km/h (50 mph)"."""
    kmh, mph = (displayed_speed(steps, steps_per_kmh, UNITS[name]) for name in ("km/h", "mph"))
    return f"{kmh} km/h ({mph} mph)"


def speed_steps(value: float, steps_per_kmh: float, unit: Unit | None) -> int:
    """The stored number for a written speed.

    With a unit, the stored number is nudged until the game shows the written figure.
    """
    steps = to_steps(value, speed_steps_per_base(steps_per_kmh), unit)
    if unit is None:
        return steps
    while displayed_speed(steps, steps_per_kmh, unit) > value:
        steps -= 1
    below = steps
    while displayed_speed(steps, steps_per_kmh, unit) < value:
        steps += 1
    miss_below, miss_above = (abs(displayed_speed(each, steps_per_kmh, unit) - value) for each in (below, steps))
    return below if miss_below < miss_above else steps
