// What the reader has chosen, which lives in the address so that it survives a reload, and the facts that follow.

const TERRAINS = {
  temperate: { name: "Temperate", climate: 0, type: 0 },
  arctic: { name: "Arctic, grass", climate: 1, type: 0 },
  snow: { name: "Arctic, snow", climate: 1, type: 4, bare: true },
  tropic: { name: "Tropic, grass", climate: 2, type: 0 },
  desert: { name: "Tropic, desert", climate: 2, type: 1, bare: true },
  rainforest: { name: "Tropic, rainforest", climate: 2, type: 2 },
  toyland: { name: "Toyland", climate: 3, type: 0 },
};
const ZONES = ["Outside town", "Outskirts", "Outer suburb", "Inner suburb", "Town centre"];
const MONTHS = "January February March April May June July August September October November December".split(" ");
const ZOOMS = [1, 2, 4];
const YEAR_INPUT = data.inputs.findIndex((input) => input.factor === "YEAR");
const typesByLabel = new Map(data.types.map((type) => [type.label, type]));

/**
 * The views besides the overview. A script adds its own with `VIEWS.push`.
 *
 * A view has the `key` that opens it in the address, and `title(world)` and `content(world)`. It may have a `link`,
 * which is its text in the header, a usual `zoom`, and `isOpen(world)` if it needs more than its key.
 * `switches` names those that it always offers. `inPlace` has a function for each choice that needs no new content.
 */
const VIEWS = [];
const viewOf = (choices) => Object.fromEntries(VIEWS.map(({ key }) => [key, choices.get(key)]));
const noView = () => viewOf(new URLSearchParams());

class World {
  constructor(choices) {
    const year = Number.parseInt(choices.get("year"), 10);
    this.choices = choices;
    this.openType = typesByLabel.get(choices.get("type"));
    this.terrainKey = Object.hasOwn(TERRAINS, choices.get("terrain")) ? choices.get("terrain") : "temperate";
    this.terrain = TERRAINS[this.terrainKey];
    this.zone = this.number("zone", [...ZONES.keys()], 0);
    this.year = year >= 0 ? Math.min(year, data.rules.lastYear) : data.year;
    this.month = this.number("month", [...MONTHS.keys()], 0);
    this.depth = this.number("depth", [8], 32);
    this.randomBits = this.number("random", [0, 1, 2, 3], null);
    this.hidden = new Set(choices.get("hide")?.split(" ").filter(Boolean));
    this.inputs = data.inputs.map((input) => {
      const values = input.values.map(([value]) => value);
      if (input.factor === "CLIMATE") return this.terrain.climate;
      if (input.factor === "YEAR") return values.findLast((value) => value <= this.year) ?? values[0];
      return this.number(input.key, values, input.usual);
    });
    this.drivesOnRight = this.inputs[data.inputs.findIndex((input) => input.factor === "DRIVING_SIDE")] !== 0;
    this.guessed = new Set(); // The names of the inputs that some fact was never loaded with, as they are chosen.
    this.chosenCases = new Map();
    for (const guard of data.guards) this.fact(guard);
    this.selected = new Map();
    this.types = data.types.filter((type) => this.fact(type.exists));
    this.view = VIEWS.find((view) => choices.has(view.key) && (view.isOpen?.(this) ?? true)) ?? OVERVIEW;
    this.zoom = this.number("zoom", ZOOMS, this.view.zoom ?? 1);
  }

  /** A choice that is one of some numbers. */
  number(key, allowed, usual) {
    const chosen = Number(this.choices.get(key) || NaN);
    return allowed.includes(chosen) ? chosen : usual;
  }

  /** A fact is a list of its one value, or has several `values` and `cases` that choose among them by some inputs. */
  fact(fact) {
    if (Array.isArray(fact)) return fact[0] ?? null;
    if (!this.chosenCases.has(fact.cases)) this.chosenCases.set(fact.cases, this.chosenCase(data.cases[fact.cases]));
    return fact.values[this.chosenCases.get(fact.cases)];
  }

  chosenCase({ by, chosen }) {
    const wanted = by.map((index) => this.inputs[index]);
    const likeness = (key) => key.split(",").filter((value, index) => Number(value) === wanted[index]).length;
    const found = chosen[wanted.join()];
    if (found === undefined) {
      for (const index of by) this.guessed.add(data.inputs[index].name);
      return chosen[Object.keys(chosen).reduce((best, key) => (likeness(key) > likeness(best) ? key : best))];
    }
    const besideYear = by.map((index) => (index === YEAR_INPUT ? this.otherLoadedYear : this.inputs[index]));
    if (chosen[besideYear.join()] !== found) this.guessed.add(data.inputs[YEAR_INPUT].name);
    return found;
  }

  /** Only some years were loaded. What is the same in this one and in `inputs` counts as known for those between. */
  get otherLoadedYear() {
    const loaded = this.inputs[YEAR_INPUT];
    const others = data.inputs[YEAR_INPUT].values.map(([year]) => year).filter((year) => year !== loaded);
    return loaded === this.year ? loaded : others.find((year) => year > this.year) ?? others.at(-1) ?? loaded;
  }

  name(type) {
    return this.fact(type.name)?.trim() || type.label;
  }

  property(type, key) {
    return this.fact(type.properties[key]);
  }

  hasFlag(type, flag) {
    return this.property(type, "flags").value.includes(flag);
  }

  /** The types of one of its lists that exist. */
  listed(type, key) {
    const labels = this.property(type, key).value;
    return this.types.filter((each) => labels.includes(each.label));
  }

  layer(type, name) {
    return type.layers[name] ? this.fact(type.layers[name]) : null;
  }

  /** The type of this kind that shares tiles with those of the other. */
  partner(kind) {
    const types = this.types.filter((type) => type.kind === kind);
    const chosen = types.find((type) => type.label === this.choices.get(kind));
    return chosen ?? types.find((type) => this.layer(type, "underlay")) ?? types[0];
  }

  /** The number of one of the game's own sprites, or of what a GRF has put in its place. */
  defaultSprite(name, index) {
    const replaced = data.replaced[name][index];
    return (replaced && this.fact(replaced)) ?? data.defaults[this.terrain.climate][name]?.[index] ?? null;
  }

  /** The choices with some changed. null drops one. */
  changed(changes) {
    const choices = new URLSearchParams(this.choices);
    for (const [key, value] of Object.entries({ at: null, ...changes })) {
      if (value === null) choices.delete(key);
      else choices.set(key, value);
    }
    return choices;
  }

  /** A choice without a value is written as its key alone, as in `#vehicles`. */
  address(changes) {
    return `#${this.changed(changes)}`.replace(/=(?=&|$)/g, "");
  }

  /** The address of another view, with the same switches. */
  addressOf(key, value = "") {
    return this.address({ ...noView(), [key]: value });
  }
}
