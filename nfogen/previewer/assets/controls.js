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
  ...(data.vehicles.length ? { vehicles: "Vehicles" } : {}),
  [MARKS]: "Marks on faults",
};

const NARROW = matchMedia("(max-width: 50rem)");

const typeOptions = (world, types) => types.map((type) => [type.label, `${world.name(type)} (${type.label})`]);
const isSetting = (input) => input.used && ["SETTING", "PARAMETER"].includes(input.factor);
const usedInput = (factor) => data.inputs.find((input) => input.used && input.factor === factor);
const reads = (variable) => data.typeChains.reads.includes(variable);

const inputControl = (input) => ({
  name: input.key,
  label: input.name,
  description: input.description,
  options: () => input.values,
  value: (world) => world.inputs[data.inputs.indexOf(input)],
});

const partnerControl = (kind) => ({
  name: kind,
  label: `Share tiles with this ${kind}`,
  options: (world) => typeOptions(world, data.types.filter((type) => type.kind === kind)),
  value: (world) => world.partner(kind).label,
  isOffered: (world) => Boolean(world.openType) && world.openType.kind !== kind,
});

/**
 * The switches, in their order. A script adds its own with `CONTROLS.push`.
 *
 * A switch has a `name`, a `label` and `value(world)`. A menu has `options(world)`, as pairs of a value and a text, and
 * a field has the attributes of its `input`. With `isOffered(world)`, it shows only where it can change something.
 * A menu that is named as a view's key opens that view.
 */
const CONTROLS = [
  {
    name: "type",
    label: "Type",
    options: (world) => [["", "All types"], ...typeOptions(world, data.types)],
    value: (world) => world.openType?.label ?? "",
  },
  {
    name: "terrain",
    label: "Terrain",
    options: () => Object.entries(TERRAINS).map(([key, terrain]) => [key, terrain.name]),
    value: (world) => world.terrainKey,
  },
  { name: "zone", label: "Town zone", options: () => [...ZONES.entries()], value: (world) => world.zone },
  {
    name: "year",
    label: "Year",
    input: { type: "number", min: 0, max: data.rules.lastYear },
    value: (world) => world.year,
    isOffered: () => [...data.rules.dateVariables, VARIABLES.BUILD_DATE].some(reads) || Boolean(usedInput("YEAR")),
  },
  {
    name: "month",
    label: "Month",
    options: () => [...MONTHS.entries()],
    value: (world) => world.month,
    isOffered: () => reads(VARIABLES.MONTH) || data.vehicleChains.reads.includes(VARIABLES.MONTH),
  },
  ...[usedInput("DRIVING_SIDE")].filter(Boolean).map((input) => ({
    ...inputControl(input),
    label: "Driving side",
    options: () => [[0, "Left"], [1, "Right"]],
  })),
  {
    name: "random",
    label: "Random bits",
    options: () => [["", "By position"], ...[0, 1, 2, 3].map((bits) => [bits, bits])],
    value: (world) => world.randomBits ?? "",
    isOffered: () => reads(VARIABLES.RANDOM_BITS),
  },
  { name: "zoom", label: "Zoom", options: () => ZOOMS.map((zoom) => [zoom, `${zoom}×`]), value: (world) => world.zoom },
  {
    name: "depth",
    label: "Colour depth",
    options: () => [[32, "32bpp"], [8, "8bpp"]],
    value: (world) => world.depth,
    isOffered: () => data.sprites.some(([, , versions]) => versions.some((version) => version[1] === 32)),
  },
  ...["road", "tram"].map(partnerControl),
];

const builtControls = new Map(); // Each switch's field or menu. They outlast a change, so typing in one goes on.

function buildControl(control) {
  const field = element(control.input ? "input" : "select", { id: `choice-${control.name}`, name: control.name, ...control.input });
  builtControls.set(control, field);
  return element("label", { title: control.description || null }, control.label, field);
}

function settingMenus(grf, index) {
  const inputs = data.inputs.filter((input) => isSetting(input) && input.grf === index);
  const title = element("summary", {}, data.grfs.length > 1 ? `Settings of ${grf.name}` : "Settings");
  return inputs.length > 0 && element("details", { open: "" }, title, inputs.map(inputControl).map(buildControl));
}

/** On a narrow screen they start folded, so that the pictures are in sight. */
function buildControls() {
  const box = (layer) => element("input", { type: "checkbox", name: "hide", value: layer });
  const layers = element("details", { open: data.inputs.some(isSetting) ? null : "" },
    element("summary", {}, "Layers"),
    Object.entries(HIDEABLE).map(([layer, name]) => element("label", {}, box(layer), ` ${name}`)));
  const all = element("details", { open: NARROW.matches ? null : "" },
    element("summary", {}, "Switches"), CONTROLS.map(buildControl), layers, data.grfs.map(settingMenus));
  NARROW.addEventListener("change", () => all.toggleAttribute("open", !NARROW.matches));
  byId("controls").replaceChildren(all);
}

function showOptions(menu, options) {
  const shown = [...menu.options].map((option) => [option.value, option.textContent]);
  if (shown.join() !== options.join()) menu.replaceChildren(...options.map(([value, text]) => element("option", { value }, text)));
}

function showChoices(world) {
  for (const [control, field] of builtControls) {
    field.parentElement.hidden = !(world.view.switches?.includes(control.name) || (control.isOffered?.(world) ?? true));
    if (field.parentElement.hidden || (control.input && field === document.activeElement)) continue;
    if (control.options) showOptions(field, control.options(world));
    field.value = control.value(world);
  }
  for (const box of byId("controls").elements.hide) box.checked = !world.hidden.has(box.value);
}

/** null if the control is empty. */
function chosenValue(control) {
  if (control.name !== "hide") return control.value || null;
  return [...byId("controls").elements.hide].filter((box) => !box.checked).map((box) => box.value).join(" ") || null;
}
