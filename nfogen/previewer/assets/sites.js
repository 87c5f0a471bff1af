// What is built to show a type: a scene, and groups of captioned tiles.

const AXIS_NAMES = ["NW–SE", "NE–SW"];
const TOOLS = ["NW–SE", "NE–SW", "Auto", "Depot", "Tunnel", "Convert"];
const VEHICLES = ["bus", "lorry"];

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const laidWith = (tiles, ...types) => tiles.map((tile) => ({ ...Object.fromEntries(types.map((type) => [type.kind, type])), ...tile }));
const plainTile = (bits) => ({ kind: "plain", bits });
const straightTile = (axis) => plainTile(STRAIGHT_BITS[axis]);
const slopeTile = (direction) => ({ ...straightTile(axisOf(direction)), slope: RISING[direction] });
const tunnelTile = (direction) => ({ kind: "tunnel", direction, slope: RISING[direction] });

function bridgeTiles(axis, level) {
  const [near, far] = axis ? [SW, NE] : [SE, NW];
  const head = (direction, away) => ({ kind: "head", direction, slope: level ? RISING[away] : 0 });
  return [head(near, far), { kind: "span", axis }, head(far, near)].map((tile, step) => ({ ...tile, [axis ? "x" : "y"]: step }));
}

/** A ridge along the north-east edge, and a railway across the plain below it. */
function sceneTiles(world, type) {
  const [ne, se, sw, nw] = BITS;
  const crosses = !world.hasFlag(type, "NO_LEVEL_CROSSING");
  const built = [
    [0, 3, { kind: "depot", direction: SE }],
    [0, 4, plainTile(nw | sw)],
    [1, 1, tunnelTile(NE)],
    [1, 4, slopeTile(NE)],
    [2, 0, type.kind === "road" ? { kind: "bay", vehicle: "bus", direction: SE } : plainTile(se)],
    [2, 1, plainTile(ne | se | sw | nw)],
    [2, 2, straightTile(ALONG_Y)],
    [2, 3, { kind: "stop", vehicle: "bus", axis: ALONG_Y }],
    [2, 4, plainTile(ne | sw | nw)],
    [3, 1, plainTile(crosses ? ne | sw : ne)],
    ...(crosses ? [[4, 1, { kind: "crossing", axis: ALONG_X }], [5, 1, plainTile(ne | se)], [5, 2, plainTile(nw)]] : []),
    ...bridgeTiles(ALONG_X, false).map((tile) => [3 + tile.x, 4, { ...tile, overRailway: true }]),
  ];
  const tiles = [];
  for (let x = 0; x < 6; x++) {
    for (let y = 0; y < 5; y++) {
      const here = built.filter((each) => each[0] === x && each[1] === y).map((each) => each[2]);
      const land = { kind: x === 4 ? "railway" : "clear", axis: ALONG_Y, slope: x === 1 ? RISING[NE] : 0 };
      tiles.push({ ...land, ...laidWith(here, type)[0], x, y, z: x === 0 ? 1 : 0 });
    }
  }
  return tiles;
}

const eachDirection = (caption, tile) => DIRECTIONS.map((name, direction) => [`${caption} ${name}`, tile(direction)]);
const eachAxis = (caption, tile) => AXIS_NAMES.map((name, axis) => [`${caption} ${name}`, tile(axis)]);
const eachVehicle = (items) => VEHICLES.flatMap((vehicle) => items(capitalised(vehicle), vehicle));

function oneWayItems() {
  const ways = (tile) => [...(tile.bits === STRAIGHT_BITS[ALONG_X] ? ["to SW", "to NE"] : ["to NW", "to SE"]), "closed"];
  const marked = ([caption, tile]) => ways(tile).map((way, index) => [`${caption}, ${way}`, { ...tile, oneWay: index + 1 }]);
  const level = [ALONG_X, ALONG_Y].map((axis) => [`Level ${AXIS_NAMES[axis]}`, straightTile(axis)]);
  return [...level, ...eachDirection("Up", slopeTile)].flatMap(marked);
}

function catenaryItems() {
  const views = [["behind", ["catenary_front"]], ["in front", ["catenary_back"]], ["both", []]];
  const tiles = [...eachAxis("Straight", straightTile), ["Crossroads", plainTile(15)]];
  return tiles.flatMap(([caption, tile]) => views.map(([view, hidden]) => [`${caption}, ${view}`, tile, hidden]));
}

function sharedItems(mayCross) {
  return [
    ...eachAxis("Straight", straightTile),
    ["Curve", plainTile(BITS[SW] | BITS[SE])],
    ["Crossroads", plainTile(15)],
    ["Slope", slopeTile(NE)],
    ...(mayCross ? [["Level crossing", { kind: "crossing", axis: ALONG_X }]] : []),
    ["Stop", { kind: "stop", vehicle: "bus", axis: ALONG_Y }],
    ["Tunnel", tunnelTile(NW)],
    ["Bridge", bridgeTiles(ALONG_X, false)],
  ];
}

/** Each group has a title, its types, and its items or the reason for having none. An item may hide some layers. */
function tileGroups(world, type) {
  const partner = world.partner(type.kind === "road" ? "tram" : "road");
  const crosses = (each) => !world.hasFlag(each, "NO_LEVEL_CROSSING");
  const curve = (direction) => [`Curve ${DIRECTIONS[direction]}–${DIRECTIONS[(direction + 1) % 4]}`, plainTile(BITS[direction] | BITS[(direction + 1) % 4])];
  const crossings = (closed) => eachAxis(closed ? "Closed" : "Open", (axis) => ({ kind: "crossing", axis, closed }));
  const icons = (cursor) => TOOLS.map((tool, index) => [cursor ? `${tool} cursor` : tool, { kind: "icon", index: index + cursor * TOOLS.length }]);
  const isRoad = type.kind === "road";
  const groups = [
    ["Straights and curves", [...eachAxis("Straight", straightTile), ...[NE, SE, SW, NW].map(curve)]],
    ["Junctions", [["Crossroads", plainTile(15)], ...eachDirection("No arm to", (direction) => plainTile(15 ^ BITS[direction]))]],
    ["Dead ends", eachDirection("From", (direction) => plainTile(BITS[direction]))],
    ["Slopes", eachDirection("Up to", slopeTile)],
    ["One-way markings", isRoad && oneWayItems()],
    ["Level crossings", crosses(type) ? [false, true].flatMap(crossings) : "It has the flag `NO_LEVEL_CROSSING`."],
    ["Depots", eachDirection("Exit", (direction) => ({ kind: "depot", direction }))],
    ["Bay stops", isRoad && eachVehicle((name, vehicle) => eachDirection(`${name},`, (direction) => ({ kind: "bay", vehicle, direction })))],
    ["Drive-through stops", eachVehicle((name, vehicle) => eachAxis(`${name},`, (axis) => ({ kind: "stop", vehicle, axis })))],
    ["Bridge heads and spans", [false, true].flatMap((level) => eachAxis(level ? "Level heads" : "Ramps", (axis) => bridgeTiles(axis, level)))],
    ["Tunnels", eachDirection("Heading", tunnelTile)],
    ["Catenary", world.hasFlag(type, "CATENARY") ? catenaryItems() : "It lacks the flag `CATENARY`, so no wires are drawn."],
    [`Road with tram: ${world.name(partner)}`, sharedItems(crosses(type) && crosses(partner)), partner],
    ["Toolbar icons", [0, 1].flatMap(icons)],
  ];
  return groups.filter(([, items]) => items).map(([title, items, ...others]) => ({ title, items, types: [type, ...others] }));
}
