// Follows a layer's switches for one tile. It is the twin of `select` in the loader, and is tested against it.

const VARIABLES = data.rules.variables;
const RESULT_BITS = 0x7fff;
const FAILED = 0xffff;
const ALL_ONES = 0xffffffff;

const quotient = (left, right) => (right ? Math.trunc(left / right) : left);
const remainder = (left, right) => (right ? left % right : left);
const compare = (left, right) => (left >= right) + (left > right);

// Each takes both sides unsigned, and then signed.
const OPERATORS = {
  ADD: (a, b) => a + b,
  SUBTRACT: (a, b) => a - b,
  MIN: (_a, _b, a, b) => Math.min(a, b),
  MAX: (_a, _b, a, b) => Math.max(a, b),
  UNSIGNED_MIN: (a, b) => Math.min(a, b),
  UNSIGNED_MAX: (a, b) => Math.max(a, b),
  DIVIDE: (_a, _b, a, b) => quotient(a, b),
  MODULO: (_a, _b, a, b) => remainder(a, b),
  UNSIGNED_DIVIDE: quotient,
  UNSIGNED_MODULO: remainder,
  MULTIPLY: Math.imul,
  AND: (a, b) => a & b,
  OR: (a, b) => a | b,
  XOR: (a, b) => a ^ b,
  STORE: (a) => a,
  STORE_PERMANENT: (a) => a,
  TAKE: (_a, b) => b,
  ROTATE: (a, b) => (a >>> b) | (a << (32 - (b & 31))),
  COMPARE: (_a, _b, a, b) => compare(a, b),
  UNSIGNED_COMPARE: compare,
  SHIFT_LEFT: (a, b) => a << b,
  UNSIGNED_SHIFT_RIGHT: (a, b) => a >>> b,
  SHIFT_RIGHT: (_a, b, a) => a >> b,
};

class TooComplex extends Error {}

class Walk {
  /** `chains` has the switches of one feature, and what they name by number. */
  constructor(world, chains, variables) {
    Object.assign(this, { world, chains, variables, registers: new Map(), last: 0, steps: 0, depth: 0 });
  }

  /** Where a chain ends. One that takes too many steps fails. */
  endFrom(root) {
    try {
      return this.follow(root);
    } catch (error) {
      if (error instanceof TooComplex) return null;
      throw error;
    }
  }

  follow(reference) {
    while (reference?.[0] === "switch") {
      if (++this.steps > data.rules.maxSteps) throw new TooComplex();
      reference = this.asLoaded(this.choose(this.world.fact(this.chains.switches[reference[1]])));
    }
    return reference;
  }

  /** A result or a term, which a setting may have changed while the GRF loaded. */
  asLoaded(part) {
    return part?.[0] === "patched" ? this.world.fact(this.chains.patched[part[1]]) : part;
  }

  choose([targets, scope, firstRandomBit, bits, terms, ranges, calls]) {
    if (firstRandomBit !== null) {
      const random = firstRandomBit < 32 ? this.variable(VARIABLES.RANDOM_BITS, 0, scope) >> 8 >> firstRandomBit : 0;
      return targets[random & (targets.length - 1)];
    }
    const isComputed = (target) => target?.[0] === "result" && target[1] === null;
    const value = this.compute(bits, terms, calls, scope);
    if (value === undefined) return isComputed(targets[0]) ? null : targets[0];
    this.last = value;
    const target = targets.at(ranges.findIndex(([low, high]) => low <= value && value <= high));
    return isComputed(target) || !ranges.length ? ["result", value & RESULT_BITS] : target;
  }

  /** Gives undefined if the game lacks a variable. */
  compute(bits, terms, calls, scope) {
    const unsigned = (value) => (value << (32 - bits)) >>> (32 - bits);
    const signed = (value) => (value << (32 - bits)) >> (32 - bits);
    let total = 0;
    for (const term of terms) {
      const [operator, variable, argument, shift, mask, adjust, add, divisor, fixedNumber] = this.asLoaded(term);
      const fixed = fixedNumber === null ? null : this.world.fact(this.chains.fixed[fixedNumber]);
      const read = variable === VARIABLES.INDIRECT
        ? fixed?.[total] ?? this.read(argument, total, calls, scope)
        : fixed ?? this.read(variable, argument ?? 0, calls, scope);
      if (read === undefined) return undefined;
      let value = (read >>> shift) & mask;
      const adjustment = OPERATORS[data.rules.adjustments[adjust]];
      if (adjustment) value = adjustment(0, 0, (signed(value) + signed(add)) | 0, signed(divisor || 1));
      const name = data.rules.operators[operator] ?? "TAKE";
      if (name === "STORE" && unsigned(value) <= data.rules.lastRegister) this.registers.set(unsigned(value), signed(total));
      total = unsigned(OPERATORS[name](total, unsigned(value), signed(total), signed(value)));
    }
    return total;
  }

  read(variable, argument, calls, scope) {
    if (variable === VARIABLES.ALL_ONES) return ALL_ONES;
    if (variable === VARIABLES.REGISTER) return this.registers.get(argument) ?? 0;
    if (variable === VARIABLES.LAST_RESULT) return this.last;
    if (variable !== VARIABLES.PROCEDURE) return this.variable(variable, argument, scope);
    if (++this.depth > data.rules.maxDepth) throw new TooComplex();
    const end = this.follow(calls.find(([number]) => number === argument)?.[1]);
    this.depth--;
    return end?.[0] === "result" ? end[1] : FAILED;
  }

  /** A subclass also gets the argument, and a `scope` of the switch's kind and, for a random switch, its distance. */
  variable(number) {
    return this.variables[number];
  }
}

const isLeapYear = (year) => year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
const daysBefore = (year) => 365 * year + Math.ceil(year / 4) - Math.ceil(year / 100) + Math.ceil(year / 400);

/** On the first day of a month. */
function dateVariables({ year, month }) {
  const isLeap = isLeapYear(year);
  const dayOfYear = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334][month] + (isLeap && month > 1 ? 1 : 0);
  const days = daysBefore(year) + dayOfYear;
  const sinceThe1920s = [Math.max(days - data.rules.daysTo1920, 0), Math.min(Math.max(year - 1920, 0), 170)];
  const values = [...sinceThe1920s, month | (isLeap << 15) | (dayOfYear << 16), days, year];
  const byNumber = data.rules.dateVariables.map((variable, index) => [variable, values[index]]);
  return { ...Object.fromEntries(byNumber), [VARIABLES.BUILD_DATE]: days };
}

function tracksVariable(world, grf, { road, tram, rail }) {
  const index = (type, part) => (type && world.fact(type.tracks)?.[part][grf]) ?? data.rules.noTrack;
  return index(road, 0) | (index(tram, 0) << 8) | (index(rail ? road ?? tram : null, 1) << 16);
}

/** The sprites of a type's layer on a tile, or null. `tile` has terrain, zone, random, closed, road, tram and rail. */
function select(world, type, name, tile) {
  const layer = world.layer(type, name);
  if (!layer) return null;
  const key = JSON.stringify([layer.root, tile.terrain, tile.zone, tile.random, tile.closed, tile.rail, tile.road?.label, tile.tram?.label]);
  if (!world.selected.has(key)) {
    const end = endOf(world, layer, tile);
    world.selected.set(key, end?.[0] === "set" ? data.typeChains.sets[end[1]] : null);
  }
  return world.selected.get(key);
}

function endOf(world, layer, tile) {
  const variables = {
    ...data.rules.unsettled,
    ...dateVariables(world),
    [VARIABLES.TERRAIN]: tile.terrain,
    [VARIABLES.CROSSING]: tile.closed ? 1 : 0,
    [VARIABLES.TOWN_ZONE]: tile.zone,
    [VARIABLES.RANDOM_BITS]: tile.random << 8,
    [VARIABLES.TRACKS]: data.rules.release >= 15 ? tracksVariable(world, layer.grf, tile) : undefined,
  };
  return new Walk(world, data.typeChains, variables).endFrom(layer.root);
}
