// The view of all vehicles, and what the overview says of them.

const MOST_IN_OVERVIEW = 24;
const MOST_LEADERS_NAMED = 3;

const vehicleLink = (model, ...content) => element("a", { href: model.world.addressOf("vehicle", model.key) }, content.length ? content : model.name);
const capacityText = (capacities) => [...capacities].map(([cargo, amount]) => amountText(cargo, amount)).join(", ") || "none";
const costText = (pounds) => (pounds === null ? "unknown" : money(pounds));
const unbroken = (text) => element("span", { class: "unbroken" }, text);
const joined = (items) => items.flatMap((item, index) => (index ? [", ", item] : [item]));
const yearOnSale = (model) => dateOf(model.date).year;

function retirementText({ retirement }) {
  return retirement ? `until ${retirement.first}–${retirement.last}` : "for ever";
}

/** Why it is not in the purchase list of the chosen year, or null. */
function saleNote(model) {
  const { year } = model.world;
  if (model.absence) {
    const leaders = model.fleet.leadersOf(model);
    const rest = leaders.length - MOST_LEADERS_NAMED;
    const named = joined(leaders.slice(0, MOST_LEADERS_NAMED).map((leader) => vehicleLink(leader)));
    const use = [leaders.length > 0 && [" It is a part of ", named, rest > 0 && ` and ${rest} more`, "."], model.variants.length > 0 && " It heads a group of variants."];
    return element("div", { class: leaders.length || model.variants.length ? "dim" : "warning" }, `Not sold: ${model.absence}.`, use);
  }
  if (yearOnSale(model) > year) return element("div", { class: "dim" }, `Not yet on sale in ${year}.`);
  return model.retirement?.last < year ? element("div", { class: "dim" }, `No longer on sale in ${year}.`) : null;
}

// The columns: a heading, what they sort by, and what they show.
const VEHICLE_COLUMNS = {
  name: ["Name", (model) => model.name],
  date: ["On sale", (model) => model.date, (model) => [unbroken(dateText(model.date)), " ", dim(retirementText(model))]],
  speed: ["Speed", ({ figures }) => figures.speed, ({ figures }) => [unbroken(speedIn("km/h", figures.speed)), " ", dim(`(${speedIn("mph", figures.speed)})`)]],
  power: ["Power", ({ figures }) => figures.power, ({ figures }) => unbroken(`${numberText(figures.power)} hp`)],
  capacity: ["Capacity", ({ figures }) => [...figures.capacities.values()].reduce((sum, each) => sum + each, 0), ({ figures }) => capacityText(figures.capacities)],
  cost: ["Cost", ({ figures }) => figures.cost, ({ figures }) => costText(figures.cost)],
  running: ["Yearly cost", ({ figures }) => figures.runningCost, ({ figures }) => costText(figures.runningCost)],
};
const VEHICLE_FILTERS = {
  "": ["All vehicles", () => true],
  sold: ["Sold in this climate", (model) => !model.absence],
  now: ["On sale in this year", (model) => !model.absence && yearOnSale(model) <= model.world.year && !(model.retirement?.last < model.world.year)],
  unsold: ["Not sold", (model) => Boolean(model.absence)],
};
const NAME_ORDER = new Intl.Collator("en", { numeric: true });

/** The choice is a column's key, with a minus sign for the reverse. */
function chosenSort(world) {
  const [, minus, key] = (world.choices.get("sort") ?? "").match(/^(-?)(.*)$/s);
  return Object.hasOwn(VEHICLE_COLUMNS, key) ? { key, sign: minus ? -1 : 1, choice: minus + key } : { choice: "" };
}

/** Vehicles that are not sold come last, unless they belong to a group that has some on sale. */
function sortedEntries(world) {
  const { key, sign } = chosenSort(world);
  const { listed } = fleetOf(world);
  const hasSold = (model) => !model.absence || model.variants.some(hasSold);
  const topOf = (model) => (model.parent ? topOf(model.parent) : model);
  if (!key) return listed.toSorted((first, second) => hasSold(topOf(second.model)) - hasSold(topOf(first.model)));
  const valueOf = VEHICLE_COLUMNS[key][1];
  const compared = (first, second) => (key === "name" ? NAME_ORDER.compare(first, second) : first - second);
  const models = listed.map(({ model }) => model);
  models.sort((first, second) => !second.absence - !first.absence || sign * compared(valueOf(first), valueOf(second)));
  return models.map((model) => ({ model, depth: 0 }));
}

const purchaseCanvas = (model) => canvasFor(purchasePicture(model), { "aria-label": model.name });

function vehicleRow({ model, depth }) {
  const name = model.nameIn(NAME_CONTEXTS.purchase | (depth << 8));
  const details = [model.type && model.world.name(model.type), `ID ${model.id}`, !depth && model.parent && `variant of ${model.parent.name}`];
  const heading = element("th", { scope: "row", style: `--depth: ${depth}` },
    vehicleLink(model, name), " ", element("small", { class: "dim" }, details.filter(Boolean).join(" · ")),
    saleNote(model),
    model.figures.text && element("div", { class: "said" }, model.figures.text));
  const picture = vehicleLink(model, purchaseCanvas(model));
  picture.tabIndex = -1;
  const cells = Object.values(VEHICLE_COLUMNS).filter(([, , show]) => show).map(([title, , show]) => element("td", { "data-title": title }, show(model)));
  return element("tr", { id: `vehicle-${model.key}`, class: depth ? "variant" : null }, cell(picture), heading, cells);
}

function vehicleHeadings(world) {
  const { key: sorted, sign } = chosenSort(world);
  return Object.entries(VEHICLE_COLUMNS).map(([key, [title]]) => {
    const order = key === sorted ? (sign > 0 ? "ascending" : "descending") : null;
    const button = element("button", { name: "sort", value: order === "ascending" ? `-${key}` : key }, title);
    return element("th", { scope: "col", "aria-sort": order }, button);
  });
}

function listTools(world) {
  const menu = (name, label, options, chosen) => element("label", {}, label,
    element("select", { name, id: `choice-${name}` }, options.map(([value, text]) => element("option", { value, selected: value === chosen ? "" : null }, text))));
  const orders = Object.entries(VEHICLE_COLUMNS).flatMap(([key, [title]]) => [[key, `${title}, rising`], [`-${key}`, `${title}, falling`]]);
  return element("div", { class: "tools" },
    element("label", {}, "Search", element("input", { type: "search", name: "find", id: "choice-find", value: world.choices.get("find") })),
    menu("only", "Show", Object.entries(VEHICLE_FILTERS).map(([key, [title]]) => [key, title]), world.choices.get("only")),
    menu("sort", "Sort by", [["", "The game's order"], ...orders], chosenSort(world).choice));
}

const searchable = (text) => text.normalize("NFKD").replace(/\p{Diacritic}/gu, "").toLowerCase();
let listedRows = [];

/** It hides rows in place, so that typing stays quick and is not interrupted. */
function filterVehicles(world, count = byId("vehicle-count")) {
  const words = searchable(world.choices.get("find") ?? "").split(/\s+/);
  const only = world.choices.get("only");
  const [, passes] = VEHICLE_FILTERS[Object.hasOwn(VEHICLE_FILTERS, only) ? only : ""];
  for (const { row, model, text } of listedRows) row.hidden = !(passes(model) && words.every((word) => text.includes(word)));
  const left = listedRows.filter(({ row }) => !row.hidden).length;
  count.textContent = `${left < listedRows.length ? `${numberText(left)} of ` : ""}${counted(listedRows.length, "vehicle")}.`;
}

function vehicleList(world) {
  const fleet = fleetOf(world);
  listedRows = sortedEntries(world).map((entry) => {
    const { model } = entry;
    const row = vehicleRow(entry);
    const terms = [model.name, model.type?.label ?? "", ...[...row.cells].map((each) => each.textContent)];
    return { row, model, text: searchable(terms.join(" ")) };
  });
  const count = element("span", { id: "vehicle-count", role: "status" });
  filterVehicles(world, count);
  const removed = fleet.models.length - listedRows.length;
  const head = element("tr", {}, element("th", { scope: "col" }, "Picture"), vehicleHeadings(world));
  return section("vehicle-list", "Vehicles",
    listTools(world),
    element("p", { class: "dim" }, count, removed > 0 && ` The set removes ${removed} of the game's own.`, " Costs are those of a new game with low costs."),
    element("table", { class: "vehicles" }, element("thead", {}, head), element("tbody", {}, listedRows.map(({ row }) => row))));
}

/** The first few, for the overview. */
function vehicleSample(world) {
  const { sold, listed } = fleetOf(world);
  const figures = sold.slice(0, MOST_IN_OVERVIEW).map((model) => vehicleLink(model, element("figure", {}, purchaseCanvas(model), element("figcaption", {}, model.name))));
  return listed.length > 0 && section("some-vehicles", "Vehicles",
    figures.length > 0 && element("div", { class: "tiles sample" }, figures),
    element("p", {}, element("a", { href: world.addressOf("vehicles") }, `The list of all vehicles (${numberText(listed.length)})`)));
}

/** For "who drives where": every vehicle of these types, by date. */
function vehiclesByType(world, types) {
  const sold = fleetOf(world).sold.sort((first, second) => first.date - second.date);
  return types.map((type) => {
    const models = sold.filter((model) => model.type === type);
    const places = joined(world.listed(type, "powered").map((other) => typeLink(world, other, code(other.label))));
    return models.length > 0 && [
      element("h3", {}, "Vehicles for ", typeTitle(world, type)),
      element("p", { class: "dim" }, `${counted(models.length, "vehicle")}, for `, places),
      element("ul", { class: "names" }, models.map((model) => element("li", {}, dim(yearOnSale(model), " "), vehicleLink(model)))),
    ];
  });
}

/** For the timeline. */
function vehicleEvents(world) {
  return fleetOf(world).sold.map((model) => ({
    title: vehicleLink(model),
    year: yearOnSale(model),
    date: dateText(model.date),
    how: `for ${model.type.label}, sold ${retirementText(model)}`,
    retirement: model.retirement,
    isVehicle: true,
  }));
}

if (data.vehicles.length) {
  VIEWS.push({
    key: "vehicles",
    link: "Vehicles",
    zoom: 2,
    switches: ["year", "colour1", "colour2"],
    title: () => "Vehicles",
    content: vehicleList,
    inPlace: { find: filterVehicles, only: filterVehicles },
  });
}
