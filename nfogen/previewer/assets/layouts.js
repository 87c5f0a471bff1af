// What a sprite layout draws. It is the twin of `resolve_layout` in the chains.

const LAYOUT_RULES = data.stopRules.layouts;
const RECOLOURING = LAYOUT_RULES.recolouring;
const SHADOW = "rgb(0 0 0 / 25%)";
const MIDDLE_GREY = 8;

const signedByte = (value) => (value << 24) >> 24;
const signedWord = (value) => (value << 16) >> 16;

/** A sprite of the base set by its number. Without a base set, there are stand-ins for some. */
function baseSprite(world, number) {
  const standIn = LAYOUT_RULES.standIns[number];
  return originalSprite(world, number) ?? (standIn ? world.defaultSprite(...standIn) : null);
}

/** One layout with the registers that a `Walk` has left. What it cannot show as the game does goes into `notes`. */
class ResolvedLayout {
  constructor(walk, number, owner, notes) {
    Object.assign(this, { world: walk.world, chains: walk.chains, registers: walk.registers, owner, notes });
    const [ground, ...others] = this.chains.layouts[number].map((part, index) => this.resolve(part, index));
    this.ground = ground.piece;
    this.onGround = []; // The children before the first building.
    this.buildings = [];
    let children = this.onGround;
    for (const part of others) {
      if (part.extent) children = [];
      if (part.piece && part.extent) this.buildings.push({ ...part, children });
      else if (part.piece) children.push(part);
    }
  }

  /** Its `offsets`, an `extent` if it is a building, and a `piece` unless it is hidden. */
  resolve(part, index) {
    const value = (name) => this.registers.get(part.registers[name]) ?? 0;
    if ("draw" in part.registers && !value("draw")) return { extent: part.extent, piece: null };
    const offsets = ["x", "y", "z"].map((name, axis) => signedByte(part.offsets[axis] + value(name)));
    const extent = offsets[2] === LAYOUT_RULES.childZ ? null : part.extent;
    const role = index ? `${extent ? "building" : "child sprite"} ${index}` : "ground";
    const drawn = this.pieceOf(part, index === 0, signedWord(value("sprite")), signedWord(value("palette")));
    const place = extent ? `Box of ${extent.join(" × ")} at ${offsets.join(", ")}; layout` : "Layout";
    const piece = drawn && {
      ...drawn,
      layer: index ? "structures" : "ground",
      title: `${this.owner.name}, ${role}: ${drawn.title}`,
      detail: `${place} at ${data.texts[part.line]}`,
    };
    return { offsets, extent, piece };
  }

  pieceOf(part, isGround, step, paletteStep) {
    const { sprite, palette } = part;
    const [sprites, tables] = [this.chains.sets[sprite.set], this.chains.tables[palette.set]];
    if (sprite.set === null) return this.questionMark("names a sprite set that is empty or not defined");
    if (sprites && !(step in sprites)) return this.questionMark(`asks for sprite ${step} of a set of ${sprites.length}`);
    if (tables && !(paletteStep in tables)) return this.questionMark(`asks for palette ${paletteStep} of a set of ${tables.length}`);
    const piece = sprites ? this.ownPiece(sprites, step) : this.basePiece(sprite.number + step, isGround);
    const mode = isGround ? part.recolouring & RECOLOURING.REMAP : part.recolouring;
    if (!piece || mode === RECOLOURING.NONE) return piece;
    const number = tables ? null : (palette.number ?? 0) + paletteStep || this.owner.recolour;
    if (mode !== RECOLOURING.REMAP && number === LAYOUT_RULES.shadow) return { ...piece, tint: SHADOW };
    const changes = tables ? hexBytes(tables[paletteStep]) : recolourChanges(this.world, number);
    if (!changes) this.notes.add(`Sprite ${number} is not a recolour table that the preview knows, so no colours are changed.`);
    return mode === RECOLOURING.REMAP ? { ...piece, recolour: changes } : { ...piece, tint: this.tintOf(changes ?? []) };
  }

  ownPiece(sprites, index) {
    const fault = spriteFault(sprites[index], this.world.depth);
    return { sprite: sprites[index], title: `sprite ${index}`, fault: fault ? `A sprite of its layout ${fault}.` : null };
  }

  /** Sprite 0 is none. */
  basePiece(number, isGround) {
    if (!number) return null;
    const sprite = baseSprite(this.world, number) ?? (isGround && !data.baseSet ? this.world.defaultSprite("concrete", 0) : null);
    if (sprite === null) this.notes.add(`The page does not have the game's sprite ${number}, so it is left out.`);
    return { sprite, title: `the game's sprite ${number}` };
  }

  questionMark(cause) {
    const fault = `Its layout ${cause}, so the game draws a question mark.`;
    return { sprite: baseSprite(this.world, LAYOUT_RULES.questionMark), title: "a question mark", fault };
  }

  /** A transparent sprite recolours what lies behind it. A page opened as a file cannot read those pixels. */
  tintOf(changes) {
    const at = changes.findIndex((index, place) => place % 2 === 0 && index === MIDDLE_GREY);
    this.notes.add("A transparent sprite with a palette other than `PALETTE_TRANSPARENT` is drawn only roughly.");
    return at < 0 ? "transparent" : `rgb(${shadeOf(changes[at + 1], PLAIN_BRIGHTNESS).join(" ")} / 50%)`;
  }
}

/** The top left corner that all zooms of a sprite share, from the point at which it is drawn. */
function cornerOf(sprite, depth) {
  const best = sprite === null ? null : versionOf(sprite, depth, 1);
  const stored = new Map(); // A stored image comes first at its own scale, and then made smaller.
  for (const [cell, bits, width, height, x, y] of best ? data.sprites[sprite][2] : []) {
    const key = [width, height, x, y].join();
    if (bits === best[1] && !stored.has(key)) stored.set(key, { x: x / cells[cell].scale, y: y / cells[cell].scale });
  }
  const { left, top } = boundsOf(stored.size ? [...stored.values()] : [{ x: 0, y: 0 }]);
  return { x: left, y: top };
}

/** A placed building's child, so many pixels from its corner. The game rounds up to whole pixels of the screen. */
function placeChild(world, parent, piece, [right, down]) {
  const [from, own] = [parent, piece].map((each) => cornerOf(each.sprite, world.depth));
  const roundedUp = (value) => Math.ceil(value * world.zoom) / world.zoom;
  const shift = (axis) => roundedUp(from[axis] + own[axis]) - roundedUp(own[axis]);
  return { ...piece, tile: parent.tile, x: parent.x + right + shift("x"), y: parent.y + down + shift("y") };
}
