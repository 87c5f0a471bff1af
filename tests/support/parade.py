"""Has a preview page draw vehicles as the real game photographs them, and compares the two."""

from PIL import Image, ImageChops

from support.ingame.vehicles import DIRECTIONS, TILE

_BACKDROP = 255, 0, 255

_FIGURES = """() => fleetOf(chosenWorld()).sold.map((model) => {
    const built = (cargo) => {
        const consist = new Consist(model);
        if (cargo) consist.refit(cargo, 0);
        return consist;
    };
    const byLabel = (capacities) => Object.fromEntries([...capacities].map(([cargo, amount]) => [cargo.label, amount]));
    const { figures } = model;
    const usual = built();
    const refits = usual.cargoes.filter((cargo) => !cargo.isForeign && usual.parts.some((part) => part.refitsTo(cargo)))
        .map((cargo) => [cargo.label, sumByCargo(built(cargo).parts).get(cargo)]);
    return [model.id, {
        name: model.name,
        road_type: model.type.label,
        max_speed: figures.speed,
        capacity: figures.capacities.get(model.cargo) ?? [...figures.capacities.values()][0] ?? -1,
        power: figures.power,
        weight: figures.weight,
        price: figures.cost,
        running_cost: figures.runningCost,
        parts: usual.parts.map((part) => part.model.id),
        length: usual.length,
        built_capacity: byLabel(sumByCargo(usual.parts)),
        refits: Object.fromEntries(refits.filter(([, amount]) => amount)),
    }];
})"""

# The lane with its road, and then each part alone on each of its tiles, as `ingame/vehicles.py` lays them out.
_DRAW = """async (id, laneLength, front) => {
    const world = chosenWorld();
    const consist = new Consist(fleetOf(world).byKey.get(String(id)));
    consist.activity = ACTIVITIES.stopped;
    const southWest = HEADING_NAMES.indexOf("SW");
    const lane = withConsist(world, laneTiles(consist.type, southWest, laneLength), consist, southWest, front);
    const turned = [...HEADINGS.keys()].flatMap((direction) => consist.parts.map((part) => ({
        kind: "blank",
        x: direction,
        y: 1 + part.index,
        drawVehicles: (drawing, tile) => drawPart(drawing, tile, part, direction, [TILE / 2, TILE / 2]),
    })));
    const picture = new Picture(world, [...lane, ...turned]);
    // The game has a depot at the lane's start.
    picture.pieces = picture.pieces.filter(({ layer, tile }) => layer === "vehicles" || tile.x > 1);
    const canvas = document.createElement("canvas");
    await picture.paint(canvas);
    document.body.replaceChildren(canvas);
    document.body.style.background = "#f0f";
    return [picture.box.left * picture.zoom, picture.box.top * picture.zoom, picture.width, picture.height];
}"""


def figures(browser, page, choices=""):
    """What the page makes of each vehicle on sale, by its ID, in the terms of `game_figures`."""
    browser.open(page, choices)
    return dict(browser.call(_FIGURES))


def game_figures(entry):
    built = entry["built"]
    listed = ("name", "road_type", "max_speed", "capacity", "power", "weight", "price", "running_cost")
    return {name: entry[name] for name in listed} | {
        "parts": built["parts"],
        "length": built["length"],
        "built_capacity": built["capacity"],
        "refits": {label: refit["capacity"] for label, refit in built["refits"].items()},
    }


def compare(browser, photo, number):
    """Return how many pixels the open page draws of a vehicle, and the names of the places where the game's differ.

    The page must have been opened with `choices_for(photo)`.
    """
    lane = photo.tiles(number, "lane")
    left, top, width, height = browser.call(_DRAW, number, len(lane), TILE * (len(lane) - 1) + 1)
    browser.resize(width, height)
    ours = browser.screenshot()
    x, y = photo.tile(number, 0, 0).origin
    theirs = photo.image.crop((x + left, y + top, x + left + width, y + top + height))
    drawn = _differing(ours, Image.new("RGB", ours.size, _BACKDROP))
    wrong = Image.new("L", photo.image.size)
    wrong.paste(ImageChops.darker(drawn, _differing(ours, theirs)), (x + left, y + top))
    names = ["lane", *(f"facing {name}" for name in DIRECTIONS)]
    near = [name for name in names if any(wrong.crop(photo.box(tile)).getbbox() for tile in photo.tiles(number, name))]
    return drawn.histogram()[255], near or (["elsewhere"] if wrong.getbbox() else [])


def choices_for(photo):
    return f"zoom={photo.zoom}&colour1={photo.company_colour}&colour2={photo.company_colour}"


def _differing(first, second):
    red, green, blue = ImageChops.difference(first, second).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue).point(lambda level: 255 * (level > 0))
