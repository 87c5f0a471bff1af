// What all views share: the header, the notices, and putting the open view on the page.

const section = (id, title, ...content) => element("section", { id }, element("h2", { tabindex: -1 }, title), content);
const notice = (...content) => element("p", { class: "notice" }, content);

function notices(world) {
  const stopped = data.grfs.filter((grf) => world.fact(grf.stop));
  return [
    stopped.map((grf) => notice(element("strong", { class: "error" }, `The game will not run ${grf.name}`), ` with these choices: ${world.fact(grf.stop)}.`)),
    world.guessed.size > 0 && !stopped.length && notice(
      "This page may be wrong. The set has too many combinations of settings to load them all, ",
      `and for these choices it shows the nearest that were loaded: ${[...world.guessed].join(", ")}.`),
    data.notModelled.length > 0 && notice(`This page leaves out what nfogen does not model: ${data.notModelled.join(", ")}.`),
    !data.baseSet && notice("There is no base set, so the ground is plain and the game's own sprites are stand-ins."),
  ];
}

function headerLinks(world) {
  const hasErrors = data.findings?.some((each) => each.severity === "error");
  const sections = Object.entries(SECTIONS).map(([id, title]) => {
    const attributes = { href: world.address({ ...noView(), at: id }), class: id === "findings" && hasErrors ? "error" : null };
    return element("a", attributes, id === "findings" ? `${title} (${data.findings?.length ?? "…"})` : title);
  });
  const views = VIEWS.filter((view) => view.link).map((view) => element("a", { href: world.addressOf(view.key) }, view.link));
  return [sections[0], views, sections.slice(1)];
}

function header(world) {
  const names = data.grfs.map((grf) => grf.name).join(" + ");
  const details = [...data.grfs.map((grf) => `${grf.id}, version ${grf.version}`), data.baseSet && `on ${data.baseSet.name}`];
  document.title = [world.view.title?.(world), names, "Preview"].filter(Boolean).join(" · ");
  return [
    element("a", { class: "skip", href: world.address({ at: "main" }) }, "Skip to the pictures"),
    element("h1", {}, names, element("small", { class: "dim" }, details.filter(Boolean).join(" · "))),
    element("nav", { "aria-label": "Sections" }, headerLinks(world)),
  ];
}

/** Under --watch, the pictures come before lint has ended. */
function showFindings(world) {
  byId("header").replaceChildren(...header(world));
  byId("findings")?.replaceWith(section("findings", SECTIONS.findings, findingsView()));
}

function render(world) {
  nearViewport.disconnect();
  hideTooltip();
  const content = world.view.content(world); // First, since drawing finds out whether some fact is guessed.
  byId("main").replaceChildren(...element("div", {}, notices(world), content).childNodes);
  byId("header").replaceChildren(...header(world));
  showChoices(world);
}
