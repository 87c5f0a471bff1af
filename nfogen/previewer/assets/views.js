// The two views, all types and one type, and the start of the page.

const SECTIONS = { types: "Types", properties: "Properties", driving: "Who drives where", timeline: "Timeline", findings: "Findings" };
const MOST_FINDINGS_OPEN = 200;

const section = (id, title, ...content) => element("section", { id }, element("h2", { tabindex: -1 }, title), content);
const notice = (...content) => element("p", { class: "notice" }, content);

function groupPictures(world, { items, types }) {
  const listed = typeof items === "string" ? [] : items;
  return listed.map(([caption, tiles, hidden]) => ({ caption, icon: tiles.kind === "icon", picture: new Picture(world, laidWith([tiles].flat(), ...types), hidden) }));
}

const faultsOf = (pictures) => new Set(pictures.flatMap(({ picture }) => picture.faults.map((piece) => piece.fault)));

function groupView(world, group) {
  if (typeof group.items === "string") return [element("h3", {}, group.title), element("p", { class: "dim" }, withCode(group.items))];
  const pictures = groupPictures(world, group);
  const figures = pictures.map(({ caption, icon, picture }, index) => {
    const isFaulty = picture.faults.length > 0;
    const attributes = { tabindex: index ? -1 : 0, class: icon ? "icon" : null, "aria-label": caption, "aria-describedby": "tooltip" };
    const label = isFaulty ? element("span", { class: "error" }, `✕ ${caption}`) : caption;
    return element("figure", {}, canvasFor(picture, attributes), element("figcaption", {}, label));
  });
  const notes = new Set(pictures.flatMap(({ picture }) => [...picture.notes]));
  return [
    element("h3", {}, group.title),
    [...faultsOf(pictures)].map((fault) => element("p", { class: "error" }, withCode(fault))),
    [...notes].map((note) => element("p", { class: "dim" }, withCode(note))),
    element("div", { class: "tiles", role: "group", "aria-label": group.title }, figures),
  ];
}

const scenePicture = (world, type) => new Picture(world, sceneTiles(world, type));
const sceneCanvas = (picture, name) => canvasFor(picture, { "aria-label": `A scene built with ${name}` });

function typeView(world, type) {
  const title = [world.name(type), " ", dim(code(type.label), ` ${type.kind} type`)];
  const index = world.types.indexOf(type);
  if (index < 0) return section("type", title, notice("With these settings, no GRF defines this type."));
  const neighbour = (other, text) => other && typeLink(world, other, text(world.name(other)));
  const links = [neighbour(world.types[index - 1], (name) => `← ${name}`), neighbour(world.types[index + 1], (name) => `${name} →`)];
  const groups = [
    [element("h3", {}, "Scene"), element("div", { class: "tiles" }, sceneCanvas(scenePicture(world, type), world.name(type)))],
    [element("h3", {}, "Layers"), layerTable(world, type)],
    ...tileGroups(world, type).map((group) => groupView(world, group)),
    [element("h3", {}, "Properties"), ownPropertyTable(world, type)],
  ];
  return section("type", title,
    element("nav", { "aria-label": "Other types" }, links),
    element("div", { class: "groups" }, groups.map((group) => element("div", { class: "group" }, group))));
}

function typeCard(world, type) {
  const picture = scenePicture(world, type);
  const canvas = sceneCanvas(picture, world.name(type));
  const isShort = (name) => (spriteCount(world, type, name) || Infinity) < data.layers[name];
  const faulty = new Set([...picture.faults.map((piece) => piece.layer), ...Object.keys(type.layers).filter(isShort)]);
  const heading = element("div", {},
    element("h3", {}, typeTitle(world, type), " ", dim(type.untouched ? "built in" : type.kind)),
    faulty.size > 0 && element("p", { class: "error" }, `✕ Missing or short: ${[...faulty].join(", ")}`));
  canvas.addEventListener("click", () => location.assign(world.address({ type: type.label })));
  canvas.style.cursor = "pointer";
  return element("article", { class: "card" }, heading, canvas);
}

function findingsView() {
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
  return Object.entries(SECTIONS).map(([id, title]) => section(id, title, contents[id]));
}

function notices(world) {
  const stopped = data.grfs.filter((grf) => world.fact(grf.stop));
  return [
    stopped.map((grf) => notice(element("strong", { class: "error" }, `The game will not run ${grf.name}`), ` with these choices: ${world.fact(grf.stop)}.`)),
    world.guessed && !stopped.length && notice("The set has too many combinations of settings to load them all. For this one, parts are taken from the nearest."),
    data.notModelled.length > 0 && notice(`This page leaves out what nfogen does not model: ${data.notModelled.join(", ")}.`),
    !data.baseSet && notice("There is no base set, so the ground is plain and the game's own sprites are stand-ins."),
  ];
}

function header(world) {
  const names = data.grfs.map((grf) => grf.name).join(" + ");
  const details = [...data.grfs.map((grf) => `${grf.id}, version ${grf.version}`), data.baseSet && `on ${data.baseSet.name}`];
  const link = (id, text, kind) => element("a", { href: world.address({ type: null, at: id }), class: kind }, text);
  const skip = element("a", { class: "skip", href: world.address({ at: world.openType ? "type" : "types" }) }, "Skip to the tiles");
  const titles = { ...SECTIONS, findings: `${SECTIONS.findings} (${data.findings.length})` };
  const hasErrors = data.findings.some((each) => each.severity === "error");
  const links = Object.entries(titles).map(([id, title]) => link(id, title, id === "findings" && hasErrors ? "error" : null));
  document.title = [world.openType && world.name(world.openType), names, "Preview"].filter(Boolean).join(" · ");
  return [skip, element("h1", {}, names, element("small", { class: "dim" }, details.filter(Boolean).join(" · "))), element("nav", { "aria-label": "Sections" }, links)];
}

const chosenWorld = () => new World(new URLSearchParams(location.hash.slice(1)));

function render() {
  const world = chosenWorld();
  nearViewport.disconnect();
  hideTooltip();
  const content = world.openType ? typeView(world, world.openType) : overview(world);
  byId("main").replaceChildren(...element("div", {}, notices(world), content).childNodes);
  byId("header").replaceChildren(...header(world));
  showChoices(world);
  return world;
}

/** A link to a section leaves no trace in the address, so that it can be followed again. */
function goToSection(world) {
  const id = world.choices.get("at");
  history.replaceState(null, "", world.address({}));
  byId(id ?? (world.openType ? "type" : "types"))?.querySelector("h2")?.focus({ preventScroll: true });
  if (id) byId(id)?.scrollIntoView();
  else scrollTo(0, 0);
}

byId("controls").addEventListener("submit", (event) => event.preventDefault());
byId("controls").addEventListener("change", ({ target }) => {
  history.replaceState(null, "", chosenWorld().address({ [target.name]: chosenValue(target) }));
  render();
});
addEventListener("hashchange", () => goToSection(render()));
buildControls(chosenWorld());
if (render().choices.has("at")) addEventListener("load", () => setTimeout(goToSection, 0, chosenWorld()));
