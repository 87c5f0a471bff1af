"""Finds a GRF's road stops. The game logs which of the GRF's sprites it applied; their contents are read here."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from support.ingame import container
from support.ingame.openttd import GameError

APPLIED = re.compile(r"\[0\.grf:(\d+)\] FeatureChangeInfo: Feature 0x14, \d+ properties, to apply to (\d+)\+")
LOG_LEVEL = 6
CLASS, AVAILABILITY, FLAGS, BRIDGE_HEIGHTS, BRIDGE_PILLARS, BADGES = 0x08, 0x09, 0x12, 0x13, 0x14, 0x16
SIZES = {0x08: 4, 0x09: 1, 0x0A: 2, 0x0B: 2, 0x0C: 1, 0x0D: 4, 0x0E: 2, 0x0F: 1, 0x10: 2, 0x11: 1, 0x12: 4, 0x15: 2}
DRIVE_THROUGH_ONLY, ROAD_ONLY, TRAM_ONLY = 1 << 3, 1 << 5, 1 << 6
BUSES, TRUCKS, BOTH = 0, 1, 2


@dataclass
class StopSpec:
    label: bytes = b""  # Of its class.
    availability: int = BOTH
    flags: int = 0

    @property
    def kinds(self) -> list[str]:
        if self.label == b"WAYP" or self.label.startswith(b"\xff"):
            return ["waypoint"]
        return [kind for kind, only in (("bus", BUSES), ("truck", TRUCKS)) if self.availability in (only, BOTH)]

    @property
    def surfaces(self) -> list[str]:
        """Whichever menu offers a stop, it can be built on a street that has both road and tram."""
        alone = [name for name, other_only in (("road", TRAM_ONLY), ("tram", ROAD_ONLY)) if not self.flags & other_only]
        return [*alone, "road and tram"] if alone else []

    @property
    def has_bays(self) -> bool:
        return self.kinds != ["waypoint"] and not self.flags & (DRIVE_THROUGH_ONLY | TRAM_ONLY)


def _number(stream: io.BytesIO, size: int) -> int:
    return int.from_bytes(stream.read(size), "little")


def _extended(stream: io.BytesIO) -> int:
    first = _number(stream, 1)
    return _number(stream, 2) if first == 0xFF else first


def _computed(sprite: bytes) -> set[int]:
    """Return the offsets in the next sprite that this one overwrites, if it is an action 6."""
    stream = io.BytesIO(sprite)
    offsets: set[int] = set()
    if stream.read(1) == b"\x06":
        while stream.read(1) not in (b"\xff", b""):
            size, offset = _number(stream, 1) & 0x7F, _extended(stream)
            offsets.update(range(offset, offset + size))
    return offsets


def _properties(sprite: bytes, computed: set[int]) -> Iterator[tuple[int, int, bytes | None]]:
    """Yield the property, the stop counted from the sprite's first, and the value unless it is computed."""
    stream = io.BytesIO(sprite)
    _, _, properties, stops = stream.read(4)
    _extended(stream)
    for _ in range(properties):
        number = _number(stream, 1)
        for stop in range(stops):
            if number in (BRIDGE_HEIGHTS, BRIDGE_PILLARS):
                size = _extended(stream)
            elif number == BADGES:
                size = 2 * _number(stream, 2)
            elif number in SIZES:
                size = SIZES[number]
            else:
                raise GameError(f"road stop property 0x{number:02X} is not known to the harness")
            start, value = stream.tell(), stream.read(size)
            yield number, stop, value if computed.isdisjoint(range(start, start + size)) else None


def read(data: bytes, log: Sequence[str]) -> dict[int, StopSpec]:
    """Return the stops of the first GRF by ID. A property that depends on a parameter restricts nothing."""
    sprites = list(container.sprites(data))
    specs: dict[int, StopSpec] = {}
    for match in filter(None, map(APPLIED.search, log)):
        position, first = int(match[1]), int(match[2])
        for number, stop, value in _properties(sprites[position], _computed(sprites[position - 1])):
            if number == CLASS:
                specs.setdefault(first + stop, StopSpec()).label = value or b"????"
            elif (spec := specs.get(first + stop)) and number == AVAILABILITY:
                spec.availability = value[0] if value else BOTH
            elif spec and number == FLAGS:
                spec.flags = int.from_bytes(value or b"", "little")
    return dict(sorted(specs.items()))
