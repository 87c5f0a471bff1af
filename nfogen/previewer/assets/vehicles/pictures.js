// Drawing vehicles: on their road or track, in the depot's window and in the purchase list.

const VEHICLE_HEIGHT = 6;
const VEHICLE_WIDTH = 3;
const PIXELS_PER_LENGTH = 4; // In a window.
const LANE_MIDDLE = 7;

function originalSprite(world, number) {
  const replaced = data.replacedPictures[number];
  return (replaced && world.fact(replaced)) ?? data.originalPictures[world.terrain.climate]?.[number] ?? null;
}

/** The pieces of a model or a part, and `notes` on what the game draws in place of the set's sprites. */
function vehiclePieces(subject, direction, imageType) {
  const { model, spriteNumber } = subject;
  const isOwn = spriteNumber >= OWN_SPRITES;
  const name = subject.consist?.parts.length > 1 ? `Part ${subject.index + 1}, ${model.name}` : model.name;
  const sprites = isOwn ? stackedSprites(subject, spriteNumber > OWN_SPRITES ? direction ^ 4 : direction, imageType) : [];
  const notes = [];
  if (!sprites.length) {
    const [empty, loaded] = VEHICLE_RULES.pictures[isOwn ? model.facts.picture : spriteNumber] ?? VEHICLE_RULES.pictures[0];
    const isLoaded = subject.consist && subject.amount >= subject.capacity >> 1;
    sprites.push({ sprite: originalSprite(model.world, (isLoaded ? loaded : empty) + direction), view: direction, level: null });
    const cause = isOwn ? "its graphics give no sprite here" : "it lacks `sprite_id: SPRITE_ID_NEW_ROADVEH`";
    if (isOwn || model.layers.length || sprites[0].sprite === null) notes.push(`${name}: ${cause}, so the game draws one of its own vehicles.`);
  }
  const usual = usualRecolour(subject);
  const pieces = sprites.map(({ sprite, view, level, recolour }) => {
    const number = recolour || usual;
    const changes = number ? recolourChanges(model.world, number) : [];
    if (!changes) notes.push(`${name}: sprite ${number} is not a recolour table that the preview knows, so no colours are changed.`);
    const fault = sprite === null ? "" : spriteFault(sprite, model.world.depth);
    if (fault && fault !== "is empty") notes.push(`${name}: a sprite ${fault}.`); // Parts are often empty on purpose.
    return { layer: "vehicles", sprite, recolour: changes, title: `${name}, sprite ${view}${level === null ? "" : ` of layer ${level}`}` };
  });
  return { pieces, notes };
}

/** Where a part's sprites are drawn, and the box that sorts them, from its position. OpenTTD 15 moved both a little. */
function boundsOfPart(length, direction) {
  const shortened = FULL_LENGTH - length;
  const isNew = data.rules.release >= 15;
  const perAxis = HEADINGS[direction].map((step) => {
    if (!step) return { at: -1, low: -1, size: VEHICLE_WIDTH };
    if (direction % 2) return { at: isNew ? -2 : -3, low: (isNew ? -3 : -4) + (step > 0 ? shortened : 0), size: length };
    const half = step * (shortened >> 1);
    return isNew ? { at: -1 - half, low: -1, size: VEHICLE_WIDTH } : { at: -1, low: half - 1, size: VEHICLE_WIDTH };
  });
  return Object.fromEntries(["at", "low", "size"].map((key) => [key, perAxis.map((axis) => axis[key])]));
}

/** `position` counts from the northern corner of the tile. */
function drawPart(drawing, tile, part, direction, position) {
  part.consist.direction = direction;
  const { pieces, notes } = vehiclePieces(part, direction, IMAGE_TYPES.onMap);
  const { at, low, size } = boundsOfPart(part.length, direction);
  const from = (offset) => [position[0] + offset[0], position[1] + offset[1], 0];
  drawing.stand(tile, pieces.map((piece) => drawing.place(tile, piece, from(at))), from(low), [...size, VEHICLE_HEIGHT]);
  for (const note of notes) drawing.notes.add(note);
}

/** The two ways in which a road must lead in turn to go in a direction. On a straight they are the same. */
const waysOf = (direction) => (direction % 2 ? [direction >> 1, direction >> 1] : [direction >> 1, ((direction >> 1) + 3) % 4]);

/** A road that starts at tile 0, 0. Towards N, E, S and W it is a row of curves. */
function laneTiles(type, direction, count) {
  const ways = waysOf(direction);
  let [x, y] = [0, 0];
  return Array.from({ length: count }, (_, index) => {
    const [out, into] = [ways[index % 2], ways[(index + 1) % 2]];
    const tile = { ...plainTile(BITS[out] | BITS[into ^ 2]), x, y, [type.kind]: type };
    [x, y] = [x + STEPS[out][0], y + STEPS[out][1]];
    return tile;
  });
}

/** Puts a consist on the first of some `laneTiles`, with its front so far from where the lane starts. */
function withConsist(world, [first, ...rest], consist, direction, distance) {
  const ways = waysOf(direction);
  const side = world.drivesOnRight ? 1 : -1;
  const start = [0, 1].map((axis) => LANE_MIDDLE - (TILE / 2) * STEPS[ways[1]][axis] + side * (STEPS[(ways[0] + 1) % 4][axis] + STEPS[(ways[1] + 1) % 4][axis]));
  const drawVehicles = (drawing, tile) => {
    drawing.notes.clear(); // The type's own view has those on its layers.
    for (const part of consist.parts) {
      drawPart(drawing, tile, part, direction, HEADINGS[direction].map((step, axis) => start[axis] + step * (distance - part.behind)));
    }
  };
  return [{ ...first, drawVehicles }, ...rest];
}

/** A part's position is half a full length behind its front end. In a row of curves, the poles would hide it. */
function roadPicture(world, consist, direction) {
  const perTile = direction % 2 ? TILE : TILE / 2;
  const count = Math.ceil((consist.length + FULL_LENGTH) / perTile);
  const distance = (count * perTile + consist.length - FULL_LENGTH) >> 1;
  const tiles = withConsist(world, laneTiles(consist.type, direction, count), consist, direction, distance);
  return new Picture(world, tiles, direction % 2 ? [] : ["catenary_back", "catenary_front"]);
}

/** Models or parts side by side, facing west. Each has the room that its length gives it. */
function windowPicture(world, subjects, imageType) {
  const drawVehicles = (drawing, tile) => {
    for (const subject of subjects) {
      const { pieces, notes } = vehiclePieces(subject, FACING_WEST, imageType);
      drawing.flat.push(...pieces.map((piece) => ({ ...piece, tile, x: PIXELS_PER_LENGTH * (subject.behind ?? 0), y: 0 })));
      for (const note of notes) drawing.notes.add(note);
    }
  };
  const reach = PIXELS_PER_LENGTH * (subjects.at(-1).behind ?? 0);
  return new Picture(world, [{ kind: "blank", outline: rectangle(0, -1, reach + 1, 0), drawVehicles }]);
}

const purchasePicture = (model) => windowPicture(model.world, [model], IMAGE_TYPES.purchase);

function depotPicture(world, consist) {
  const { activity } = consist;
  consist.activity = IN_DEPOT;
  const picture = windowPicture(world, consist.parts, IMAGE_TYPES.inDepot);
  consist.activity = activity;
  return picture;
}
