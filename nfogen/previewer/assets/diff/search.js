// Finds the pictures in which an item differs between the releases, and the switches under which it does.

const MOST_STATES_SHOWN = 4;
const MOST_PAIRS_TRIED = 300;
// These change how a picture is shown, or which other type is in it, and not what the item is like.
const NOT_VARIED = ["road", "tram", "onroad", "ontram", "colour1", "colour2", "boxes", "row"];
// How a subject of `diff` leads to a view of the preview. With `layer`, the road under a vehicle does not count.
const SUBJECTS = [
  { pattern: /^(?:road|tram) type (.*)$/s, view: "type" },
  { pattern: /^road vehicle (\d+)/, view: "vehicle", layer: "vehicles" },
  { pattern: /^road (?:stop|waypoint) (\d+)/, view: "stop" },
];
const BUILT_IN_TYPES = ["ROAD", "ELRL"];

const sides = data.sides.map(viewer);
window.takeIndices = sides[0].takeIndices;

/** The things to draw for a subject. Each has its `keys` in the two releases. */
function itemsOf({ subject, changes }) {
  if (subject === "the game's sprites") return BUILT_IN_TYPES.map((label) => ({ view: "type", keys: [label, label] }));
  const kind = SUBJECTS.find(({ pattern }) => pattern.test(subject));
  if (!kind) return [];
  const [, key] = subject.match(kind.pattern);
  const earlierLabel = changes.find((change) => change.aspect === "label")?.change.split(" -> ")[0];
  return [{ ...kind, keys: [earlierLabel ?? key, key] }];
}

function worldsOf(item, zoom, variations) {
  const settings = new Map(variations.filter((each) => each.setting).map((each) => [each.setting, each.value]));
  const choices = Object.fromEntries(variations.filter((each) => !each.setting).map((each) => [each.name, each.value]));
  return sides.map((side, index) => side.worldOf({ zoom, ...choices, [item.view]: item.keys[index] }, settings));
}

/** Groups go together by their titles. A title may hold a name that changed, so the rest go by their order. */
function pairedGroups(before, after) {
  const unmatched = before.filter((group) => !after.some(({ title }) => title === group.title));
  const hasSameCaptions = (first, second) => [...first.pictures.keys()].join() === [...second.pictures.keys()].join();
  const partnerOf = (group) => {
    const index = unmatched.findIndex((other) => hasSameCaptions(group, other));
    return before.find(({ title }) => title === group.title) ?? (index < 0 ? null : unmatched.splice(index, 1)[0]);
  };
  return [...after.map((group) => [partnerOf(group), group]), ...unmatched.map((group) => [group, null])];
}

/** What tells two pictures apart: the sprites that only one has, or else the way in which they are put together. */
function causesOf(pair, layer) {
  const [before, after] = pair.map((picture, index) => (picture ? sides[index].piecesOf(picture, layer) : []));
  const only = (pieces, others, text) => pieces.map(text).filter((each) => !others.some((other) => text(other) === each));
  const apart = (text) => [...only(before, after, text), ...only(after, before, text)];
  const looks = apart((piece) => piece.look);
  if (looks.length) return looks;
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  return [`placed ${[...new Set(apart((piece) => `${piece.look}@${piece.place}`).map((text) => text.split("@")[0]))]}`];
}

/** The groups of pictures that differ in some way that is not `seen` yet. Of a new or removed item, the first group. */
function changedGroups(item, worlds, seen) {
  const groups = sides.map((side, index) => side.groupsOf(worlds[index], item.view));
  const isOneSided = groups.some((each) => !each.length);
  if (isOneSided && seen.has("one side")) return [];
  const pairs = pairedGroups(...groups);
  const isScene = (pair) => pair.some((group) => group?.pictures.has("")); // Too wide, and each of its tiles follows.
  const changed = (isOneSided ? pairs.slice(0, 1) : pairs.filter((pair) => !isScene(pair))).map((pair) => {
    const captions = new Set(pair.flatMap((group) => [...(group?.pictures.keys() ?? [])]));
    const figures = [...captions].map((caption) => {
      const pictures = pair.map((group) => group?.pictures.get(caption));
      return { caption, pictures, causes: causesOf(pictures, item.layer) };
    });
    return { title: (pair[1] ?? pair[0]).title, figures: figures.filter(({ causes }) => causes.some((cause) => !seen.has(cause))) };
  }).filter((group) => group.figures.length);
  for (const cause of changed.flatMap((group) => group.figures).flatMap((figure) => figure.causes)) seen.add(cause);
  if (isOneSided && changed.length) seen.add("one side");
  return changed;
}

function variationsFor(item, zoom, changes, chosen) {
  const conditions = changes.flatMap((change) => [...change.when, change.change.split(", where ")[1] ?? ""]);
  const named = conditions.join(" ").match(/\d+/g)?.map(Number) ?? [];
  const numbers = [...new Set(named.flatMap((number) => [number, number + 1]))];
  const all = worldsOf(item, zoom, chosen).flatMap((world, index) =>
    (world.view.key === item.view ? sides[index].variationsOf(world, numbers) : []));
  const isFree = (each) => !NOT_VARIED.includes(each.name) && !chosen.some(({ name }) => name === each.name);
  return [...new Map(all.filter(isFree).map((each) => [each.text, each])).values()];
}

/** Yields after each state that it tries: the usual one, then each switch alone and, if nothing showed, pairs of them. */
function* searchStates(item, zoom, changes) {
  const seen = new Set();
  const tried = (variations) => ({ variations, groups: changedGroups(item, worldsOf(item, zoom, variations), seen) });
  yield tried([]);
  const singles = variationsFor(item, zoom, changes, []);
  for (const each of singles) yield tried([each]);
  if (seen.size || !changes.some((change) => change.when.length || change.change.includes(", where "))) return;
  let left = MOST_PAIRS_TRIED;
  for (const first of singles) {
    for (const second of variationsFor(item, zoom, changes, [first])) {
      if (seen.size || !left--) return;
      yield tried([first, second]);
    }
  }
}
