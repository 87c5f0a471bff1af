// The vehicles as the purchase list has them: models that nobody has built yet.

const MOST_PARTS = 100;
const NEVER_EXPIRES = 0xff;
const NO_VARIANT_GROUP = 0xffff;
const OWN_SPRITES = 0xfd; // As a sprite number. The next one has them facing the other way.
const PLAIN_MULTIPLIER = 0x100;
const NO_DEFAULT_MULTIPLIER = 5; // A bit of `misc_flags` that NML has no name for.
const NAME_CONTEXTS = { general: 0x00, purchase: 0x20 };
const MIRRORED_STRINGS = { first: 0xd400, last: 0xd7ff, by: 0x400 };

const cargoes = new Map(Object.entries(VEHICLE_RULES.cargoes).map(([label, cargo]) => [label, { label, ...cargo }]));

/** Of a cargo from another set, only the label is known. */
function cargoOf(label) {
  if (!cargoes.has(label)) {
    cargoes.set(label, { label, name: label, unit: "units", weight: 16, multiplier: PLAIN_MULTIPLIER, classes: 0, bit: NOT_LISTED, isForeign: true });
  }
  return cargoes.get(label);
}

/** The tables, prices and texts of one GRF. */
class VehicleGrf {
  constructor(world, facts) {
    Object.assign(this, { world, facts, id: facts.id, format: facts.format });
  }

  table(name) {
    return this.world.fact(this.facts.tables[name]);
  }

  cargoNumber(cargo) {
    return this.table("cargo").indexOf(cargo.label) & NOT_LISTED;
  }

  cargo(number) {
    return cargoOf(this.table("cargo")[number] ?? "(no cargo)");
  }

  pieces(id) {
    const { first, last, by } = MIRRORED_STRINGS;
    const fact = this.facts.strings[id >= first && id <= last ? id - by : id];
    return fact && this.world.fact(fact);
  }

  /** null if the base price is none of those that vehicles use. */
  cost(price, factor) {
    if (!this.facts.prices[price]) return null;
    const [pounds, shift] = this.world.fact(this.facts.prices[price]);
    return Math.floor(pounds * factor * 2 ** (shift - 8));
  }
}

class Model {
  constructor(fleet, facts) {
    Object.assign(this, { fleet, facts, world: fleet.world, id: facts.id, model: this });
    this.key = vehicleKey(facts.scope, facts.id);
    this.grf = fleet.grfs[this.fact("grf")];
    this.date = this.fact("date");
    const { year } = dateOf(this.date);
    const isTooLate = year > Math.max(PLAYED_YEARS.last, this.world.year); // Some sets hide their parts in this way.
    this.absence = this.fact("absence") ?? (isTooLate ? `it arrives only in the year ${year}` : null);
    this.layers = this.fact("layers");
    const [label, trackIndex] = this.fact("track") ?? [];
    Object.assign(this, { type: typesByLabel.get(label), trackIndex: trackIndex ?? NOT_LISTED });
    const { default: usual, refits, foreign } = this.fact("cargoes");
    this.cargo = usual && cargoOf(usual);
    this.refits = [...new Set([...refits, ...foreign])].map(cargoOf);
    this.canCarry = this.property("cargo_capacity") > 0 && Boolean(this.cargo);
    this.variants = [];
  }

  fact(name) {
    return this.world.fact(this.facts[name]);
  }

  /** What a GRF set: the stored number and, for most properties, its name, text and line. */
  given(number) {
    return this.facts.properties[number] ? this.world.fact(this.facts.properties[number]) : null;
  }

  stored(number) {
    return this.given(number)?.[0] ?? this.facts.unset[number] ?? 0;
  }

  property(name) {
    return this.stored(VEHICLE_RULES.properties[name]);
  }

  hasFlag(name) {
    return Boolean(this.property("misc_flags") & (1 << VEHICLE_RULES.flags[name]));
  }

  uses(callback) {
    const [number, flag] = VEHICLE_RULES.callbacks[callback] ?? [];
    return number !== undefined && (flag === null || Boolean(this.stored(VEHICLE_RULES.callbackFlags[flag >> 3]) & (1 << (flag & 7))));
  }

  layer(cargo) {
    const own = (name) => this.layers.find(([each, , leader]) => each === name && leader === null);
    return (own(cargo) ?? own("default"))?.[1];
  }

  root() {
    return this.layer("purchase");
  }

  byLoad(loaded, loading) {
    return loading.length ? loading[0] : loaded[0];
  }

  variable(number, argument, reader) {
    return readVariable(PURCHASE_VARIABLES, this, number, argument, reader.grf);
  }

  /** `OWN_SPRITES`, or one of the game's own pictures. */
  get spriteNumber() {
    const [given] = this.given(VEHICLE_RULES.properties.sprite_id) ?? [];
    if (given === undefined) return this.facts.picture;
    if (given === 0xff || given === OWN_SPRITES) return OWN_SPRITES;
    return given >> 1 < VEHICLE_RULES.pictures.length ? given >> 1 : 0;
  }

  /** The name that it was given, before any callback. null if it has none. */
  get ownName() {
    const grf = this.fleet.grfs[this.fact("namedBy")];
    const pieces = grf?.facts.names[this.id] && this.world.fact(grf.facts.names[this.id]);
    return pieces ? new TextWriter(grf).write(pieces) : null;
  }

  nameIn(context) {
    const name = (askText(this, "name", context) ?? this.ownName)?.replaceAll("\n", " ").trim();
    return name || `${this.facts.original ? "The game's vehicle" : "Vehicle"} ${this.id}`;
  }

  get name() {
    return (this.generalName ??= this.nameIn(NAME_CONTEXTS.general));
  }

  /** The vehicle that it is listed under. The game ignores groups that lead in a circle. */
  get parent() {
    const groupOf = (model) => model.property("variant_group") !== NO_VARIANT_GROUP && this.fleet.find(model, model.property("variant_group"));
    const seen = new Set([this]);
    for (let above = groupOf(this); above; above = groupOf(above)) {
      if (seen.has(above)) return null;
      seen.add(above);
    }
    return groupOf(this) || null;
  }

  /** The parts behind it, as `subject` answers. One that no GRF defines has an `id` but no `model`, and is the last. */
  *trailers(subject = this) {
    const [bits, none] = this.grf.format < 8 ? [7, 0xff] : [14, 0x7fff];
    for (let index = 1; index < MOST_PARTS; index++) {
      const { result } = ask(subject, "articulated_part", index);
      if (result === null || (result & none) === none) return;
      const id = result & ((1 << bits) - 1);
      const model = this.fleet.find(this, id);
      yield { id, model, isReversed: Boolean(result & (1 << bits)) };
      if (!model) return;
    }
  }

  /** How much of its cargo `subject` holds. */
  capacityOf(subject) {
    if (!this.canCarry) return 0;
    const isAbsolute = Boolean(this.property("misc_flags") & (1 << NO_DEFAULT_MULTIPLIER));
    const { result } = isAbsolute || subject.cargo !== this.cargo || subject.subtype ? ask(subject, "cargo_capacity") : { result: null };
    if (result !== null) return result;
    const usual = isAbsolute ? PLAIN_MULTIPLIER : this.cargo.multiplier;
    return Math.floor((changedProperty(subject, "cargo_capacity") * subject.cargo.multiplier + usual / 2) / usual);
  }

  /** In halves of the game's unit. */
  maxSpeedOf(subject) {
    return 4 * (askProperty(subject, "speed") || this.stored(VEHICLE_RULES.changed.speed)) || this.property("speed");
  }

  /** The years between which it leaves the list, which the game draws by lot. null if it never does. */
  get retirement() {
    const life = this.property("model_life");
    if (life === NEVER_EXPIRES) return null;
    const early = 12 * ((this.property("retire_early") << 24) >> 24);
    const { year, month } = dateOf(this.date);
    const months = (rise, extra, decline) => {
      const peak = rise + Math.max(0, extra + 12 * life - 96);
      return early ? clamp(peak - early, 0, peak + decline) : peak + decline;
    };
    const [first, last] = [months(7, 0, 120), months(38, 15, 247) + 17]; // It may also arrive 17 months late.
    return { first: year + Math.floor((month + first) / 12), last: year + Math.floor((month + last) / 12) };
  }

  /** What the purchase list says of it. */
  get figures() {
    return (this.knownFigures ??= purchaseFigures(this));
  }
}

function sumByCargo(holders) {
  const sums = new Map();
  for (const { cargo, capacity } of holders.filter((each) => each.capacity)) sums.set(cargo, (sums.get(cargo) ?? 0) + capacity);
  return sums;
}

function purchaseFigures(model) {
  const parts = [model, ...[...model.trailers()].map((trailer) => trailer.model).filter(Boolean)];
  const runningPrice = model.fact("runningPrice");
  return {
    parts,
    speed: model.maxSpeedOf(model) >> 1,
    power: 10 * changedProperty(model, "power"),
    weight: changedProperty(model, "weight") >> 2,
    capacities: sumByCargo(parts.map((part) => ({ cargo: part.cargo, capacity: part.capacityOf(part) }))),
    cost: model.grf.cost(VEHICLE_RULES.vehiclePrice, changedProperty(model, "cost_factor")),
    runningCost: runningPrice === null ? 0 : model.grf.cost(runningPrice, changedProperty(model, "running_cost_factor")),
    text: askText(model, "additional_text")?.trim() ?? "",
  };
}

/** As in the address. The first GRF's vehicles go by their ID alone. */
const vehicleKey = (scope, id) => (scope ? `${scope + 1}.${id}` : String(id));

/** All vehicles under the reader's choices. */
class Fleet {
  constructor(world) {
    const colour = (key) => world.number(key, [...COMPANY_COLOURS.keys()], 0);
    const { [VARIABLES.BUILD_DATE]: today, ...dates } = dateVariables(world);
    Object.assign(this, { world, today, colours: ["colour1", "colour2"].map(colour), globals: { ...data.rules.unsettled, ...dates } });
    this.grfs = data.vehicleTables.map((facts) => new VehicleGrf(world, facts));
    this.models = data.vehicles.filter((facts) => world.fact(facts.exists)).map((facts) => new Model(this, facts));
    this.byKey = new Map(this.models.map((model) => [model.key, model]));
    this.applySorts();
    for (const model of this.models) model.parent?.variants.push(model);
  }

  applySorts() {
    const moves = this.models.flatMap((model) => model.fact("moves").map(([grf, entry, id]) => ({ model, grf, entry, target: this.find(model, id) })));
    for (const { model, target } of moves.sort((first, second) => first.grf - second.grf || first.entry - second.entry)) {
      if (!target || target === model) continue;
      this.models.splice(this.models.indexOf(model), 1);
      this.models.splice(this.models.indexOf(target), 0, model);
    }
  }

  /** The vehicle that another means by an ID. */
  find(other, id) {
    return this.byKey.get(vehicleKey(other.facts.scope, id));
  }

  slotOf(cargo) {
    const slot = VEHICLE_RULES.cargoSlots[this.world.terrain.climate].indexOf(cargo?.label);
    return slot < 0 ? NOT_LISTED : slot;
  }

  /** In the order of the purchase list, with variants under their group. It omits the game's own that a set only removes. */
  get listed() {
    const withVariants = (depth) => (model) => [{ model, depth }, ...model.variants.flatMap(withVariants(depth + 1))];
    const isRemoved = ({ facts, absence, layers, ownName }) => facts.original && absence && !layers.length && ownName === null;
    return this.models.filter((model) => !model.parent).flatMap(withVariants(0)).filter(({ model }) => !isRemoved(model));
  }

  get sold() {
    return this.listed.map(({ model }) => model).filter((model) => !model.absence);
  }

  /** The vehicles on sale that have this one as a later part. */
  leadersOf(part) {
    this.leaders ??= this.sold.filter((model) => model.figures.parts.length > 1);
    return this.leaders.filter((model) => model !== part && model.figures.parts.includes(part));
  }
}

const fleets = new WeakMap();

function fleetOf(world) {
  if (!fleets.has(world)) fleets.set(world, new Fleet(world));
  return fleets.get(world);
}
