// The switches. Each control is named as its choice is in the address.

const HIDEABLE = {
  ground: "Ground",
  underlay: "Underlay",
  track_overlay: "Track overlay",
  direction_markings: "One-way markings",
  roadstops: "Bay stop surfaces",
  tunnels: "Tunnel surfaces",
  bridge_surfaces: "Bridge surfaces",
  depots: "Depots",
  catenary_back: "Catenary behind",
  catenary_front: "Catenary in front",
  structures: "Bridges, portals, stops",
  roadside: "Lamps and trees",
  [MARKS]: "Marks on faults",
};

function menu(name, label, options, description) {
  const items = options.map(([value, text]) => element("option", { value }, text));
  return element("label", { title: description || null }, label, element("select", { name }, items));
}

const typeOptions = (world, types) => types.map((type) => [type.label, `${world.name(type)} (${type.label})`]);
const isSetting = (input) => input.used && ["SETTING", "PARAMETER"].includes(input.factor);

function settingMenus(grf, index) {
  const inputs = data.inputs.filter((input) => isSetting(input) && input.grf === index);
  const title = element("summary", {}, data.grfs.length > 1 ? `Settings of ${grf.name}` : "Settings");
  const menus = inputs.map((input) => menu(input.key, input.name, input.values, input.description));
  return menus.length > 0 && element("details", { open: "" }, title, menus);
}

/** Only those that can change something. */
function buildControls(world) {
  const reads = (variable) => data.reads.includes(variable);
  const input = (factor) => data.inputs.find((each) => each.used && each.factor === factor);
  const hasDates = [...data.rules.dateVariables, VARIABLES.BUILD_DATE].some(reads) || input("YEAR");
  const has32bpp = data.sprites.some(([, , versions]) => versions.some((version) => version[1] === 32));
  const side = input("DRIVING_SIDE");
  const box = (layer) => element("input", { type: "checkbox", name: "hide", value: layer });
  const controls = [
    menu("type", "Type", [["", "All types"], ...typeOptions(world, data.types)]),
    menu("terrain", "Terrain", Object.entries(TERRAINS).map(([key, terrain]) => [key, terrain.name])),
    menu("zone", "Town zone", [...ZONES.entries()]),
    hasDates && element("label", {}, "Year", element("input", { type: "number", name: "year", min: 0, max: data.rules.lastYear })),
    reads(VARIABLES.MONTH) && menu("month", "Month", [...MONTHS.entries()]),
    side && menu(side.key, "Driving side", [[0, "Left"], [1, "Right"]]),
    reads(VARIABLES.RANDOM_BITS) && menu("random", "Random bits", [["", "By position"], ...[0, 1, 2, 3].map((bits) => [bits, bits])]),
    menu("zoom", "Zoom", ZOOMS.map((zoom) => [zoom, `${zoom}×`])),
    has32bpp && menu("depth", "Colour depth", [[32, "32bpp"], [8, "8bpp"]]),
    ["road", "tram"].map((kind) => menu(kind, `Share tiles with this ${kind}`, typeOptions(world, data.types.filter((type) => type.kind === kind)))),
    element("details", { open: data.inputs.some(isSetting) ? null : "" },
      element("summary", {}, "Layers"),
      Object.entries(HIDEABLE).map(([layer, name]) => element("label", {}, box(layer), ` ${name}`))),
    data.grfs.map(settingMenus),
  ];
  byId("controls").replaceChildren(...controls.flat().filter(Boolean));
}

function showChoices(world) {
  const values = {
    ...Object.fromEntries(data.inputs.map((input, index) => [input.key, world.inputs[index]])),
    type: world.openType?.label ?? "",
    terrain: world.terrainKey,
    zone: world.zone,
    year: world.year,
    month: world.month,
    random: world.randomBits ?? "",
    zoom: world.zoom,
    depth: world.depth,
    road: world.partner("road").label,
    tram: world.partner("tram").label,
  };
  for (const control of byId("controls").elements) {
    if (control.name === "hide") control.checked = !world.hidden.has(control.value);
    else control.value = values[control.name];
    if (["road", "tram"].includes(control.name)) control.parentElement.hidden = (world.openType?.kind ?? control.name) === control.name;
  }
}

function chosenValue(control) {
  if (control.name !== "hide") return control.value;
  return [...byId("controls").elements.hide].filter((box) => !box.checked).map((box) => box.value).join(" ");
}
