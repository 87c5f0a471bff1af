"""Draws the examples' sprite sheets again: python examples/draw.py"""

from pathlib import Path

from nfogen.scaffold.art import layers, stops
from nfogen.scaffold.art.pieces import LANE, NE, NW, SE, SW
from nfogen.scaffold.art.sheet import Row, png
from nfogen.scaffold.art.surfaces import ASPHALT, BALLAST, RAILS, Look, Stripe
from nfogen.scaffold.art.vehicles import BUS, ROOF, TRAM
from nfogen.scaffold.art.wires import TRAM_WIRES, WIRE_HEIGHT

RUTS = Stripe(LANE - 0.75, 108), Stripe(LANE + 0.75, 108)
DIRT = Look((109, 110, 110, 56, 35), (0, 109, 55, 26), RUTS, walls=(106, 108, 110), half_width=5)
SNOWY_DIRT = DIRT._replace(paving=(11, 12, 12, 22, 38), verge=(0, 13, 22))
HAUL = Look((7, 8, 8, 36, 20), (5, 6, 35), (Stripe(4.25, 66, dashed=True),), walls=(17, 19, 21), half_width=5.5)
THIRD_RAIL = BALLAST._replace(
    paving=(5, 6, 6, 18, 19), stripes=(*RAILS, Stripe(4, 65, shadow=61)), walls=(17, 19, 21), sleepers=9
)
LAWN = Look((84, 85, 85, 86, 92), (81, 82), RAILS, walls=(72, 74, 76), sleepers=82)

TROLLEY_WIRES = LANE - 0.5, LANE + 0.5
TROLLEY_POLES = [((1, aside, ROOF), (-4.5, aside, WIRE_HEIGHT)) for aside in (-0.5, 0.5)]
TROLLEYBUS = BUS._replace(collector=TROLLEY_POLES)


def road(look):
    return [*layers.essentials(look), layers.roadstops(look)]


def stacked(lower, upper):
    return [below._replace(pixels=below.pixels | above.pixels) for below, above in zip(lower, upper, strict=True)]


def pick(sprites, *numbers):
    return [sprites[number] for number in numbers]


def default_tramway(look):
    """The 119 sprites of Action 5, whose order is not that of a tram type's layers."""
    rails = layers.overlay(look).sprites
    track = stacked(layers.underlay(look).sprites, rails)
    paved = stacked(layers.underlay(ASPHALT).sprites, rails)
    front, back = (row.sprites for row in layers.catenary(TRAM_WIRES))
    level = 0, 1, 2, 3, 4, 6, 5, 7, 8, 9, 10
    bridge_ramps = [25 + side for side in (NE, SW, NW, SE)]
    spans = pick(back, 23, 24) + pick(front, 23, 24)
    return [
        Row("0-3: icons and cursors", pick(layers.gui(look).sprites, 0, 1, 6, 7)),
        Row("4-22: rails on a road", rails),
        Row("23-26: stops", pick(paved, 0, 1, 0, 1)),
        Row("27-45: track", track),
        Row("46-48: paved track", pick(paved, 0, 1, 2)),
        Row("49-54: depot with track", layers.depot_buildings(look).sprites),
        Row("55-67: wires", [back[0], *pick(front, *level[:7], 2, *level[7:])]),
        Row("68-75: poles, then wires, on slopes", back[11:15] + front[11:15]),
        Row("76-83: track, then wires, in tunnels", pick(rails, 0, 1) + pick(track, 0, 1) + front[19:23]),
        Row("84-94: poles", pick(back, *level)),
        Row("95-106: poles and wires on bridges", spans + pick(back, *bridge_ramps) + pick(front, *bridge_ramps)),
        Row("107-112: track on bridges", pick(track, 0, 1, 11, 12, 13, 14)),
        Row("113-118: depot without track", layers.depot_buildings(look, floor=False).sprites),
    ]


def sheets():
    asphalt, ballast = road(ASPHALT), layers.essentials(BALLAST)
    trolley_wires = layers.catenary(TROLLEY_WIRES)
    return {
        "roads/gfx/asphalt.png": asphalt,
        "roads/gfx/dirt.png": [*road(DIRT), layers.underlay(SNOWY_DIRT)._replace(title="underlay in snow")],
        "roads/gfx/haul.png": road(HAUL),
        "roads/gfx/wires.png": trolley_wires,
        "stops/gfx/stops.png": [
            *layers.bus_stop(ASPHALT),
            layers.stop_edges("canopies", stops.canopy),
            layers.stop_edges("waypoint signs", stops.sign),
        ],
        "trams/gfx/plain.png": ballast,
        "trams/gfx/third_rail.png": layers.essentials(THIRD_RAIL),
        "trams/gfx/wires.png": layers.catenary(TRAM_WIRES),
        "tramway/gfx/tramway.png": default_tramway(LAWN),
        "trolleybus/gfx/road.png": asphalt,
        "trolleybus/gfx/wires.png": trolley_wires,
        "trolleybus/gfx/vehicles.png": [layers.views("trolleybus", TROLLEYBUS), layers.views("tram", TRAM)],
    }


if __name__ == "__main__":
    for name, rows in sheets().items():
        path = Path(__file__).parent / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(png(rows))
