"""Asks a preview page and the loader the same random questions."""

import json
from random import Random

from nfogen.grf.places import Place
from nfogen.loader.describe import label_text
from nfogen.loader.features.tracktypes.availability import arrivals
from nfogen.loader.features.tracktypes.tiles import Tile, select
from nfogen.loader.game import Status
from nfogen.loader.scenarios.inputs import CLIMATE, YEAR, Factor, Input, Scenario
from nfogen.loader.stages import Loader
from nfogen.previewer.sprites.table import line_of
from nfogen.spec.dates import from_days, to_days

_ASK = """(choices, tile) => {
    const world = new World(new URLSearchParams(choices));
    const describe = (type) => {
        const seen = { ...tile, terrain: world.terrain.type, [type.kind]: type };
        const first = (name) => data.texts[data.sprites[select(world, type, name, seen)?.[0]]?.[0]] ?? null;
        return {
            layers: Object.fromEntries(Object.keys(type.layers).map((name) => [name, first(name)])),
            cost: world.property(type, "construction_cost").value,
            flags: world.property(type, "flags").value.map((flag) => flag.toLowerCase()),
            powered: world.listed(type, "powered").map((each) => each.label).sort(),
            arrives: world.fact(type.arrival)?.year ?? null,
        };
    };
    return [Object.fromEntries(world.types.map((type) => [type.label, describe(type)])), world.guessed.size > 0];
}"""


def _expected(game, inputs, tile):
    def first(owner, layer):
        chain = owner.layers.get(layer.number)
        found = chain and select(game, chain, tile._replace(**{owner.kind: owner}))
        return found and line_of(inputs[found.place.grf].location_of(Place(found.place.grf, found.first)))

    arriving = arrivals(game)
    return {
        label_text(label): {
            "layers": {layer.name: first(owner, layer) for layer in owner.feature.layers},
            "cost": str(owner.numbers["construction_cost"]),
            "flags": owner.flags,
            "powered": sorted(map(label_text, owner.lists["powered"])),
            "arrives": from_days(arriving[label].date)[0] if label in arriving else None,
        }
        for label, owner in game.types.items()
    }


def answers(browser, inputs, count):
    """Yield the choices, the open page's answer, the loader's, and whether the page had to guess."""
    random, loader = Random(1), Loader([each.contents for each in inputs])
    offered, terrains = browser.run("[data.inputs, TERRAINS]")
    questions, expected = [], []
    for _ in range(count):
        terrain, year = random.choice(list(terrains)), random.randint(1890, 2060)
        chosen, loaded = {"terrain": terrain, "year": year}, {CLIMATE: terrains[terrain]["climate"], YEAR: year}
        for each in (each for each in offered if each["factor"] not in ("CLIMATE", "YEAR")):
            source = Input(Factor[each["factor"]], int(each["key"].split(".")[1]), each["grf"])
            chosen[each["key"]] = loaded[source] = random.choice(each["values"])[0]
        tile = Tile(terrains[terrain]["type"], random.randrange(5), random.random() < 0.5, random.randrange(4))
        chosen["month"] = random.randrange(12)
        tile = tile._replace(date=to_days(year, chosen["month"] + 1, 1))
        game = loader.load(Scenario(loaded))
        if all(grf.status is Status.ACTIVE for grf in game.grfs):
            seen = {"zone": tile.town_zone, "closed": tile.crossing_closed, "random": tile.random_bits}
            questions.append((chosen, seen))
            expected.append(_expected(game, inputs, tile))
    replies = json.loads(browser.call(f"(all) => JSON.stringify(all.map((each) => ({_ASK})(...each)))", questions))
    for (chosen, _), (found, guessed), answer in zip(questions, replies, expected, strict=True):
        yield chosen, found, answer, guessed
