// What the game draws for a GRF's stop or waypoint, on the map and in the build menu.

const BOX_COLOUR = "#f0f";
const DRAW_MODE_REGISTER = data.rules.countRegister;

const axisOfView = (view) => (view === FIRST_DRIVE_THROUGH ? ALONG_X : ALONG_Y);

/** A tile whose wires and original stops have the chosen company colour. */
class OwnedComposer extends Composer {
  owned(piece) {
    return piece && { ...piece, recolour: recolourChanges(this.world, companyRecolour(this.world)) };
  }

  standard(name, index, layer) {
    const piece = super.standard(name, index, layer);
    return data.companyColoured.includes(name) ? this.owned(piece) : piece;
  }

  wires(type, index) {
    return super.wires(type, index).map((piece) => this.owned(piece));
  }
}

class StopComposer extends OwnedComposer {
  constructor(world, drawing, tile, neighbours) {
    super(world, drawing, tile, neighbours);
    const walk = new StopWalk(world, tile);
    const end = walk.end();
    this.layout = end?.[0] === "layout" ? new ResolvedLayout(walk, end[1], tile.stop, drawing.notes) : null;
    this.mode = this.layout && tile.stop.hasFlag("DRAW_MODE_REGISTER") ? walk.registers.get(DRAW_MODE_REGISTER) ?? 0 : tile.stop.mode;
    this.isBay = tile.view < FIRST_DRIVE_THROUGH;
    this.isWaypoint = tile.type === STOP_TYPES.WAYPOINT;
    this.axis = axisOfView(tile.view);
  }

  draws(flag) {
    return hasBit(this.mode, STOP_RULES.drawFlags[flag]);
  }

  built() {
    const { stop, view } = this.tile;
    if (this.isWaypoint) this.roadGround(this.axis);
    if (!this.layout) this.originalGround();
    else if (!this.isWaypoint || this.draws("WAYPOINT_GROUND")) this.lay(this.layout.ground);
    if (!this.isWaypoint) this.roadSurface();
    if (!stop.hasFlag("NO_CATENARY")) this.catenary(this.isBay ? BITS[view] : STRAIGHT_BITS[this.axis]);
    if (!this.layout) return this.originalBuildings();
    for (const { piece, offsets } of this.layout.onGround) this.layChild(piece, offsets);
    for (const building of this.layout.buildings) this.stand(this.family(building), building.offsets, building.extent);
  }

  /** The menu sees no tile. It sorts nothing, draws no wires, and reads a child's offsets as unsigned. */
  inMenu() {
    const unsigned = ({ piece, offsets }) => ({ piece, offsets: offsets.map((offset) => offset & 0xff) });
    if (!this.layout) return this.drawing.notes.add("Its graphics give no layout in the build menu, so nothing is drawn there.");
    Object.assign(this.seen, { terrain: 0, zone: 0, random: 0 });
    if (this.isWaypoint) this.layGround("pavedRoad", ALONG_X);
    if (!this.isWaypoint || this.draws("WAYPOINT_GROUND")) this.lay(this.layout.ground);
    if (this.isWaypoint) this.surface(this.axis);
    else this.roadSurface();
    for (const { piece, offsets } of this.layout.onGround.map(unsigned)) this.layChild(piece, offsets);
    for (const building of this.layout.buildings) this.drawing.flat.push(...this.family({ ...building, children: building.children.map(unsigned) }));
  }

  roadSurface() {
    const { road, view } = this.tile;
    if (!this.isBay && this.draws("DRIVE_THROUGH_ROAD_OVERLAY")) this.surface(this.axis);
    if (this.isBay && this.draws("BAY_ROAD") && this.hasSurfaces(road)) this.lay(this.needed(road, "roadstops", view));
  }

  layChild(piece, [right, down]) {
    const [placed] = this.place(piece);
    this.drawing.flat.push({ ...placed, x: placed.x + right, y: placed.y + down });
  }

  /** A placed building, with its `bounds` in the world, and then its children. */
  family({ piece, offsets, extent, children }) {
    const low = [this.tile.x * TILE + offsets[0], this.tile.y * TILE + offsets[1], this.tile.z * LEVEL + offsets[2]];
    const [parent] = this.place({ ...piece, bounds: { low, extent } }, offsets);
    return [parent, ...children.map((child) => placeChild(this.world, parent, child.piece, child.offsets))];
  }

  get vehicle() {
    return VEHICLES[this.tile.type];
  }

  originalGround() {
    this.drawing.notes.add("Where its graphics give no layout, the game draws its own stop or waypoint.");
    if (this.isBay) this.layGround(`${this.vehicle}Bay`, this.tile.view);
    else if (!this.isWaypoint) this.layGround("pavedRoad", this.axis);
  }

  originalBuildings() {
    if (this.isBay) this.bayBuildings(this.vehicle, this.tile.view);
    else this.shelters(this.isWaypoint ? "waypoint" : `${this.vehicle}Stop`, this.axis);
  }
}

/** Gives the stops among some tiles what their drawing and their chains need. */
function stopSite(tiles) {
  const site = new Map();
  for (const tile of tiles.map((given) => ({ x: 0, y: 0, ...given }))) {
    site.set(placeKey(tile.x, tile.y), tile.stop ? { kind: "built", composer: StopComposer, site, ...tile } : { composer: OwnedComposer, ...tile });
  }
  return [...site.values()];
}

/** The twelve edges of a bounding box, each as two points of the screen. */
function edgesOf({ low, extent }) {
  const corner = (bits) => project(...AXES.map((axis) => low[axis] + (hasBit(bits, axis) ? extent[axis] : 0)));
  return [...Array(8).keys()].flatMap((bits) => AXES.filter((axis) => !hasBit(bits, axis)).map((axis) => [corner(bits), corner(bits | (1 << axis))]));
}

/** A picture that can also show the bounding boxes of its stops. */
class StopPicture extends Picture {
  constructor(world, tiles) {
    super(world, stopSite(tiles));
    this.edges = world.choices.get("boxes") ? this.pieces.flatMap((piece) => (piece.bounds ? edgesOf(piece.bounds) : [])) : [];
    const { left, top, right, bottom } = this.box;
    const aroundEdges = this.edges.flat().flatMap(({ x, y }) => rectangle(x, y - 1, x + 2, y + 1));
    this.frame(boundsOf([...rectangle(left, top, right, bottom), ...aroundEdges]));
  }

  async paint(canvas) {
    await super.paint(canvas);
    const context = canvas.getContext("2d");
    context.beginPath();
    for (const [from, to] of this.edges) {
      context.moveTo(from.x + 1, from.y);
      context.lineTo(to.x + 1, to.y);
    }
    Object.assign(context, { strokeStyle: BOX_COLOUR, lineWidth: 1 / this.zoom });
    context.stroke();
  }
}
