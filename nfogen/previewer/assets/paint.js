// Putting composed pieces on a canvas, and finding those under a point.

const MARKS = "marks";
const MARK_COLOUR = "#ff2d55";
const REACH = 160; // How far from its tiles a picture may grow, at normal zoom.

const cells = data.cells.map(([file, left, top, width, height, x, y, scale, outline]) => ({ file, left, top, width, height, x, y, scale, outline }));
const sheets = new Map();

/** 32bpp pictures win if there are any. Of those, the one for this zoom, or else the finest. */
function versionOf(sprite, depth, zoom) {
  const all = data.sprites[sprite][2];
  const best = Math.max(...all.map((version) => version[1]).filter((each) => each <= depth));
  const versions = all.filter((version) => version[1] === best);
  return versions.find((version) => cells[version[0]].scale === zoom) ?? versions[0];
}

function spriteFault(sprite, depth) {
  const fault = data.sprites[sprite][1];
  return fault || (versionOf(sprite, depth, 1) ? "" : "has no 8bpp picture, so the game draws a question mark");
}

function sheet(file) {
  if (!sheets.has(file)) {
    sheets.set(file, new Promise((resolve) => {
      const image = new Image();
      image.onload = () => resolve(image);
      image.onerror = () => resolve(null);
      image.src = data.files[file];
    }));
  }
  return sheets.get(file);
}

/** The image that holds a piece, and where the piece is in it. With `recolour` or `tint`, that is one of its own. */
async function sourceOf({ cell, recolour, tint }) {
  const image = await sheet(cell.file);
  const own = image && (tint ? tinted(image, cell, tint) : recolour && await recoloured(image, cell, recolour));
  return own ? { image: own, left: 0, top: 0 } : { image, left: cell.left, top: cell.top };
}

const rectangle = (left, top, right, bottom) => [[left, top], [right, top], [right, bottom], [left, bottom]].map(([x, y]) => ({ x, y }));

/** The corners of a tile's surface, of an icon or of a tile's own `outline`, at normal zoom. */
function outlineOf(tile) {
  if (tile.outline) return tile.outline;
  if (tile.kind === "icon") return rectangle(0, 0, 20, 20);
  return [[NORTH, 0, 0], [EAST, 0, 1], [SOUTH, 1, 1], [WEST, 1, 0]].map(([corner, x, y]) => {
    const z = tile.z + (tile.slope & corner || tile.kind === "span" ? 1 : 0);
    const point = project((tile.x + x) * TILE, (tile.y + y) * TILE, z * LEVEL);
    return { x: point.x + 1, y: point.y };
  });
}

function boundsOf(points) {
  const [xs, ys] = [points.map((point) => point.x), points.map((point) => point.y)];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

const contains = (box, x, y) => x >= box.left && x < box.right && y >= box.top && y < box.bottom;

/** Some tiles as the reader has chosen to see them. Boxes are in pixels of normal zoom. */
class Picture {
  constructor(world, tiles, alsoHidden = []) {
    const composed = compose(world, tiles);
    const isShown = (layer) => !world.hidden.has(layer) && !alsoHidden.includes(layer);
    const drawn = composed.pieces.flatMap((piece) => this.located(piece, world));
    this.zoom = world.zoom;
    this.notes = composed.notes;
    this.faults = composed.pieces.filter((piece) => piece.fault);
    this.marks = this.faults.filter((piece) => isShown(MARKS) && isShown(piece.layer));
    this.pieces = drawn.filter((piece) => isShown(piece.layer));
    const corners = composed.tiles.flatMap(outlineOf);
    const own = boundsOf(corners);
    const all = boundsOf([...corners, ...drawn.flatMap(({ box }) => [{ x: box.left, y: box.top }, { x: box.right, y: box.bottom }])]);
    this.frame({
      left: Math.floor(Math.max(all.left, own.left - REACH)),
      top: Math.floor(Math.max(all.top, own.top - REACH)),
      right: Math.ceil(Math.min(all.right, own.right + REACH)),
      bottom: Math.ceil(Math.min(all.bottom, own.bottom + REACH)),
    });
  }

  frame(box) {
    this.box = box;
    this.width = (this.box.right - this.box.left) * this.zoom;
    this.height = (this.box.bottom - this.box.top) * this.zoom;
  }

  /** Adds the `version` and `cell` to draw, the `whole` box of that, and the `box` that shows. */
  located(piece, world) {
    const version = piece.sprite === null ? null : versionOf(piece.sprite, world.depth, world.zoom);
    if (!version) return [];
    const cell = cells[version[0]];
    const [left, top] = [piece.x + cell.x / cell.scale, piece.y + cell.y / cell.scale];
    const whole = { left, top, right: left + cell.width / cell.scale, bottom: top + cell.height / cell.scale };
    const [from, to] = piece.columns ?? [-Infinity, Infinity];
    const box = { ...whole, left: Math.max(left, piece.x + from), right: Math.min(whole.right, piece.x + to) };
    return box.left < box.right ? [{ ...piece, version, cell, whole, box }] : [];
  }

  async paint(canvas) {
    const sources = await Promise.all(this.pieces.map(sourceOf));
    Object.assign(canvas, { width: this.width, height: this.height });
    const context = canvas.getContext("2d");
    context.imageSmoothingEnabled = false;
    context.setTransform(this.zoom, 0, 0, this.zoom, -this.box.left * this.zoom, -this.box.top * this.zoom);
    this.pieces.forEach(({ cell, whole, box }, index) => {
      const [width, height] = [box.right - box.left, box.bottom - box.top];
      const { image, left, top } = sources[index];
      const source = [left + (box.left - whole.left) * cell.scale, top, width * cell.scale, cell.height];
      if (image) context.drawImage(image, ...source, box.left, box.top, width, height);
    });
    for (const tile of new Set(this.marks.map((piece) => piece.tile))) this.mark(context, outlineOf(tile));
  }

  mark(context, corners) {
    context.strokeStyle = MARK_COLOUR;
    context.fillStyle = `${MARK_COLOUR}55`;
    context.beginPath();
    for (const { x, y } of corners) context.lineTo(x, y);
    context.closePath();
    context.fill();
    for (const first of [0, 1]) {
      context.moveTo(corners[first].x, corners[first].y);
      context.lineTo(corners[first + 2].x, corners[first + 2].y);
    }
    context.stroke();
  }

  /** Topmost first: those under a point of the canvas or, without one, all. */
  piecesAt(point) {
    const [x, y] = point ? [this.box.left + point.x / this.zoom, this.box.top + point.y / this.zoom] : [];
    const marks = this.marks.filter((piece) => !point || contains(boundsOf(outlineOf(piece.tile)), x, y));
    const pieces = this.pieces.filter((piece) => !point || covers(piece, x, y)).reverse();
    return [...new Map([...marks, ...pieces].map((piece) => [`${piece.title} ${piece.sprite}`, piece])).values()];
  }
}

function covers({ cell, whole, box }, x, y) {
  if (!contains(box, x, y)) return false;
  const part = (position, start, end) => Math.floor(((position - start) / (end - start)) * data.outlineSide);
  const bit = part(y, whole.top, whole.bottom) * data.outlineSide + part(x, whole.left, whole.right);
  return Boolean(atob(cell.outline).charCodeAt(bit >> 3) & (0x80 >> (bit & 7)));
}

const pictures = new WeakMap();
const nearViewport = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    nearViewport.unobserve(target);
    pictures.get(target).paint(target).then(() => target.removeAttribute("aria-busy"));
  }
}, { rootMargin: "600px" });

/** It is painted when it comes near the window, so a page of many types loads only the sheets in sight. */
function canvasFor(picture, attributes) {
  const canvas = element("canvas", { width: 1, height: 1, role: "img", "aria-busy": "true", ...attributes });
  Object.assign(canvas.style, { width: `${picture.width}px`, height: `${picture.height}px` });
  pictures.set(canvas, picture);
  nearViewport.observe(canvas);
  return canvas;
}
