// The view of one type, with every kind of tile.

function groupPictures(world, { items, types }) {
  const listed = typeof items === "string" ? [] : items;
  return listed.map(([caption, tiles, hidden]) => ({ caption, icon: tiles.kind === "icon", picture: new Picture(world, laidWith([tiles].flat(), ...types), hidden) }));
}

const faultsOf = (captioned) => new Set(captioned.flatMap(({ picture }) => picture.faults.map((piece) => piece.fault)));

function groupView(world, group) {
  if (typeof group.items === "string") return [element("h3", {}, group.title), element("p", { class: "dim" }, withCode(group.items))];
  return captionedGroup(group.title, groupPictures(world, group));
}

/** Some pictures, under their faults and notes. */
function captionedGroup(title, captioned) {
  const figures = captioned.map(({ caption, icon, picture }, index) => {
    const isFaulty = picture.faults.length > 0;
    const attributes = { tabindex: index ? -1 : 0, class: icon ? "icon" : null, "aria-label": caption, "aria-describedby": "tooltip" };
    const label = isFaulty ? element("span", { class: "error" }, `✕ ${caption}`) : caption;
    return element("figure", {}, canvasFor(picture, attributes), element("figcaption", {}, label));
  });
  const notes = new Set(captioned.flatMap(({ picture }) => [...picture.notes]));
  return [
    element("h3", {}, title),
    [...faultsOf(captioned)].map((fault) => element("p", { class: "error" }, withCode(fault))),
    [...notes].map((note) => element("p", { class: "dim" }, withCode(note))),
    element("div", { class: "tiles", role: "group", "aria-label": title }, figures),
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

VIEWS.push({
  key: "type",
  zoom: 2,
  isOpen: (world) => Boolean(world.openType),
  title: (world) => world.name(world.openType),
  content: (world) => typeView(world, world.openType),
});
