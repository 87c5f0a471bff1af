// Going from view to view, and the start of the page. Each view is an entry of the history. A switch makes none.

const PLACES_KEY = `places ${location.pathname}`;
const places = storedPlaces(); // Where the reader was in each entry.
let shownWorld = null;
let shownEntry = null;

const chosenWorld = () => new World(new URLSearchParams(location.hash.slice(1)));

/** A browser that blocks cookies refuses the storage too. A reload then starts at the top. */
function storedPlaces() {
  try {
    return JSON.parse(sessionStorage.getItem(PLACES_KEY)) ?? {};
  } catch {
    return {};
  }
}

/** An ID, and the children to go through from there. It finds the element again on a page that was built anew. */
function pathOf(target) {
  if (!target?.parentElement) return null;
  if (target.id) return [target.id];
  const above = pathOf(target.parentElement);
  return above && [...above, [...target.parentElement.children].indexOf(target)];
}

const elementAt = ([id, ...steps]) => steps.reduce((parent, index) => parent?.children[index], byId(id));

/** Switches change the sizes of things, so the place is measured from whatever is nearest to the window's top. */
function currentPlace() {
  const marks = [...byId("main").querySelectorAll("[id]:not([hidden])")].map((each) => ({ id: each.id, top: each.getBoundingClientRect().top }));
  const [mark] = marks.sort((first, second) => Math.abs(first.top) - Math.abs(second.top));
  return { scroll: scrollY, mark, focus: pathOf(document.activeElement) };
}

function returnTo({ scroll, mark, focus }) {
  const marked = scroll > 0 && mark && byId(mark.id);
  scrollTo(0, marked ? scrollY + marked.getBoundingClientRect().top - mark.top : scroll);
  if (focus) elementAt(focus)?.focus({ preventScroll: true });
}

/** On a narrow screen the switches stand above the view, so its start is not the page's. */
function goTo(id) {
  const target = byId(id) ?? byId("main");
  target.scrollIntoView();
  if (!document.activeElement.closest("#controls")) target.querySelector("h2")?.focus({ preventScroll: true });
}

/** A link to a section leaves no trace in the address, so that it can be followed again. */
function show(world, draw = render) {
  shownWorld = world;
  shownEntry = history.state?.entry ?? String(Math.random());
  history.replaceState({ entry: shownEntry }, "", world.address({}));
  draw(world);
}

/** After Back or Forward to another view, the switches stay as they are now. */
function arrivingWorld() {
  const world = chosenWorld();
  const views = viewOf(world.choices);
  const isOtherView = VIEWS.some(({ key }) => views[key] !== shownWorld.choices.get(key));
  return history.state && isOtherView ? new World(shownWorld.changed(views)) : world;
}

function arrive() {
  places[shownEntry] = currentPlace();
  const world = arrivingWorld();
  show(world);
  if (places[shownEntry]) returnTo(places[shownEntry]);
  else goTo(world.choices.get("at"));
}

function visit(address) {
  history.pushState(null, "", address);
  arrive();
}

/** It runs as a value is typed. Waiting for the field to lose the focus would replace what is being clicked. */
function applyControl({ target }) {
  const value = chosenValue(target);
  if (!target.name || value === (shownWorld.choices.get(target.name) ?? null)) return;
  if (VIEWS.some((view) => view.key === target.name)) return visit(shownWorld.addressOf(target.name, value));
  const place = currentPlace();
  show(new World(shownWorld.changed({ [target.name]: value })), shownWorld.view.inPlace?.[target.name]);
  returnTo(place);
}

/** A link's address is made when its view is drawn, and the reader may have searched since. So only its view counts. */
function followClick(event) {
  if (event.target.matches("button[name]")) return applyControl(event);
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const choices = new URLSearchParams(link.hash.slice(1));
  visit(shownWorld.address({ ...viewOf(choices), at: choices.get("at") }));
}

function storePlaces() {
  try {
    sessionStorage.setItem(PLACES_KEY, JSON.stringify({ ...places, [shownEntry]: currentPlace() }));
  } catch {
    // See `storedPlaces`.
  }
}

function start() {
  const world = chosenWorld();
  history.scrollRestoration = "manual";
  buildControls();
  show(world);
  if (places[shownEntry]) returnTo(places[shownEntry]);
  else if (world.choices.has("at")) addEventListener("load", () => setTimeout(goTo, 0, world.choices.get("at")));
  byId("controls").addEventListener("submit", (event) => event.preventDefault());
  addEventListener("input", applyControl);
  addEventListener("change", applyControl);
  addEventListener("click", followClick);
  addEventListener("popstate", arrive);
  addEventListener("pagehide", storePlaces);
}

start();
