// The order in which the game draws: all ground first, then whatever stands on it, by its bounding box.

const TILE = 16;
const LEVEL = 8;

/** Where a point of the world is on the screen, at normal zoom. */
const project = (x, y, z) => ({ x: 2 * (y - x), y: x + y - z });

class Drawing {
  constructor() {
    this.flat = [];
    this.standing = [];
    this.notes = new Set();
  }

  /** A piece has a `layer` and a `sprite` or `fault`. Placing gives it its screen position and its `tile`. */
  place(tile, piece, [x, y, z] = [0, 0, 0]) {
    return { ...piece, tile, ...project(tile.x * TILE + x, tile.y * TILE + y, tile.z * LEVEL + z) };
  }

  lay(tile, piece, at) {
    if (piece) this.flat.push(this.place(tile, piece, at));
  }

  /** Placed pieces that sort as one. The box is its first corner and its size, within the tile. */
  stand(tile, pieces, [x, y, z], size) {
    const low = [tile.x * TILE + x, tile.y * TILE + y, tile.z * LEVEL + z];
    this.standing.push({ pieces, low, high: low.map((start, axis) => start + size[axis] - 1) });
  }

  pieces() {
    return [...this.flat, ...sortBoxes(this.standing).flatMap((box) => box.pieces)];
  }
}

const AXES = [0, 1, 2];
const centre = (box) => AXES.reduce((sum, axis) => sum + box.low[axis] + box.high[axis], 0);

function isBehind(other, box) {
  if (AXES.some((axis) => box.high[axis] < other.low[axis])) return false;
  return AXES.some((axis) => other.high[axis] < box.low[axis]) || centre(other) < centre(box);
}

/** "Behind" can run in circles, so ties must be broken just as the game breaks them. */
function sortBoxes(boxes) {
  const sorted = [];
  const waiting = new Map(boxes.map((box, index) => [box, -index]));
  let urgency = 0;
  const visit = (box) => {
    if (!waiting.delete(box)) return;
    const behind = [...waiting.keys()].filter((other) => isBehind(other, box));
    if (behind.length === 1 && AXES.every((axis) => behind[0].high[axis] <= box.high[axis])) {
      waiting.delete(behind[0]);
      sorted.push(behind[0]);
    } else {
      behind.sort((first, second) => waiting.get(second) - waiting.get(first));
      for (const other of behind) waiting.set(other, ++urgency);
      behind.reverse().forEach(visit);
    }
    sorted.push(box);
  };
  boxes.forEach(visit);
  return sorted;
}
