// The list of all stops, the view of one, and their switches.

const STOP_VIEW_NAMES = [...DIRECTIONS.map((side) => `Bay, entry ${side}`), AXIS_NAMES[ALONG_X], AXIS_NAMES[ALONG_Y]];
const STOP_TYPE_NAMES = { [STOP_TYPES.BUS]: "Passengers", [STOP_TYPES.TRUCK]: "Freight" };
const ROW_LENGTHS = [2, 3, 4, 5, 6];
const MOST_STOPS_IN_OVERVIEW = 16;

const openStop = (world) => stopsOf(world).find((stop) => stop.key === world.choices.get("stop"));
const stopLink = (stop, content = stop.name) => element("a", { href: stop.world.addressOf("stop", stop.key), title: stop.name }, content);
const stopsRead = (...variables) => variables.some((variable) => data.stopChains.reads.includes(variable));
const isDriveThrough = (view) => view >= FIRST_DRIVE_THROUGH;

/** The kinds of type whose menus offer it. One that is in no menu is drawn on a road. */
const menusOf = (stop) => (stop.menus.length ? stop.menus : ["road"]);

/** One tile of a stop, on the chosen types of some kinds. */
function stopTile(stop, view, kinds = menusOf(stop).slice(0, 1)) {
  const types = kinds.map((kind) => typeUnderStops(stop.world, kind));
  return laidWith([{ stop, view, type: stop.builtAs }], ...types)[0];
}

/** So many tiles of one station along the road and across it. A drive-through stop has road before and after it. */
function blockOf(tile, along, across) {
  const { road, tram, view } = tile;
  const axis = isDriveThrough(view) ? axisOfView(view) : axisOf(view);
  const ends = isDriveThrough(view) ? [-1, along] : [];
  return [...Array(across).keys()].flatMap((lane) => [...Array(along).keys(), ...ends].map((step) => ({
    ...(ends.includes(step) ? { ...straightTile(axis), road, tram } : tile),
    ...(axis === ALONG_X ? { x: step, y: lane } : { x: lane, y: step }),
  })));
}

/** Each group has a title, and its sites with their captions. */
function stopGroups(world, stop) {
  const length = world.number("row", ROW_LENGTHS, 3);
  const [bays, throughs] = [stop.views.filter((view) => !isDriveThrough(view)), stop.views.filter(isDriveThrough)];
  const sites = (views, kinds, along = 0, across = 1) => views.map((view) => {
    const tile = stopTile(stop, view, kinds);
    return [STOP_VIEW_NAMES[view], along ? blockOf(tile, along, across) : [tile]];
  });
  const on = (kinds) => kinds.map((kind) => world.name(typeUnderStops(world, kind))).join(" with ");
  const surfaces = [...menusOf(stop).map((kind) => [kind]), ["road", "tram"]];
  const inMenu = (view) => [STOP_VIEW_NAMES[view], [{ ...stopTile(stop, view), kind: "inMenu" }]];
  return [
    [`Bays on ${on(["road"])}`, sites(bays, ["road"])],
    ...surfaces.map((kinds) => [`Alone on ${on(kinds)}`, sites(throughs, kinds)]),
    ...surfaces.map((kinds) => [`In a row on ${on(kinds)}`, sites(throughs, kinds, length)]),
    ["Side by side", [...sites(throughs, surfaces[0], length, 2), ...sites(bays, ["road"], 1, length)]],
    ["In the build menu", (stop.waypoint ? [FIRST_DRIVE_THROUGH] : stop.views).map(inMenu)],
  ].filter(([, items]) => items.length);
}

function stopNotices(world, stop) {
  if (stop.absence) return notice(`No build menu offers it: ${stop.absence}.`);
  const refusing = stop.menus.filter((kind) => !isAvailable(world, { ...stopTile(stop, 0, [kind]), kind: "inMenu" }));
  const losesFlag = hasBit(stop.flags, STOP_RULES.flags.DRAW_MODE_REGISTER) && !stop.hasFlag("DRAW_MODE_REGISTER");
  return [
    refusing.map((kind) => notice(withCode(`With these choices, \`availability\` greys it out in the ${kind} menu.`))),
    losesFlag && notice(withCode("OpenTTD ignores `RST_GENERAL_FLAG_DRAW_MODE_REGISTER`, so `draw_mode` decides. Only JGRPP reads the register.")),
  ];
}

function stopPropertyTable(world, stop) {
  const rows = world.fact(stop.facts.properties).map((texts) => {
    const [name, value, line] = texts.map((number) => data.texts[number]);
    return [code(name), [cell(value), cell(dim(code(line)))]];
  });
  return table("", ["Property", "Value", "Set at"], rows);
}

function stopView(world) {
  const stop = openStop(world);
  if (!stop) return section("stop", "Stop", notice("With these settings, no GRF defines this stop."));
  const stops = stopsOf(world);
  const [before, after] = [-1, 1].map((step) => stops[stops.indexOf(stop) + step]);
  const links = [before && stopLink(before, `← ${before.name}`), after && stopLink(after, `${after.name} →`)];
  const pictured = ([title, sites]) => captionedGroup(title, sites.map(([caption, tiles]) => ({ caption, picture: new StopPicture(world, tiles) })));
  const groups = [...stopGroups(world, stop).map(pictured), [element("h3", {}, "Properties"), stopPropertyTable(world, stop)]];
  return section("stop", [stop.name, " ", dim(`${stop.waypoint ? "waypoint" : "stop"}, ID ${stop.id} `, code(stop.facts.line))],
    element("nav", { "aria-label": "Other stops" }, links),
    stopNotices(world, stop),
    element("div", { class: "groups" }, groups.map((group) => element("div", { class: "group" }, group))));
}

function stopCard(world, stop) {
  const views = stop.views.map((view) => [view, new StopPicture(world, [stopTile(stop, view)])]);
  const canvases = views.map(([view, picture]) => canvasFor(picture, { "aria-label": `${stop.name}: ${STOP_VIEW_NAMES[view]}` }));
  const heading = element("div", {},
    element("h3", {}, stopLink(stop), " ", dim(`ID\u00a0${stop.id}`)),
    stop.absence && element("p", { class: "dim" }, `In no menu: ${stop.absence}.`),
    views.some(([, picture]) => picture.faults.length) && element("p", { class: "error" }, "✕ A sprite is missing"));
  const link = element("a", { class: "views", href: world.addressOf("stop", stop.key), tabindex: -1 }, canvases);
  return element("article", { class: "card", id: `stop-${stop.key}` }, heading, link);
}

function stopList(world) {
  const stops = stopsOf(world);
  const classes = [...new Set(stops.map((stop) => stop.label))].map((label) => stops.filter((stop) => stop.label === label));
  return section("stops", "Stops and waypoints",
    element("p", { class: "dim" }, stops.length ? "Open one to see it in a row, with trams and in the build menu." : "With these settings, no GRF defines a stop."),
    classes.map((members) => [
      element("h3", {}, members[0].group, " ", dim(code(members[0].label), members[0].waypoint && " waypoints")),
      element("div", { class: "cards" }, members.map((stop) => stopCard(world, stop))),
    ]));
}

/** For the overview. */
function stopSample(world) {
  const stops = stopsOf(world);
  const figures = stops.slice(0, MOST_STOPS_IN_OVERVIEW).map((stop) => {
    const canvas = canvasFor(new StopPicture(world, [stopTile(stop, FIRST_DRIVE_THROUGH)]), { "aria-label": stop.name });
    return stopLink(stop, element("figure", {}, canvas, element("figcaption", {}, stop.name)));
  });
  return stops.length > 0 && section("some-stops", "Stops",
    element("div", { class: "tiles sample" }, figures),
    element("p", {}, element("a", { href: world.addressOf("stops") }, `All stops and waypoints (${numberText(stops.length)})`)));
}

const SHARED_STOP_SWITCHES = [
  "colour1",
  stopsRead(STOP_NAMED.company_num) && "colour2",
  stopsRead(...data.rules.dateVariables, STOP_NAMED.build_date) && "year",
  stopsRead(VARIABLES.MONTH) && "month",
].filter(Boolean);

VIEWS.push(
  { key: "stop", zoom: 2, switches: SHARED_STOP_SWITCHES, title: (world) => openStop(world)?.name, content: stopView },
  { key: "stops", link: data.stops.length > 0 && "Stops", switches: SHARED_STOP_SWITCHES, title: () => "Stops", content: stopList },
);

/** The stops that the open view shows. */
const shownStops = (world) => ({ stops: stopsOf(world), stop: [openStop(world)].filter(Boolean) })[world.view.key] ?? [];
const showsStops = (world) => shownStops(world).length > 0;

function readsCargo(world) {
  const hasOwnLayer = (stop) => stop.cargoes.some((label) => stop.layers.has(label));
  return shownStops(world).some((stop) => stopsRead(STOP_NAMED.cargo_amount_waiting, STOP_NAMED.cargo_rating) || hasOwnLayer(stop));
}

const typeUnderStopsControl = (kind) => ({
  name: `on${kind}`,
  label: `${capitalised(kind)} type`,
  options: (world) => typeOptions(world, world.types.filter((type) => type.kind === kind)),
  value: (world) => typeUnderStops(world, kind).label,
  isOffered: showsStops,
});

const stopNumberControl = (name, isRead) => ({
  name,
  label: STOP_NUMBERS[name].label,
  input: { type: "number", min: 0, max: STOP_NUMBERS[name].max, placeholder: STOP_NUMBERS[name].usual ?? "By position" },
  value: (world) => stopNumber(world, name) ?? "",
  isOffered: (world) => showsStops(world) && isRead(world),
});

CONTROLS.unshift(
  ...["road", "tram"].map(typeUnderStopsControl),
  {
    name: "builtas",
    label: "Built for",
    options: () => [STOP_TYPES.BUS, STOP_TYPES.TRUCK].map((type) => [type, STOP_TYPE_NAMES[type]]),
    value: (world) => world.number("builtas", [STOP_TYPES.TRUCK], STOP_TYPES.BUS),
    isOffered: (world) => shownStops(world).some((stop) => stop.types.length > 1),
  },
  {
    name: "boxes",
    label: "Bounding boxes",
    options: () => [["", "Hidden"], ["shown", "Shown"]],
    value: (world) => (world.choices.get("boxes") ? "shown" : ""),
    isOffered: showsStops,
  },
  {
    name: "row",
    label: "Tiles in a row",
    options: () => ROW_LENGTHS.map((length) => [length, length]),
    value: (world) => world.number("row", ROW_LENGTHS, 3),
    isOffered: (world) => world.view.key === "stop" && showsStops(world),
  },
  stopNumberControl("frame", () => stopsRead(STOP_NAMED.animation_frame, STOP_NAMED.nearby_tile_animation_frame)),
  ...["stationbits", "tilebits"].map((name) => stopNumberControl(name, () => stopsRead(VARIABLES.RANDOM_BITS))),
  {
    name: "goods",
    label: "Waiting cargo",
    options: (world) => [...new Set(shownStops(world).flatMap((stop) => stop.cargoes))].map((label) => [label, label]),
    value: (world) => shownStops(world)[0].waitingCargo,
    isOffered: readsCargo,
  },
  stopNumberControl("waiting", readsCargo),
  stopNumberControl("population", () => stopsRead(TOWN_NAMED.population, TOWN_NAMED.num_houses)),
);
