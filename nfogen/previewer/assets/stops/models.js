// The stops that exist under the reader's settings, and what the reader has chosen for them.

const STOP_RULES = data.stopRules;
const STOP_TYPES = STOP_RULES.types;
const FIRST_DRIVE_THROUGH = 4;
const STOP_NUMBERS = {
  frame: { label: "Animation frame", max: 0xff, usual: 0 },
  stationbits: { label: "The station's random bits", max: 0xffff, usual: 0 },
  tilebits: { label: "The tile's random bits", max: 0xff, usual: null },
  waiting: { label: "Units waiting", max: 4095, usual: 0 },
  population: { label: "The town's population", max: 0xffff, usual: 1000 },
};

const hasBit = (bits, bit) => Boolean((bits >>> bit) & 1);
const companyRecolour = (world) => data.colours.firstOf1CC + fleetOf(world).colours[0];

class StopGrf {
  constructor(world, { id, format, tables }) {
    Object.assign(this, { world, id, format, tables });
  }

  table(name) {
    return this.world.fact(this.tables[name]);
  }

  /** What the variables of road types and tram types say of one. */
  trackIndex(type) {
    return type ? this.table("track").find(([label]) => label === type.label)?.[1] ?? NOT_LISTED : ALL_ONES;
  }
}

/** It also has the fields of its `summary`. */
class Stop {
  constructor(world, facts) {
    const summary = world.fact(facts.summary);
    Object.assign(this, summary, { world, facts, id: facts.id, key: vehicleKey(facts.grf, facts.id) });
    this.name = summary.name || `Stop ${facts.id}`;
    this.grf = new StopGrf(world, data.stopGrfs[facts.grf]);
    this.layers = new Map(world.fact(facts.layers));
  }

  hasFlag(name) {
    return hasBit(this.flags & STOP_RULES.keptFlags, STOP_RULES.flags[name]);
  }

  get recolour() {
    return companyRecolour(this.world);
  }

  /** The cargoes that its chains can tell apart. */
  get cargoes() {
    return [...new Set(this.grf.table("cargo").filter(Boolean))];
  }

  get waitingCargo() {
    const { cargoes: known } = this;
    return [this.world.choices.get("goods"), ...this.layers.keys(), "PASS", ...known].find((label) => known.includes(label));
  }

  /** Bus, lorry or waypoint. One that no menu offers is drawn all the same. */
  get builtAs() {
    return this.world.number("builtas", this.types, this.types[0] ?? (this.waypoint ? STOP_TYPES.WAYPOINT : STOP_TYPES.BUS));
  }

  /** The start of its chain. */
  root(inMenu) {
    const waiting = !this.waypoint && stopNumber(this.world, "waiting") ? [this.waitingCargo] : [];
    const names = [...(inMenu ? ["purchase"] : [...waiting, "no cargo"]), "default"];
    return this.layers.get(names.find((name) => this.layers.has(name))) ?? null;
  }
}

const stopLists = new WeakMap();

/** In the order of the build menus. */
function stopsOf(world) {
  if (!stopLists.has(world)) {
    stopLists.set(world, data.stops.filter((facts) => world.fact(facts.exists)).map((facts) => new Stop(world, facts)));
  }
  return stopLists.get(world);
}

/** One of `STOP_NUMBERS`. */
function stopNumber(world, name) {
  const { max, usual } = STOP_NUMBERS[name];
  const chosen = Number.parseInt(world.choices.get(name), 10);
  return Number.isNaN(chosen) ? usual : clamp(chosen, 0, max);
}

/** The road type or tram type that stops are built on. */
function typeUnderStops(world, kind) {
  return world.types.find((type) => type.kind === kind && type.label === world.choices.get(`on${kind}`)) ?? world.partner(kind);
}
