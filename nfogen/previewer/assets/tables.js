// The tables: properties, layers, who drives where, and when each type arrives.

const MAIN_PROPERTIES = {
  speed_limit: "Speed limit",
  construction_cost: "Build cost",
  maintenance_cost: "Upkeep",
  introduction_date: "Date",
  sort_order: "Order",
  map_colour: "Map colour",
  flags: "Flags",
};
const MOST_VEHICLE_NAMES = 3;
const PLAYED_YEARS = { first: 1500, last: 2500 };

const typeLink = (world, type, text = world.name(type)) => element("a", { href: world.addressOf("type", type.label), title: world.name(type) }, text);
const typeTitle = (world, type) => [typeLink(world, type), " ", dim(code(type.label))];
const cell = (...content) => element("td", {}, content);

/** Each row is its heading, its cells and perhaps a class. */
function table(name, headings, rows) {
  const head = element("tr", {}, headings.map((heading) => element("th", { scope: "col" }, heading)));
  const body = rows.map(([heading, row, kind]) => element("tr", { class: kind }, element("th", { scope: "row" }, heading), row));
  return element("div", { class: "scroll" }, element("table", { class: name }, element("thead", {}, head), element("tbody", {}, body)));
}

/** What no GRF has set is dimmed. */
function propertyValue(property) {
  if (!property) return dim("default");
  const text = Array.isArray(property.value) ? property.value.join(", ") || "none" : property.value;
  const swatch = property.colour && element("span", { class: "swatch", style: `background: ${property.colour}` });
  return [swatch, property.line ? text : dim(text)];
}

function propertyTable(world) {
  const values = (type) => Object.keys(MAIN_PROPERTIES).map((key) => cell(propertyValue(world.property(type, key))));
  const rows = world.types.map((type) => [typeTitle(world, type), [cell(type.kind), values(type)]]);
  return table("properties", ["Type", "Kind", ...Object.values(MAIN_PROPERTIES)], rows);
}

function ownPropertyTable(world, type) {
  const rows = Object.entries(data.propertyNames[type.kind]).map(([key, name]) => {
    const property = world.property(type, key);
    return [code(name), [cell(propertyValue(property)), cell(dim(code(property?.line ?? "")))]];
  });
  return table("", ["Property", "Value", "Set at"], rows);
}

/** On a plain tile. */
function spriteCount(world, type, layer) {
  const tile = { terrain: world.terrain.type, zone: world.zone, random: world.randomBits ?? 0, [type.kind]: type };
  return select(world, type, layer, tile)?.length ?? 0;
}

function layerTable(world, type) {
  const rows = Object.keys(type.layers).map((name) => {
    const [layer, count] = [world.layer(type, name), spriteCount(world, type, name)];
    const needed = data.layers[name];
    const sprites = element("span", { class: count < needed ? "error" : null }, `${Math.min(count, needed)} of ${needed}`);
    return [element("code", { title: layer?.line }, name), cell(layer ? sprites : dim("not given"))];
  });
  return table("", ["Layer", "Sprites"], rows);
}

function vehicleNames(vehicles, type) {
  const names = [...new Set(vehicles.filter(([, label]) => label === type.label).map(([name]) => name))];
  const rest = names.length - MOST_VEHICLE_NAMES;
  const text = names.slice(0, MOST_VEHICLE_NAMES).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
  return names.length > 0 && element("div", { class: "dim", title: names.join(", ") }, text);
}

function drivingMatrix(world, kind) {
  const types = world.types.filter((type) => type.kind === kind);
  const vehicles = data.vehicles.map((fact) => world.fact(fact)).filter(Boolean);
  const rows = types.map((type) => {
    const powered = world.listed(type, "powered");
    const marks = types.map((other) => {
      const drives = powered.includes(other);
      const title = `A vehicle for ${type.label} ${drives ? "drives" : "cannot drive"} on ${other.label}`;
      return element("td", { class: drives ? "yes" : null, title }, drives ? "✓" : "");
    });
    return [[typeTitle(world, type), vehicleNames(vehicles, type)], marks];
  });
  return table("matrix", [`A vehicle for this ${kind} drives on`, ...types.map((type) => typeLink(world, type, code(type.label)))], rows);
}

function arrivalCause(world, type, arrival) {
  const hidden = world.hasFlag(type, "HIDDEN") ? "; hidden from the player" : "";
  if (!arrival) return `only with a vehicle from another set${hidden}`;
  const vehicle = arrival.vehicle === null ? "" : `with ${arrival.vehicle || "the game's own vehicles"}`;
  return (vehicle || (arrival.by === type.label ? "by its date" : `with ${arrival.by}`)) + hidden;
}

/** Whole decades around some years. Sets use far-off years to mean "always" or "never", so those are left out. */
function timelineSpan(years) {
  const near = [data.year, ...years.filter((year) => year >= PLAYED_YEARS.first && year <= PLAYED_YEARS.last)];
  const decade = (year) => year - (year % 10);
  return [decade(Math.min(...near) - 10), decade(Math.max(...near) + 19)];
}

/** A bar runs from a type's arrival on. Those that come after the chosen year are faint. */
function timeline(world) {
  const events = world.types.map((type) => ({ type, arrival: world.fact(type.arrival) }));
  const yearOf = ({ arrival }) => arrival?.year ?? Number.MAX_SAFE_INTEGER;
  events.sort((first, second) => yearOf(first) - yearOf(second) || first.arrival?.date.localeCompare(second.arrival.date) || 0);
  const [first, last] = timelineSpan(events.map(yearOf));
  const rows = events.map(({ type, arrival }) => {
    const bar = arrival && element("div", { class: "bar", style: `margin-left: ${100 * clamp((arrival.year - first) / (last - first), 0, 1)}%` });
    const date = arrival ? (arrival.year > 1 ? arrival.date : "always") : "never";
    const row = [cell(date), cell(dim(arrivalCause(world, type, arrival))), cell(bar)];
    return [typeTitle(world, type), row, arrival?.year > world.year ? "later" : null];
  });
  return table("timeline", ["Type", "Arrives", "How", `${first} to ${last}`], rows);
}
