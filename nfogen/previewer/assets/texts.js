// Figures, dates and a GRF's texts, as the game writes them in English with metric units.

const DAYS_IN_400_YEARS = 146097;
const FIRST_GRF_STRING = 0xd000;
const MOST_NESTED_TEXTS = 8;

const NUMBER_FORMAT = new Intl.NumberFormat("en-GB");
const numberText = (number) => NUMBER_FORMAT.format(number);
const counted = (number, noun) => `${numberText(number)} ${noun}${number === 1 ? "" : "s"}`;
const money = (pounds) => (pounds < 0 ? `-£${numberText(-pounds)}` : `£${numberText(pounds)}`);

/** A speed in the game's own unit, which is close to a km/h. */
function speedIn(unit, speed) {
  const [times, divisor] = data.rules.speedUnits[unit];
  return `${numberText(Math.trunc((speed * times) / divisor))} ${unit}`;
}

const speedText = (speed) => `${speedIn("km/h", speed)} (${speedIn("mph", speed)})`;

/** The calendar repeats every 400 years, and `Date` holds only some of the game's. */
function dateOf(days) {
  const date = new Date(Date.UTC(2000, 0, 1 + (days % DAYS_IN_400_YEARS)));
  const year = date.getUTCFullYear() - 2000 + 400 * Math.trunc(days / DAYS_IN_400_YEARS);
  return { year, month: date.getUTCMonth(), day: date.getUTCDate() };
}

function dateText(days) {
  const { year, month, day } = dateOf(days);
  return [String(year).padStart(4, "0"), ...[month + 1, day].map((part) => String(part).padStart(2, "0"))].join("-");
}

function monthText(days) {
  const { year, month } = dateOf(days);
  return `${MONTHS[month].slice(0, 3)} ${year}`;
}

function dayText(days) {
  const { day } = dateOf(days);
  const ending = day >= 11 && day <= 13 ? "th" : ["th", "st", "nd", "rd"][day % 10] ?? "th";
  return `${day}${ending} ${monthText(days)}`;
}

/** `cargo` has a `name` and a `unit`. */
function amountText(cargo, amount, { named = true } = {}) {
  const units = amount === 1 && cargo.unit !== "litres" ? cargo.unit.replace(/s$/, "") : cargo.unit;
  const measure = [numberText(cargo.unit === "litres" ? 1000 * amount : amount), units].filter(Boolean).join(" ");
  if (!units) return `${measure} ${cargo.name}`;
  return named ? `${measure} of ${cargo.name}` : measure;
}

/** The bytes that a callback leaves in its registers for the codes of its text. */
class TextStack {
  constructor(values) {
    this.bytes = values.flatMap((value) => [0, 8, 16, 24].map((shift) => (value >>> shift) & 0xff));
  }

  unsigned(size) {
    return this.bytes.splice(0, size).reduceRight((value, byte) => value * 256 + byte, 0);
  }

  signed(size) {
    if (size === 8) return this.unsigned(4) + this.signed(4) * 2 ** 32;
    const value = this.unsigned(size);
    return value >= 2 ** (8 * size - 1) ? value - 2 ** (8 * size) : value;
  }

  push(word) {
    this.bytes.unshift(word & 0xff, word >> 8);
  }

  /** The fourth word comes to the top. */
  rotate() {
    this.bytes.unshift(...this.bytes.splice(6, 2));
  }
}

const hexadecimal = (number) => number.toString(16).toUpperCase();
const since1920 = (text) => (days) => text(days + data.rules.daysTo1920);

// For each code that prints a number: how it reads the stack, how many bytes, and its text.
const NUMBER_CODES = {
  COMMA: ["signed", 4, numberText],
  SIGNED_WORD: ["signed", 2, numberText],
  UNSIGNED_WORD: ["unsigned", 2, numberText],
  BYTE_S: ["signed", 1, numberText],
  BYTE_HEX: ["unsigned", 1, hexadecimal],
  WORD_HEX: ["unsigned", 2, hexadecimal],
  HEX: ["unsigned", 4, hexadecimal],
  QWORD_HEX: ["unsigned", 8, hexadecimal],
  CURRENCY: ["signed", 4, money],
  CURRENCY_QWORD: ["signed", 8, money],
  DATE1920_LONG: ["unsigned", 2, since1920(dayText)],
  DATE1920_SHORT: ["unsigned", 2, since1920(monthText)],
  DATE_LONG: ["unsigned", 4, dayText],
  DATE_SHORT: ["unsigned", 4, monthText],
  VELOCITY: ["signed", 2, (speed) => speedIn("km/h", speed)],
  VOLUME: ["signed", 2, (volume) => `${numberText(1000 * volume)} litres`],
  VOLUME_SHORT: ["signed", 2, (volume) => `${numberText(1000 * volume)} l`],
  WEIGHT: ["unsigned", 2, (weight) => counted(weight, "tonne")],
  WEIGHT_SHORT: ["unsigned", 2, (weight) => `${numberText(weight)} t`],
  POWER: ["unsigned", 2, (power) => `${numberText(power)} hp`],
  FORCE: ["unsigned", 4, (force) => `${numberText(Math.round(force / 1000))} kN`],
  STATION: ["unsigned", 2, () => "(a station)"],
};

/** Writes out one text. `source` has `pieces(id)` for a GRF's strings, and `cargo(number)` for its cargoes. */
class TextWriter {
  constructor(source, values = []) {
    Object.assign(this, { source, stack: new TextStack(values), depth: 0 });
  }

  string(id) {
    const pieces = id ? this.source.pieces(id) : []; // A code that got no value reads 0, which is the empty text.
    if (!pieces) return id >= FIRST_GRF_STRING ? "(undefined string)" : `(the game's text 0x${hexadecimal(id)})`;
    if (this.depth >= MOST_NESTED_TEXTS) return "…";
    this.depth++;
    const text = this.write(pieces);
    this.depth--;
    return text;
  }

  /** A plural may go by a value that is printed after it, so plurals are chosen last. */
  write(pieces) {
    const values = [];
    const texts = pieces.map((piece) => (typeof piece === "string" || piece[0] === "PLURAL" ? piece : this.code(piece, values)));
    const plural = ([, value, one, more]) => this.write(Math.abs(values[value]) === 1 ? one : more);
    return texts.map((text) => (typeof text === "string" ? text : plural(text))).join("");
  }

  code([name, word], values) {
    const take = (how, size) => values[values.push(this.stack[how](size)) - 1];
    if (name in NUMBER_CODES) {
      const [how, size, text] = NUMBER_CODES[name];
      return text(take(how, size));
    }
    if (name === "STRING") return this.string(take("unsigned", 2));
    if (name.startsWith("CARGO_")) {
      const cargo = this.source.cargo(take("unsigned", 2));
      if (name === "CARGO_NAME") return capitalised(cargo.name);
      const amount = take("unsigned", 2);
      return name === "CARGO_TINY" ? numberText(amount) : amountText(cargo, amount, { named: name === "CARGO_LONG" });
    }
    if (name === "SKIP") this.stack.unsigned(2);
    if (name === "ROTATE") this.stack.rotate();
    if (name === "PUSH_WORD") this.stack.push(word);
    return "";
  }
}
