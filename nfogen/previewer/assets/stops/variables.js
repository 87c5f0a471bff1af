// What a stop's chains can read. Its station is new, on level land, and stands alone.
//
// A stop's tile has the `stop`, what it is built as in `type`, its `view` and the `site` of all tiles by their place.

const STOP_NAMED = STOP_RULES.variables;
const TOWN_NAMED = STOP_RULES.townVariables;
const SITE_HEIGHT = 1;
const ZONE_RADII = [20, 9, 7, 5, 2]; // How far a tile of each zone is from the middle of its town.
const USUAL_RATING = 175;
const NEVER_LOADED = 0xff00;
const PEOPLE_IN_A_HOUSE = 25;
const [HAD_WAYPOINT, WAYPOINT_FACILITY, NO_AIRPORT] = [0x40, 0x80, 1];
const OLD_CARGO_VARIABLES = { first: 0x8c, last: 0xec, values: [0, 0, 0xff, USUAL_RATING, 0xffff, 0, 0, 0xff] };

const placeKey = (x, y) => `${x},${y}`;

/** The argument has two signed offsets of four bits. Beyond the site there is bare land. */
function nearbyTile({ x, y, site }, argument) {
  return site.get(placeKey(x + ((argument << 28) >> 28), y + ((argument << 24) >> 28))) ?? {};
}

function landVariable(tile, argument, world) {
  const other = nearbyTile(tile, argument);
  const { GROUND, ROAD, STATION } = STOP_RULES.tileClasses;
  const isStation = other.stop && other.type !== STOP_TYPES.WAYPOINT;
  const kind = isStation ? STATION : (other.road || other.tram ? ROAD : GROUND);
  return (kind << 24) | ((SITE_HEIGHT * (tile.stop.grf.format >= 8 ? 1 : LEVEL)) << 16) | (world.terrain.type << 10);
}

/** A variable of a nearby stop. All stops of a site are of one GRF and one station. */
const ofNearbyStop = (read) => (tile, argument, world) => {
  const other = nearbyTile(tile, argument);
  return other.stop ? read(other, tile, world) : ALL_ONES;
};

function nearbyStopVariable(other, tile) {
  const [ofThisGrf, ofThisStation] = [1 << 8, 1 << 10];
  const likeness = ((other.view !== tile.view) << 11) | ((other.type === tile.type) << 20);
  return Math.min(other.stop.id, 0xff) | ofThisGrf | ofThisStation | (other.view << 12) | (other.type << 16) | likeness;
}

/** A variable of one cargo: its value if some of that cargo waits, and if none does. A waypoint has only 0. */
const ofCargo = (waits, without) => ({ stop }, index, world) => {
  const units = stop.grf.table("cargo")[index] === stop.waitingCargo ? stopNumber(world, "waiting") : 0;
  return stop.waypoint ? 0 : (units ? waits ?? units : without);
};

function facilitiesVariable({ type }) {
  const [bus, truck] = [STOP_RULES.facilities.BUS_STOP, STOP_RULES.facilities.TRUCK_STOP].map((bit) => 1 << bit);
  return { [STOP_TYPES.BUS]: bus, [STOP_TYPES.TRUCK]: truck }[type] ?? bus | truck | WAYPOINT_FACILITY;
}

/** Unless the reader has chosen them, the tiles of a row count up from 0. */
function randomVariable({ stop, x, y, tileBits }, _, world) {
  const own = stop.waypoint ? 0 : tileBits ?? stopNumber(world, "tilebits") ?? x + y;
  return ((own << 16) | stopNumber(world, "stationbits")) << 8;
}

// Each takes the tile, the variable's argument and the world. Any other that the game has is 0.
const STOP_VARIABLES = {
  [STOP_NAMED.view]: ({ view }) => view,
  [STOP_NAMED.stop_type]: ({ type }) => type,
  [STOP_NAMED.terrain_type]: (_, __, world) => world.terrain.type,
  [STOP_NAMED.road_type]: ({ stop, road }) => stop.grf.trackIndex(road),
  [STOP_NAMED.tram_type]: ({ stop, tram }) => stop.grf.trackIndex(tram),
  [STOP_NAMED.town_zone]: (_, __, world) => (world.zone << 16) | ZONE_RADII[world.zone],
  [STOP_NAMED.town_euclidean_dist]: (_, __, world) => ZONE_RADII[world.zone] ** 2,
  [STOP_NAMED.company_num]: (_, __, world) => (fleetOf(world).colours[0] << 24) | (fleetOf(world).colours[1] << 28),
  [STOP_NAMED.animation_frame]: (_, __, world) => stopNumber(world, "frame"),
  [STOP_NAMED.random_bits_tile]: randomVariable,
  [STOP_NAMED.nearby_tile_animation_frame]: ofNearbyStop((_, __, world) => stopNumber(world, "frame")),
  [STOP_NAMED.nearby_tile_info]: landVariable,
  [STOP_NAMED.nearby_tile_road_stop_info]: ofNearbyStop(nearbyStopVariable),
  [STOP_NAMED.nearby_tile_grfid]: ofNearbyStop(({ stop }) => stop.grf.id),
  [STOP_NAMED.nearby_tile_road_stop_id]: ofNearbyStop(({ stop }) => stop.id),
  [STOP_NAMED.cargo_amount_waiting]: ofCargo(null, 0),
  [STOP_NAMED.cargo_rating]: ofCargo(USUAL_RATING, ALL_ONES),
  [STOP_NAMED.cargo_last_vehicle_speed]: ofCargo(NEVER_LOADED, NEVER_LOADED),
  [STOP_NAMED.cargo_accepted_ever]: ({ stop }) => (stop.waypoint ? undefined : 0),
  [STOP_NAMED.has_badge]: ({ stop }, index) => badgeVariable(stop.grf, index, stop.badges),
  [STOP_NAMED.is_waypoint]: ({ stop }) => (stop.waypoint ? HAD_WAYPOINT : 0),
  [STOP_NAMED.facilities]: facilitiesVariable,
  [STOP_NAMED.airport_type]: ({ stop }) => (stop.waypoint ? 0 : NO_AIRPORT),
  [STOP_NAMED.build_date]: (_, __, world) => clamp(fleetOf(world).today - data.rules.daysTo1920, 0, 0xffff),
};

const TOWN_VARIABLES = {
  [TOWN_NAMED.population]: (world) => stopNumber(world, "population"),
  [TOWN_NAMED.num_houses]: (world) => Math.ceil(stopNumber(world, "population") / PEOPLE_IN_A_HOUSE),
  ...Object.fromEntries(ZONE_RADII.map((radius, zone) => [TOWN_NAMED[`town_zone_${zone}_radius_square`], () => (radius + 1) ** 2])),
};

function oldCargoVariable(number) {
  const { first, last, values } = OLD_CARGO_VARIABLES;
  return number >= first && number <= last ? values[(number - first) % values.length] : 0;
}

class StopWalk extends Walk {
  constructor(world, tile, callback = NO_CALLBACK) {
    super(world, data.stopChains, fleetOf(world).globals);
    Object.assign(this, { tile, callback, inMenu: tile.kind === "inMenu" });
  }

  /** The layout, result or failure in which the stop's chain ends. */
  end() {
    return this.endFrom(this.tile.stop.root(this.inMenu));
  }

  variable(number, argument, [kind]) {
    if (number === VARIABLES.CALLBACK) return this.callback;
    if (number === VARIABLES.CALLBACK_INFO || number === data.rules.moreCallbackInfo) return 0;
    if (number < STOP_NAMED.view) return this.variables[number];
    const { own, town } = this.inMenu ? STOP_RULES.inMenu : STOP_RULES.onMap;
    if (PARENT_SWITCHES.includes(kind)) {
      return town.includes(number) || number === VARIABLES.RANDOM_BITS ? TOWN_VARIABLES[number]?.(this.world) ?? 0 : undefined;
    }
    if (!own.includes(number)) return undefined;
    if (this.inMenu && number in STOP_RULES.menuValues) return STOP_RULES.menuValues[number];
    return number in STOP_VARIABLES ? STOP_VARIABLES[number](this.tile, argument, this.world) : oldCargoVariable(number);
  }
}

/** Whether the build menu lets the player choose it. */
function isAvailable(world, tile) {
  const [callback, flag] = STOP_RULES.availability;
  const end = hasBit(tile.stop.callbacks, flag) ? new StopWalk(world, { ...tile, view: 0 }, callback).end() : null;
  return end?.[0] !== "result" || end[1] !== 0;
}
