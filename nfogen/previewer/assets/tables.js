// The tables: properties, layers, and who drives where.

const MAIN_PROPERTIES = {
  speed_limit: "Speed limit",
  construction_cost: "Build cost",
  maintenance_cost: "Upkeep",
  introduction_date: "Date",
  sort_order: "Order",
  map_colour: "Map colour",
  flags: "Flags",
};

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

function drivingMatrix(world, kind) {
  const types = world.types.filter((type) => type.kind === kind);
  const rows = types.map((type) => {
    const powered = world.listed(type, "powered");
    const marks = types.map((other) => {
      const drives = powered.includes(other);
      const title = `A vehicle for ${type.label} ${drives ? "drives" : "cannot drive"} on ${other.label}`;
      return element("td", { class: drives ? "yes" : null, title }, drives ? "✓" : "");
    });
    return [typeTitle(world, type), marks];
  });
  const headings = [`A vehicle for this ${kind} drives on`, ...types.map((type) => typeLink(world, type, code(type.label)))];
  return [table("matrix", headings, rows), vehiclesByType(world, types)];
}
