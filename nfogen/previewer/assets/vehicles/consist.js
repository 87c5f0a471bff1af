// A vehicle as it is built, refitted and loaded.

const FULL_LENGTH = 8;
const MOST_SUBTYPES = 256;
const HEADINGS = [[-1, -1], [-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1]];
const HEADING_NAMES = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
const FACING_WEST = HEADING_NAMES.indexOf("W");

class Part {
  constructor(consist, model, isReversed) {
    Object.assign(this, { consist, model, index: consist.parts.length, subtype: 0, amount: 0, length: FULL_LENGTH });
    this.cargo = model.canCarry || !this.index ? model.cargo ?? model.refits[0] ?? cargoOf("PASS") : consist.front.cargo;
    this.capacity = model.canCarry ? model.property("cargo_capacity") : 0;
    this.spriteNumber = model.spriteNumber + (isReversed ? 1 : 0);
    this.randomBits = consist.randomBits;
    this.leader = undefined; // The ID whose livery overrides apply to it.
  }

  get following() {
    return this.consist.parts.length - 1 - this.index;
  }

  /** How far it is behind the front. Each part leaves the depot once the one before has gone its own length. */
  get behind() {
    return this.consist.parts.slice(0, this.index).reduce((sum, part) => sum + part.length, 0);
  }

  /** How many parts with its ID are directly before and after it. */
  run() {
    const { parts } = this.consist;
    const count = (step) => {
      let same = 0;
      while (parts[this.index + step * (same + 1)]?.model === this.model) same++;
      return same;
    };
    return { before: count(-1), after: count(1) };
  }

  root() {
    const applies = ([cargo, , leader]) => leader === this.leader && [this.cargo.label, "default"].includes(cargo);
    const override = this.model.layers.find(applies);
    return override ? override[1] : this.model.layer(this.cargo.label);
  }

  byLoad(loaded, loading) {
    const sets = this.consist.activity.loads ? loading : loaded;
    return sets[Math.min(Math.floor((this.amount * sets.length) / Math.max(1, this.capacity)), sets.length - 1)];
  }

  variable(number, argument, reader) {
    return readVariable(BUILT_VARIABLES, this, number, argument, reader.grf);
  }

  askLength() {
    const answer = this.model.grf.format >= 8 ? askProperty(this, "length") : runCallback(this, VEHICLE_RULES.oldLengthCallback).result;
    return FULL_LENGTH - Math.min(answer ?? this.model.property("length"), FULL_LENGTH - 1);
  }

  refitsTo(cargo) {
    return this.model.canCarry && this.model.refits.includes(cargo);
  }

  /** The ID of the string that names a subtype of a cargo, or null. */
  subtypeString(cargo, subtype) {
    const before = { cargo: this.cargo, subtype: this.subtype };
    Object.assign(this, { cargo, subtype });
    const answer = ask(this, "cargo_subtype_text");
    Object.assign(this, before);
    return this.model.grf.format < 8 && answer.result === 0xff ? null : namedString(answer)?.id ?? null;
  }
}

/** It is built in its depot, with its default cargo. `undefinedPart` is the ID of a part that no GRF defines. */
class Consist {
  constructor(model, randomBits = 0) {
    const { world } = model;
    Object.assign(this, { parts: [], randomBits, activity: IN_DEPOT, direction: HEADING_NAMES.indexOf("SW"), maxSpeed: 0 });
    this.type = model.type ?? world.types.find((type) => (type.kind === "tram") === model.hasFlag("TRAM"));
    this.isWired = world.hasFlag(this.type, "CATENARY");
    this.parts.push(new Part(this, model));
    const trailers = [];
    for (const trailer of model.trailers(this.front)) {
      trailers.push(trailer);
      this.front.leader = model.id; // Until it is built, the game takes each part with one behind it for its own leader.
    }
    this.undefinedPart = trailers.find((trailer) => !trailer.model)?.id;
    for (const trailer of trailers.filter((each) => each.model)) this.parts.push(new Part(this, trailer.model, trailer.isReversed));
    for (const part of this.parts.slice(0, -1)) part.leader = part.model.id;
    this.measure(this.parts);
  }

  get front() {
    return this.parts[0];
  }

  get length() {
    return this.parts.reduce((sum, part) => sum + part.length, 0);
  }

  get allowedSpeed() {
    return Math.min(this.maxSpeed, this.front.model.world.property(this.type, "speed_limit").stored || Infinity);
  }

  measure(refitted) {
    for (const part of refitted) part.capacity = part.model.capacityOf(part);
    for (const part of this.parts) part.leader = part.index ? this.front.model.id : undefined;
    for (const part of this.parts) part.length = part.askLength();
    this.maxSpeed = this.front.model.maxSpeedOf(this.front);
  }

  /** The one that it is built for comes first. */
  get cargoes() {
    const carrying = this.parts.filter((part) => part.model.canCarry);
    const refits = carrying.flatMap((part) => part.model.refits);
    const { fleet } = this.front.model;
    refits.sort((first, second) => fleet.slotOf(first) - fleet.slotOf(second));
    return [...new Set([carrying[0]?.model.cargo ?? this.front.cargo, ...refits])];
  }

  /** The subtypes that the refit window offers, as a number and a text. The first part names them, and later ones must agree. */
  subtypes(cargo) {
    const [first, ...later] = this.parts.filter((part) => part.refitsTo(cargo));
    const asked = later.filter((part) => part.model.uses("cargo_subtype_text"));
    const found = new Map();
    for (let subtype = 0; first && subtype < MOST_SUBTYPES; subtype++) {
      const [id, ...others] = [first, ...asked].map((part) => part.subtypeString(cargo, subtype));
      if ([id, ...others].includes(null)) break;
      if (!found.has(id) && others.every((other) => other === id)) found.set(id, subtype);
    }
    return [...found].map(([id, subtype]) => [subtype, new TextWriter(first.model.grf).string(id).trim()]);
  }

  refit(cargo, subtype) {
    const refitted = this.parts.filter((part) => part.refitsTo(cargo));
    for (const part of refitted) Object.assign(part, { cargo, subtype });
    this.measure(refitted);
  }

  fill(percent) {
    for (const part of this.parts) part.amount = Math.ceil((part.capacity * percent) / 100);
  }
}
