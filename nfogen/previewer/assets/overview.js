// The first view: some vehicles, a scene for each type, the tables and the findings.

const SECTIONS = { types: "Types", properties: "Properties", driving: "Who drives where", timeline: "Timeline", findings: "Findings" };
const MOST_FINDINGS_OPEN = 200;

function typeCard(world, type) {
  const picture = scenePicture(world, type);
  const canvas = sceneCanvas(picture, world.name(type));
  const isShort = (name) => (spriteCount(world, type, name) || Infinity) < data.layers[name];
  const faulty = new Set([...picture.faults.map((piece) => piece.layer), ...Object.keys(type.layers).filter(isShort)]);
  const heading = element("div", {},
    element("h3", {}, typeTitle(world, type), " ", dim(type.untouched ? "built in" : type.kind)),
    faulty.size > 0 && element("p", { class: "error" }, `✕ Missing or short: ${[...faulty].join(", ")}`));
  const link = element("a", { href: world.addressOf("type", type.label), tabindex: -1 }, canvas);
  return element("article", { class: "card", id: `type-${type.label}` }, heading, link);
}

function findingsView() {
  if (!data.findings) return element("p", {}, "Lint has not ended yet.");
  if (!data.findings.length) return element("p", {}, "Lint finds nothing.");
  const [first, rest] = [data.findings.slice(0, MOST_FINDINGS_OPEN), data.findings.slice(MOST_FINDINGS_OPEN)];
  const more = element("details", {}, element("summary", {}, `${rest.length} more`));
  more.addEventListener("toggle", () => more.append(findingList(rest)), { once: true });
  return [findingList(first), rest.length > 0 && more];
}

function overview(world) {
  const contents = {
    types: [
      element("p", { class: "dim" }, "Open a type to see each kind of tile. Point at a sprite to see where it comes from."),
      element("div", { class: "cards" }, world.types.map((type) => typeCard(world, type))),
    ],
    properties: propertyTable(world),
    driving: ["road", "tram"].map((kind) => drivingMatrix(world, kind)),
    timeline: timeline(world),
    findings: findingsView(),
  };
  return [vehicleSample(world), stopSample(world), Object.entries(SECTIONS).map(([id, title]) => section(id, title, contents[id]))];
}

const OVERVIEW = { content: overview, switches: data.vehicles.length ? ["year"] : [] };
