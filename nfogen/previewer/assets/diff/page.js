// The page of `diff`: each subject with its changes, and its pictures before and after.

const ZOOMS = [1, 2, 4];
const MOST_CHANGES_OPEN = 6;
const BACKDROP = "#808080"; // Behind both pictures, so that black differs from nothing.

const chosen = new URLSearchParams(location.hash.slice(1));
const zoom = ZOOMS.find((each) => each === Number(chosen.get("zoom"))) ?? 2;
const pause = () => new Promise((resolve) => setTimeout(resolve));

const waiting = new Map();
const nearWindow = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    nearWindow.unobserve(target);
    waiting.get(target)().then(() => target.removeAttribute("aria-busy"));
  }
}, { rootMargin: "600px" });

function whenNear(target, work) {
  target.setAttribute("aria-busy", "true");
  waiting.set(target, work);
  nearWindow.observe(target);
  return target;
}

/** Gives the pictures one frame, so that a sprite which moved is seen to move. */
function align(pictures) {
  const edge = (name, pick) => pick(...pictures.map((picture) => picture.box[name]));
  const box = { left: edge("left", Math.min), top: edge("top", Math.min), right: edge("right", Math.max), bottom: edge("bottom", Math.max) };
  for (const picture of pictures) {
    Object.assign(picture, { box, width: (box.right - box.left) * picture.zoom, height: (box.bottom - box.top) * picture.zoom });
  }
}

/** A page that is opened as a file cannot read pixels, but it can subtract one picture from another. */
async function paintDifference(canvas, pictures) {
  const [before, after] = await Promise.all(pictures.map(async (picture) => {
    const own = element("canvas", {});
    await picture.paint(own);
    const context = own.getContext("2d");
    context.resetTransform();
    Object.assign(context, { globalCompositeOperation: "destination-over", fillStyle: BACKDROP });
    context.fillRect(0, 0, own.width, own.height);
    return own;
  }));
  const context = Object.assign(canvas, { width: before.width, height: before.height }).getContext("2d");
  context.drawImage(before, 0, 0);
  context.globalCompositeOperation = "difference";
  context.drawImage(after, 0, 0);
}

function panel(name, caption, { width, height }, paint) {
  const canvas = element("canvas", { width: 1, height: 1, role: "img", class: name.toLowerCase(), "aria-label": `${caption}: ${name}` });
  Object.assign(canvas.style, { width: `${width}px`, aspectRatio: `${width} / ${height}` });
  return element("div", {}, whenNear(canvas, () => paint(canvas)), element("small", { class: "dim" }, name));
}

function figureView({ caption, pictures }, title) {
  const given = pictures.filter(Boolean);
  align(given);
  const label = caption || title;
  const panels = ["Before", "After"].map((name, index) =>
    pictures[index] && panel(name, label, given[0], (canvas) => pictures[index].paint(canvas)));
  const difference = given.length > 1 && panel("Difference", label, given[0], (canvas) => paintDifference(canvas, pictures));
  return element("figure", {}, element("div", { class: "pair" }, panels, difference), element("figcaption", {}, caption));
}

function stateView({ variations, groups }) {
  const state = variations.map((each) => each.text).join(", ");
  return groups.map(({ title, figures }) => [
    element("h3", {}, title, state && dim(` · ${state}`)),
    element("div", { class: "tiles", role: "group", "aria-label": title }, figures.map((figure) => figureView(figure, title))),
  ]);
}

async function fillPictures(target, items, changes) {
  const status = element("p", { class: "dim", role: "status" }, "Looking for pictures that differ…");
  target.append(status);
  let shown = 0;
  for (const item of items) {
    for (const state of searchStates(item, zoom, changes)) {
      if (state.groups.length && ++shown > MOST_STATES_SHOWN) return status.replaceChildren("It differs with further switches too. The list above has every change.");
      if (state.groups.length) status.before(element("div", { class: "state" }, stateView(state)));
      await pause();
    }
  }
  status.replaceChildren(shown ? "" : "No picture differs, with the switches that this page tries.");
}

function changeView(change) {
  return element("li", {},
    change.aspect && [code(change.aspect), ": "], withCode(change.change.replaceAll(" -> ", " → ")),
    change.when.length > 0 && dim(" when ", withCode(change.when.join(" and "))),
    change.breaks && element("div", { class: "error" }, `Breaks saved games: ${change.breaks}`),
    !change.judged && element("div", { class: "warning" }, "nfogen cannot judge this."));
}

function subjectView(entry, index) {
  const { title, changes } = entry;
  const list = element("ul", { class: "changes" }, changes.map(changeView));
  const isFolded = changes.length > MOST_CHANGES_OPEN && !changes.some((change) => change.breaks);
  const items = itemsOf(entry);
  const pictures = element("div", { class: "pictures" });
  return element("section", { id: `subject-${index}` },
    element("h2", {}, title[0].toUpperCase() + title.slice(1)),
    isFolded ? element("details", {}, element("summary", {}, `${changes.length} changes`), list) : list,
    items.length > 0 && whenNear(pictures, () => fillPictures(pictures, items, changes)));
}

function contents() {
  const menu = element("select", { name: "zoom" }, ZOOMS.map((each) => element("option", { value: each, selected: each === zoom ? "" : null }, `${each}×`)));
  menu.addEventListener("change", () => {
    history.replaceState(null, "", `#zoom=${menu.value}`);
    location.reload();
  });
  const links = data.subjects.map(({ title }, index) => {
    const link = element("a", { href: `#subject-${index}`, title }, title);
    link.addEventListener("click", (event) => {
      event.preventDefault(); // The address keeps the zoom.
      byId(`subject-${index}`).scrollIntoView();
    });
    return element("li", {}, link);
  });
  return [element("label", {}, "Zoom", menu), element("ul", { class: "contents" }, links)];
}

function start() {
  const [before, after] = sides.map((side) => side.data.grfs[0]).map((grf) => `${grf.name}, version ${grf.version}`);
  const notModelled = [...new Set(sides.flatMap((side) => side.data.notModelled))];
  const notes = [
    ...data.verdict,
    notModelled.length > 0 && `There are no pictures of what nfogen does not model: ${notModelled.join(", ")}.`,
  ];
  document.title = `${after} · Changes`;
  byId("header").append(element("h1", {}, `${before} → ${after}`));
  byId("controls").append(...contents());
  byId("main").replaceChildren(
    element("div", { class: "notice" }, notes.filter(Boolean).map((note) => element("p", {}, withCode(note)))),
    ...data.subjects.map(subjectView));
}

start();
