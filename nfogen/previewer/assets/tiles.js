// What the game draws on each kind of tile.
//
// A tile has x, y and z in tiles and levels, a `kind`, a `slope`, and its `road` and `tram` types. By kind it also has
// `bits` and `oneWay`, a `direction` or an `axis`, `closed`, or a `vehicle`. Any tile may have `drawVehicles`,
// and a `composer` that knows more kinds.

const [NE, SE, SW, NW] = [0, 1, 2, 3];
const DIRECTIONS = ["NE", "SE", "SW", "NW"];
const STEPS = [[-1, 0], [0, 1], [1, 0], [0, -1]];
const BITS = [8, 4, 2, 1]; // The road bit of each direction.
const [ALONG_Y, ALONG_X] = [0, 1]; // These are also the first two pieces.
const STRAIGHT_BITS = [5, 10];
const [WEST, SOUTH, EAST, NORTH] = [1, 2, 4, 8]; // A slope is its raised corners.
const RISING = [NORTH | EAST, SOUTH | EAST, SOUTH | WEST, NORTH | WEST];
const PIECE_OF_BITS = [0, 18, 17, 7, 16, 0, 10, 5, 15, 8, 1, 4, 9, 3, 6, 2];
const [FIRST_SLOPE, FIRST_TUNNEL_WIRE, FIRST_BRIDGE_WIRE] = [11, 19, 23];
const WIRE_HEIGHT = 6;
const ROOF_HEIGHT = 7;
const BRIDGE_THICKNESS = 3;
const BRIDGE_BOX_HEIGHT = 40;
const TOYLAND = 3;

// Buildings as x, y and size. Those of a depot start with their number in its layer.
const DEPOTS = [[[4, 0, 15, 16, 1]], [[0, 0, 0, 1, 16], [1, 15, 0, 1, 16]], [[2, 0, 0, 16, 1], [3, 0, 15, 16, 1]], [[5, 15, 0, 1, 16]]];
const BAYS = {
  bus: [
    [[2, 0, 11, 1], [13, 0, 3, 16], [0, 13, 13, 3]],
    [[0, 3, 1, 11], [0, 0, 16, 3], [13, 3, 3, 13]],
    [[3, 15, 11, 1], [0, 0, 3, 16], [3, 0, 13, 3]],
    [[15, 2, 1, 11], [0, 13, 16, 3], [0, 0, 3, 13]],
  ],
  lorry: [
    [[0, 15, 13, 1], [13, 0, 3, 16], [2, 0, 11, 1]],
    [[15, 3, 1, 13], [0, 0, 16, 3], [0, 3, 1, 11]],
    [[3, 0, 13, 1], [0, 0, 3, 16], [3, 15, 11, 1]],
    [[0, 0, 1, 13], [0, 13, 16, 3], [15, 2, 1, 11]],
  ],
};
const SHELTERS = [[[13, 0, 3, 16], [0, 0, 3, 16]], [[0, 0, 16, 3], [0, 13, 16, 3]]];

// By road bits: x, y and, for a lamp, which one.
const LAMPS = {
  3: [[1, 8, 1]], 5: [[1, 8, 1], [14, 8, 0]], 6: [[8, 1, 0]], 7: [[1, 8, 1]], 9: [[8, 14, 1]],
  10: [[8, 14, 1], [8, 1, 0]], 11: [[8, 14, 1]], 12: [[8, 1, 0]], 13: [[14, 8, 0]], 14: [[8, 1, 0]],
};
const TREES = {
  3: [[0, 2], [3, 9], [10, 12]], 5: [[0, 2], [0, 10], [12, 2], [12, 10]], 6: [[10, 0], [3, 3], [0, 10]],
  7: [[0, 2], [0, 10]], 9: [[12, 2], [9, 9], [2, 12]], 10: [[2, 0], [10, 0], [2, 12], [10, 12]],
  11: [[2, 12], [10, 12]], 12: [[2, 0], [9, 3], [12, 10]], 13: [[12, 2], [12, 10]], 14: [[2, 0], [10, 0]],
};

const axisOf = (direction) => 1 - (direction % 2);
const countBits = (number) => number.toString(2).replaceAll("0", "").length;
const pieceOf = (slope, bits) => (slope ? FIRST_SLOPE + RISING.indexOf(slope) : PIECE_OF_BITS[bits]);
const randomBitsAt = (x, y, mapWidth) => countBits(y * mapWidth + x + TILE * (x + y)) & 3;

/** OpenTTD 14 changed how the heights on a slope are rounded. */
function heightAt(slope, x, y) {
  const doubled = data.rules.release >= 14 ? [16 - x, y + 1, x + 1, 16 - y] : [15 - x, y + 2, x + 2, 15 - y];
  return (doubled[RISING.indexOf(slope)] ?? 0) >> 1;
}

/** The pieces that a tile can take from its types and from the base set. */
class Art {
  constructor(world, drawing, tile) {
    Object.assign(this, { world, drawing, tile });
    const random = tile.random ?? world.randomBits ?? randomBitsAt(tile.x, tile.y, 256);
    this.seen = { terrain: world.terrain.type, zone: world.zone, ...tile, random, rail: tile.kind === "crossing" };
  }

  has(type, layer) {
    return select(this.world, type, layer, this.seen) !== null;
  }

  /** Without an underlay, a type's other surfaces are never drawn. */
  hasSurfaces(type) {
    return this.world.layer(type, "underlay") !== null;
  }

  isWired(type) {
    return Boolean(type) && this.world.hasFlag(type, "CATENARY");
  }

  standard(name, index, layer) {
    const sprite = this.world.defaultSprite(name, index);
    if (sprite === null && data.baseSet) this.drawing.notes.add("The base set lacks some of these sprites.");
    return { layer, sprite, title: `the game's ${name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)}` };
  }

  lack(type, layer) {
    return `${type.label} has no \`${layer}\`${this.world.layer(type, layer) ? " for this tile" : ""}`;
  }

  /** One sprite of a layer that the game cannot do without. */
  needed(type, layer, index, outcome = "the game draws unrelated sprites") {
    const sprites = select(this.world, type, layer, this.seen);
    const piece = { layer, sprite: sprites?.[index] ?? null, title: `${type.label} ${layer}, sprite ${index}` };
    if (!sprites) return { ...piece, fault: `${this.lack(type, layer)}, so ${outcome}.` };
    const fault = index < sprites.length
      ? spriteFault(piece.sprite, this.world.depth)
      : `is missing: the set has only ${sprites.length} of ${data.layers[layer]}, so ${outcome}`;
    return fault ? { ...piece, fault: `A sprite of ${type.label}'s \`${layer}\` ${fault}.` } : piece;
  }

  /** One sprite of a layer that may be left out, or null with a note of what follows. */
  optional(type, layer, index, outcome) {
    if (this.has(type, layer)) return this.needed(type, layer, index);
    if (outcome && !type.untouched) this.drawing.notes.add(`${this.lack(type, layer)}, so ${outcome}.`);
    return null;
  }
}

/** The drawing of one tile. */
class Composer extends Art {
  constructor(world, drawing, tile, neighbours) {
    super(world, drawing, tile);
    this.neighbours = neighbours;
    this.main = tile.road ?? tile.tram;
    this.land = world.terrain.bare ? "snow" : "grass";
    const paves = !world.terrain.bare || (world.terrainKey === "desert" && world.fact(data.pavedDesert));
    this.verge = this.seen.zone > 0 && paves ? "paved" : this.land;
  }

  lay(piece, at) {
    this.drawing.lay(this.tile, piece, at);
  }

  layGround(name, index) {
    this.lay(this.standard(name, index, "ground"));
  }

  place(piece, at) {
    return piece ? [this.drawing.place(this.tile, piece, at)] : [];
  }

  stand(pieces, corner, size) {
    this.drawing.stand(this.tile, pieces, corner, size);
  }

  building(piece, [x, y, ...size], height, z = 0) {
    this.stand(this.place(piece, [x, y, z]), [x, y, z], [...size, height]);
  }

  underlay(index) {
    if (this.hasSurfaces(this.main)) return this.needed(this.main, "underlay", index);
    if (!this.main.untouched) this.drawing.notes.add(`${this.lack(this.main, "underlay")}, so the game's own surface is drawn.`);
    return this.tile.road ? null : this.standard("tramUnderlay", index, "underlay");
  }

  overlays(index) {
    const { road, tram } = this.tile;
    const pieces = road && this.hasSurfaces(road) ? [this.optional(road, "track_overlay", index)] : [];
    if (tram && this.hasSurfaces(tram)) {
      pieces.push(road ? this.needed(tram, "track_overlay", index, "its rails are not drawn here") : this.optional(tram, "track_overlay", index));
    } else if (tram && road) {
      pieces.push(this.standard("tramOverlay", index, "track_overlay"));
    }
    return pieces;
  }

  surface(index, underlay = this.underlay(index)) {
    for (const piece of [underlay, ...this.overlays(index)]) this.lay(piece);
  }

  /** Behind, then in front. The game's own wires are used only if both layers are missing. */
  wires(type, index) {
    const layers = ["catenary_back", "catenary_front"];
    const hasOwn = layers.some((layer) => this.has(type, layer));
    const outcome = hasOwn ? "that half of the wires is not drawn" : "the game's own wires are drawn";
    const own = layers.map((layer) => this.optional(type, layer, index, outcome));
    return hasOwn ? own : [this.standard("backWires", index, layers[0]), this.standard("frontWires", index, layers[1])];
  }

  /** At a junction, no wires lead to a neighbour without any. */
  wiredBits(bits) {
    const wired = BITS.filter((bit, direction) => {
      const neighbour = this.neighbours[direction];
      return bits & bit && neighbour?.kind !== "span" && [neighbour?.road, neighbour?.tram].some((type) => this.isWired(type));
    });
    return countBits(bits) > 2 && wired.length >= 2 ? wired.reduce((all, bit) => all | bit) : bits;
  }

  catenary(bits) {
    const { slope, road, tram } = this.tile;
    const top = WIRE_HEIGHT + (slope ? LEVEL : 0);
    const poles = [[WEST, 15, 0, [-Infinity, -11]], [NORTH, 0, 0, [-12, 13]], [EAST, 0, 15, [12, Infinity]]];
    for (const type of [road, tram].filter((each) => this.isWired(each))) {
      const [back, front] = this.wires(type, pieceOf(slope, this.wiredBits(bits)));
      for (const [corner, x, y, columns] of back ? poles : []) {
        const foot = slope & corner ? LEVEL : 0;
        this.stand(this.place({ ...back, columns }), [x, y, foot], [1, 1, top - foot]);
      }
      if (front) this.stand(this.place(front), [0, 0, top], [TILE, TILE, 1]);
    }
  }

  clear() {
    this.layGround(this.land, this.tile.slope);
  }

  railway() {
    this.layGround(`${this.land}Railway`, 1 - this.tile.axis);
  }

  roadGround(index) {
    const { road } = this.tile;
    if (this.verge === "paved" || (road && !this.hasSurfaces(road))) this.layGround(`${this.verge}Road`, index);
    else this.clear();
    this.surface(index);
  }

  plain() {
    const { slope, bits, road, oneWay } = this.tile;
    this.roadGround(pieceOf(slope, bits));
    if (oneWay) {
      const group = slope ? (slope & NORTH ? 1 : 2) : 0;
      const arrow = 6 * group + (bits === STRAIGHT_BITS[ALONG_X] ? 0 : 3) + oneWay - 1;
      const own = this.optional(road, "direction_markings", arrow, "the game's own arrows are drawn");
      this.lay(own ?? this.standard("arrows", arrow, "direction_markings"), [8, 8, heightAt(slope, 8, 8)]);
    }
    this.catenary(bits);
    if (road) this.roadside();
  }

  roadside() {
    const { slope, bits } = this.tile;
    const zone = this.seen.zone;
    const hasLamps = zone >= (this.world.terrain.climate === TOYLAND ? 2 : 4);
    const [name, places] = hasLamps ? ["lamp", LAMPS] : ["tree", zone === 3 ? TREES : {}];
    for (const [x, y, index = 0] of places[bits] ?? []) {
      this.building(this.standard(name, index, "roadside"), [x, y, 2, 2], 16, heightAt(slope, x, y));
    }
  }

  crossing() {
    const { axis, closed, road, tram } = this.tile;
    this.layGround(`${this.verge}Crossing`, axis + (closed ? 2 : 0));
    this.surface(axis);
    if (tram || this.hasSurfaces(road)) this.lay(this.standard("rails", axis, "structures"));
    this.catenary(STRAIGHT_BITS[axis]);
  }

  depot() {
    const { direction, road } = this.tile;
    const type = this.main;
    const hasTrack = this.world.fact(data.depotHasTrack) ?? data.baseSet?.depotHasTrack;
    const wiredName = hasTrack && !road && !this.hasSurfaces(type) ? "depotWithTrack" : "wiredDepot";
    const name = this.isWired(type) ? wiredName : "depot";
    this.layGround("concrete", 0);
    if (!this.has(type, "depots") && name !== "depotWithTrack") {
      const end = pieceOf(0, BITS[direction]);
      if (this.hasSurfaces(type)) this.lay(this.optional(type, "track_overlay", end));
      else if (!road) this.lay(this.standard("tramOverlay", end, "track_overlay"));
    }
    for (const [index, ...box] of DEPOTS[direction]) {
      const own = this.optional(type, "depots", index, "the game's own depot is drawn");
      this.building(own ?? this.standard(name, index, "depots"), box, 20);
    }
  }

  bay() {
    const { direction, vehicle, road } = this.tile;
    this.layGround(`${vehicle}Bay`, direction);
    if (this.hasSurfaces(road)) this.lay(this.needed(road, "roadstops", direction));
    this.catenary(BITS[direction]);
    this.bayBuildings(vehicle, direction);
  }

  bayBuildings(vehicle, direction) {
    BAYS[vehicle][direction].forEach((box, part) => {
      this.building(this.standard(`${vehicle}Bay`, 4 * (part + 1) + direction, "structures"), box, 10);
    });
  }

  stop() {
    const { axis, vehicle } = this.tile;
    this.layGround("pavedRoad", axis);
    this.surface(axis);
    this.catenary(STRAIGHT_BITS[axis]);
    this.shelters(`${vehicle}Stop`, axis);
  }

  shelters(name, axis) {
    SHELTERS[axis].forEach((box, side) => this.building(this.standard(name, 2 * axis + side, "structures"), box, 16));
  }

  /** On bridges and in tunnels, the road's wires replace the tram's. */
  get wiredType() {
    return [this.tile.road, this.tile.tram].find((type) => this.isWired(type));
  }

  tunnel() {
    const { direction } = this.tile;
    const axis = axisOf(direction);
    const [name, index] = [`${this.land}Tunnel`, FIRST_TUNNEL_WIRE + direction];
    this.layGround(name, 2 * direction);
    const own = this.hasSurfaces(this.main) && this.optional(this.main, "tunnels", direction, "its underlay is drawn");
    this.surface(axis, own || this.underlay(axis));
    const wire = this.wiredType && (this.optional(this.wiredType, "catenary_front", index, "the game's own wires are drawn")
      ?? this.standard("frontWires", index, "catenary_front"));
    const roof = this.place(this.standard(name, 2 * direction + 1, "structures"), [15, 15, 0]);
    const size = axis ? [16, 14, 1] : [14, 16, 1];
    this.stand([...this.place(wire), ...roof], axis ? [0, 1, ROOF_HEIGHT] : [1, 0, ROOF_HEIGHT], size);
    for (const side of [0, 15]) this.stand([], axis ? [0, side, 0] : [side, 0, 0], axis ? [16, 1, LEVEL] : [1, 16, LEVEL]);
  }

  /** The pieces behind and in front of vehicles. `index` is that of `bridge_surfaces`. */
  deck(index, z) {
    const flat = index < 2;
    const own = this.hasSurfaces(this.main) && this.needed(this.main, "bridge_surfaces", index, index ? undefined : "nothing is drawn");
    const surface = own || (this.tile.road ? null : this.standard("tramBridge", index, "bridge_surfaces"));
    const [back, front] = this.wiredType ? this.wires(this.wiredType, FIRST_BRIDGE_WIRE + index) : [];
    const behind = [surface, ...this.overlays(flat ? index : FIRST_SLOPE + index - 2), back];
    return [behind, [front]].map((pieces) => pieces.flatMap((piece) => this.place(piece, [0, 0, z])));
  }

  standAtNearEdge(pieces, axis, z) {
    this.stand(pieces, axis ? [0, 15, z] : [15, 0, z], axis ? [16, 1, BRIDGE_BOX_HEIGHT] : [1, 16, BRIDGE_BOX_HEIGHT]);
  }

  /** A ramp on level ground, and a level head on a slope. It faces the bridge. */
  head() {
    const { direction, slope } = this.tile;
    const z = slope ? LEVEL : 0;
    const [behind, front] = this.deck(slope ? axisOf(direction) : 2 + direction, z);
    this.clear();
    const floor = this.place(this.standard(slope ? "bridgeHead" : "bridgeRamp", direction, "structures"));
    this.stand([...floor, ...behind], [0, 0, 0], [TILE, TILE, z]);
    if (front.length) this.standAtNearEdge(front, axisOf(direction), z);
  }

  /** One level above level ground, which is bare or has a railway. */
  span() {
    const { axis, overRailway } = this.tile;
    const part = (number, at) => this.place(this.standard("bridgeSpan", 2 * number + axis, "structures"), at);
    const [z, [x, y]] = [LEVEL - BRIDGE_THICKNESS, axis ? [0, 12] : [12, 0]];
    const [behind, front] = this.deck(axis, LEVEL);
    this.layGround(overRailway ? `${this.land}Railway` : this.land, overRailway ? axis : 0);
    this.stand([], [0, 0, ROOF_HEIGHT], [TILE, TILE, 1]);
    const height = BRIDGE_BOX_HEIGHT - BRIDGE_THICKNESS;
    this.stand([...part(0, [0, 0, z]), ...behind], [0, 0, LEVEL], axis ? [16, 1, height] : [1, 16, height]);
    this.standAtNearEdge([...front, ...part(1, [x, y, z])], axis, LEVEL);
    this.stand(part(2, [x, y, z]), [x, y, 0], axis ? [16, 2, WIRE_HEIGHT] : [2, 16, WIRE_HEIGHT]);
  }

  /** No ground, as in a window. */
  blank() {}

  /** The toolbar sees no tile. */
  icon() {
    const { index } = this.tile;
    Object.assign(this.seen, { terrain: 0, zone: 0, random: 0 });
    const own = this.optional(this.main, "gui", index, "the game's own icons are shown");
    this.lay(own ?? this.standard(`${this.main.kind}Toolbar`, index, "gui"));
  }
}

/** Gives the `pieces` of some tiles in drawing order, and `notes` on what stands in for missing layers. */
function compose(world, given) {
  const tiles = given.map((tile) => ({ x: 0, y: 0, z: 0, slope: 0, ...tile }));
  tiles.sort((first, second) => first.x + first.y - second.x - second.y || first.y - second.y);
  const byPlace = new Map(tiles.map((tile) => [`${tile.x},${tile.y}`, tile]));
  const drawing = new Drawing();
  for (const tile of tiles) {
    const neighbours = STEPS.map(([x, y]) => byPlace.get(`${tile.x + x},${tile.y + y}`));
    new (tile.composer ?? Composer)(world, drawing, tile, neighbours)[tile.kind]();
  }
  for (const tile of tiles) tile.drawVehicles?.(drawing, tile); // The game adds them after all tiles.
  return { tiles, pieces: drawing.pieces(), notes: drawing.notes };
}
