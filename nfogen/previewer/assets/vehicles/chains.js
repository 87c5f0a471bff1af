// Following a vehicle's chains for sprites, callback results and texts.
//
// A subject is a `Model`, as the purchase list has it, or a built `Part`. Both have a `model` and `variable`.

const VEHICLE_RULES = data.vehicleRules;
const NO_CALLBACK = 0;
const NO_TEXT = 0x400;
const TEXT_IN_REGISTER = 0x40f;
const FIRST_OWN_REGISTER = data.rules.countRegister;
const MOST_STACKED_SPRITES = 8;
const IMAGE_TYPES = { onMap: 0x00, inDepot: 0x10, purchase: 0x20 };
const [PARENT_SWITCHES, RELATIVE_SWITCH] = [[0x82, 0x83, 0x86, 0x8a], 0x84];

class VehicleWalk extends Walk {
  constructor(subject, callback, info) {
    const { world, globals } = subject.model.fleet;
    super(world, data.vehicleChains, globals);
    Object.assign(this, { subject, callback, info });
  }

  /** The set, result or failure in which the subject's chain ends. */
  end() {
    return this.endFrom(this.subject.root());
  }

  follow(reference) {
    const end = super.follow(reference);
    return end?.[0] === "loads" ? this.subject.byLoad(end[1], end[2]) ?? null : end;
  }

  register(offset) {
    return this.registers.get(FIRST_OWN_REGISTER + offset) ?? 0;
  }

  variable(number, argument, scope) {
    if (number === VARIABLES.CALLBACK) return this.callback;
    if (number === VARIABLES.CALLBACK_INFO) return this.info;
    if (number === data.rules.moreCallbackInfo) return 0;
    if (number in this.variables) return this.variables[number];
    const subject = this.inScope(scope);
    if (number === VARIABLES.RANDOM_BITS) return (subject?.randomBits ?? 0) << 8;
    return number === data.rules.otherVehicle ? this.ofOtherPart(subject, argument) : subject.variable(number, argument, this.subject.model);
  }

  inScope([kind, distance]) {
    const { subject } = this;
    if (!subject.consist) return subject;
    if (kind !== RELATIVE_SWITCH) return PARENT_SWITCHES.includes(kind) ? subject.consist.front : subject;
    const count = distance & 0x0f || this.register(0);
    const starts = [subject.index, subject.index, 0, subject.index - subject.run().before];
    return subject.consist.parts[starts[distance >> 6] + (distance >> 6 === 1 ? -count : count)];
  }

  /** The game refuses it in callbacks whose results it keeps. Of those asked here, it allows only the colour's. */
  ofOtherPart(subject, number) {
    const isAllowed = [NO_CALLBACK, VEHICLE_RULES.callbacks.colour_mapping[0]].includes(this.callback);
    if (!subject.consist || !isAllowed || number === data.rules.otherVehicle) return undefined;
    const other = subject.consist.parts[subject.index + this.register(0x0f)];
    if (!other) return 0;
    return number === VARIABLES.RANDOM_BITS ? other.randomBits << 8 : other.variable(number, this.register(0x0e), this.subject.model);
  }
}

/** The `result` of a callback, which is null if it fails, and the `walk` that gave it. */
function runCallback(subject, number, info = 0) {
  const walk = new VehicleWalk(subject, number, info);
  const end = walk.end();
  return { result: end?.[0] === "result" ? end[1] : null, walk };
}

/** A callback by its name in NML. It fails unless the vehicle has switched it on. */
function ask(subject, name, info) {
  return subject.model.uses(name) ? runCallback(subject, VEHICLE_RULES.callbacks[name][0], info) : { result: null };
}

const askProperty = (subject, name) => runCallback(subject, VEHICLE_RULES.propertyCallback, VEHICLE_RULES.changed[name]).result;
const changedProperty = (subject, name) => askProperty(subject, name) ?? subject.model.property(name);

/** The ID of the string that a callback's answer names, and the values for its codes. null if it names none. */
function namedString({ result, walk }) {
  if (result === null) return null;
  const values = Array.from({ length: data.rules.release >= 15 ? 16 : 6 }, (_, offset) => walk.register(offset));
  if (result === TEXT_IN_REGISTER && data.rules.release >= 15) return { id: values[0], values: values.slice(1) };
  return result < NO_TEXT ? { id: FIRST_GRF_STRING + result, values } : null;
}

function askText(subject, name, info) {
  const named = namedString(ask(subject, name, info));
  return named && new TextWriter(subject.model.grf, named.values).string(named.id);
}

/** The recolour sprite that a vehicle's sprites get unless they name their own. */
function usualRecolour(subject) {
  const [first, second] = subject.model.fleet.colours;
  const { result } = ask(subject, "colour_mapping");
  const own = (result ?? 0) & 0x3fff;
  if (result !== null && !(result & 0x4000)) return own;
  if (!subject.model.hasFlag("2CC")) return (own || data.colours.firstOf1CC) + first;
  return (own || data.colours.firstOf2CC) + first + COMPANY_COLOURS.length * second;
}

/** A vehicle's own sprites from the bottom up. Each has its `view`, and a `recolour` or 0 for the usual one. */
function stackedSprites(subject, direction, imageType) {
  const isStacked = subject.model.hasFlag("SPRITE_STACK");
  const found = [];
  for (let level = 0; level < MOST_STACKED_SPRITES; level++) {
    const walk = new VehicleWalk(subject, NO_CALLBACK, imageType | (level << 8));
    const end = walk.end();
    const sprites = end?.[0] === "set" ? data.vehicleChains.sets[end[1]] : [];
    const control = isStacked ? walk.register(0) : 0;
    const view = direction % sprites.length;
    if (sprites.length) found.push({ sprite: sprites[view], view, level: isStacked ? level : null, recolour: control & 0xffff });
    if (!(control >>> 31)) break;
  }
  return found;
}
