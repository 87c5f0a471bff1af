// The view of one vehicle, and its switches.

const LOADS = [0, 25, 50, 75, 100];
const RANDOM_BITS = data.rules.release >= 14 ? 0xffff : 0xff;

const openModel = (world) => fleetOf(world).byKey.get(world.choices.get("vehicle"));
const cargoName = (cargo) => (cargo.isForeign ? `${cargo.label}, from another set` : capitalised(cargo.name));
const builds = new WeakMap();

/** The open vehicle as the reader has chosen to see it: the `consist`, the choices, and what else is offered. */
function chosenBuild(world) {
  if (!builds.has(world)) {
    const randomBits = (Number.parseInt(world.choices.get("bits"), 10) || 0) & RANDOM_BITS;
    const consist = new Consist(openModel(world), randomBits);
    const { cargoes: offered } = consist;
    const cargo = offered.find((each) => each.label === world.choices.get("cargo")) ?? offered[0];
    const subtypes = consist.subtypes(cargo);
    const subtype = world.number("subtype", subtypes.map(([number]) => number), 0);
    const load = world.number("load", LOADS, 0);
    const doing = Object.hasOwn(ACTIVITIES, world.choices.get("doing")) ? world.choices.get("doing") : "driving";
    if (cargo !== offered[0] || subtype) consist.refit(cargo, subtype);
    consist.fill(load);
    consist.activity = ACTIVITIES[doing];
    builds.set(world, { consist, offered, cargo, subtypes, subtype, load, doing, randomBits });
  }
  return builds.get(world);
}

function pictureGroup(title, captioned, kind = "") {
  const figures = captioned.map(([caption, picture], index) => {
    const attributes = { tabindex: index ? -1 : 0, "aria-label": caption, "aria-describedby": "tooltip" };
    return element("figure", {}, canvasFor(picture, attributes), element("figcaption", {}, caption));
  });
  const notes = new Set(captioned.flatMap(([, picture]) => [...picture.notes]));
  return [
    element("h3", {}, title),
    [...notes].map((note) => element("p", { class: "dim" }, withCode(note))),
    element("div", { class: `tiles ${kind}`, role: "group", "aria-label": title }, figures),
  ];
}

function purchaseTable(model) {
  const { figures, world } = model;
  const shown = Object.values(VEHICLE_COLUMNS).filter(([, , show]) => show).map(([title, , show]) => [title, show(model)]);
  const rows = [
    ...shown,
    ["Weight", `${figures.weight} t`],
    ["Life", counted(model.property("vehicle_life"), "year")],
    model.type && ["Drives on", joined(world.listed(model.type, "powered").map((type) => typeLink(world, type)))],
    model.parent && ["Variant of", vehicleLink(model.parent)],
    model.variants.length > 0 && ["Variants", joined(model.variants.map((variant) => vehicleLink(variant)))],
    figures.text && ["Text", element("div", { class: "said" }, figures.text)],
  ];
  return table("figures", ["Figure", "Value"], rows.filter(Boolean).map(([title, value]) => [title, cell(value)]));
}

function partTable(consist) {
  const rows = consist.parts.map((part) => {
    const name = [vehicleLink(part.model), " ", dim(`ID ${part.model.id}`, part.spriteNumber === OWN_SPRITES + 1 && ", reversed")];
    return [part.index + 1, [cell(name), cell(part.length), cell(capacityText(sumByCargo([part])))]];
  });
  const whole = ["All", [cell(dim(`up to ${speedText(consist.maxSpeed >> 1)}`)), cell(consist.length), cell(capacityText(sumByCargo(consist.parts)))]];
  return table("parts", ["Part", "Vehicle", "Length", "Capacity"], [...rows, whole]);
}

function vehiclePropertyTable(model) {
  const given = Object.keys(model.facts.properties).map((number) => model.given(number)).filter((each) => each?.length > 1);
  const rows = given.map(([, ...texts]) => {
    const [name, value, line] = texts.map((number) => data.texts[number]);
    return [code(name), [cell(value), cell(dim(code(line)))]];
  });
  return table("", ["Property", "Value", "Set at"], rows);
}

function consistNotices({ parts, undefinedPart }) {
  return [
    undefinedPart !== undefined && notice(`No GRF defines the part with ID ${undefinedPart}, so the vehicle ends before it.`),
    parts.length === MOST_PARTS && notice(withCode(`\`articulated_part\` never ends, so the game stops at ${MOST_PARTS} parts.`)),
  ];
}

function vehicleView(world) {
  const model = openModel(world);
  if (!model) return section("vehicle", "Vehicle", notice("With these settings, no GRF defines this vehicle."));
  const { consist } = chosenBuild(world);
  const models = sortedEntries(world).map((entry) => entry.model);
  const [before, after] = [-1, 1].map((step) => models[models.indexOf(model) + step]);
  const links = [before && vehicleLink(before, `← ${before.name}`), after && vehicleLink(after, `${after.name} →`)];
  const facing = (directions) => directions.map((direction) => [`Facing ${HEADING_NAMES[direction]}`, roadPicture(world, consist, direction)]);
  const groups = [
    pictureGroup(`On ${world.name(consist.type)}`, facing([1, 3, 5, 7])),
    pictureGroup(consist.isWired ? "In curves, without the wires" : "In curves", facing([0, 2, 4, 6])),
    pictureGroup("In windows", [["Purchase list", purchasePicture(model)], ["Depot", depotPicture(world, consist)]], "windows"),
    [element("h3", {}, "As built"), partTable(consist)],
    [element("h3", {}, "In the purchase list"), purchaseTable(model)],
    [element("h3", {}, "Properties"), vehiclePropertyTable(model)],
  ];
  return section("vehicle", [model.name, " ", dim(`ID ${model.id}`)],
    element("p", { class: "dim" }, code(model.facts.line)),
    element("nav", { "aria-label": "Other vehicles" }, links),
    saleNote(model),
    consistNotices(consist),
    element("div", { class: "groups" }, groups.map((group) => element("div", { class: "group" }, group))));
}

const hasOpenVehicle = (world) => world.view.key === "vehicle" && Boolean(openModel(world));
const colourControl = (name, label, which) => ({
  name,
  label,
  options: () => [...COMPANY_COLOURS.entries()],
  value: (world) => fleetOf(world).colours[which],
  isOffered: () => false, // Only where a view asks for it.
});

VIEWS.push({
  key: "vehicle",
  zoom: 2,
  switches: ["year", "colour1", "colour2"],
  title: (world) => openModel(world)?.name,
  content: vehicleView,
});

CONTROLS.unshift(
  {
    name: "cargo",
    label: "Cargo",
    options: (world) => chosenBuild(world).offered.map((cargo) => [cargo.label, cargoName(cargo)]),
    value: (world) => chosenBuild(world).cargo.label,
    isOffered: hasOpenVehicle,
  },
  {
    name: "subtype",
    label: "Subtype or livery",
    options: (world) => chosenBuild(world).subtypes,
    value: (world) => chosenBuild(world).subtype,
    isOffered: (world) => hasOpenVehicle(world) && chosenBuild(world).subtypes.length > 0,
  },
  {
    name: "load",
    label: "Load",
    options: () => LOADS.map((percent) => [percent, `${percent}%`]),
    value: (world) => chosenBuild(world).load,
    isOffered: hasOpenVehicle,
  },
  {
    name: "doing",
    label: "State",
    options: () => Object.entries(ACTIVITIES).map(([key, activity]) => [key, activity.name]),
    value: (world) => chosenBuild(world).doing,
    isOffered: hasOpenVehicle,
  },
  {
    name: "bits",
    label: "The vehicle's random bits",
    input: { type: "number", min: 0, max: RANDOM_BITS },
    value: (world) => chosenBuild(world).randomBits,
    isOffered: (world) => hasOpenVehicle(world) && data.vehicleChains.reads.includes(VARIABLES.RANDOM_BITS),
  },
  colourControl("colour1", "First company colour", 0),
  colourControl("colour2", "Second company colour", 1),
);
