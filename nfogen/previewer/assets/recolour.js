// Recolouring a sprite as the game does: a table gives each index of the palette another.

const PLAIN_BRIGHTNESS = 128;

const hexBytes = (text) => (text.match(/\w\w/g) ?? []).map((pair) => Number.parseInt(pair, 16));
const SCREEN_COLOURS = hexBytes(data.colours.screen);
const COMPANY_COLOURS = data.colours.names;

/** The changes that a recolour sprite makes, as indices and their new values in turn. null if there is no such sprite. */
function recolourChanges(world, number) {
  const replaced = data.replacedRecolours[number];
  const given = (replaced && world.fact(replaced)) ?? data.recolours[number];
  if (given !== undefined) return hexBytes(given);
  const { shades, replacedShades, firstOf1CC, firstOf2CC } = data.colours;
  const [single, pair, count] = [number - firstOf1CC, number - firstOf2CC, shades.length];
  const painted = (...colours) => colours.flatMap((colour, which) => replacedShades[which].flatMap((index, shade) => [index, shades[colour][shade]]));
  if (single >= 0 && single < count) return painted(single);
  return pair >= 0 && pair < count * count ? painted(pair % count, Math.floor(pair / count)) : null;
}

const indexFiles = new Map();

/** Each script beside a sheet calls this. */
function takeIndices(width, step, packed) {
  document.currentScript.indices = { width, step, packed };
}

async function unpackIndices({ width, step, packed }) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return { width, step, bytes: new Uint8Array(await new Response(stream).arrayBuffer()) };
}

function indicesOf(file) {
  if (!indexFiles.has(file)) {
    indexFiles.set(file, new Promise((resolve) => {
      const script = element("script", { src: data.indexFiles[file] });
      script.onload = script.onerror = () => {
        script.remove();
        resolve(script.indices ? unpackIndices(script.indices) : null);
      };
      document.head.append(script);
    }));
  }
  return indexFiles.get(file);
}

/** A colour at a brightness. Light that one channel cannot hold spills into the others. */
function shadeOf(index, brightness) {
  const channels = SCREEN_COLOURS.slice(3 * index, 3 * index + 3).map((each) => (each * (brightness || PLAIN_BRIGHTNESS)) >> 7);
  const spill = channels.reduce((sum, each) => sum + Math.max(each - 255, 0), 0) >> 1;
  return channels.map((each) => (each >= 255 ? 255 : Math.min(each + ((spill * (255 - each)) >> 8), 255)));
}

/** For one cell: the pixels that change, as a stencil, and their new colours. Index 0 leaves a hole. */
function changedPixels(cell, { width, step, bytes }, changes) {
  const table = [...Array(256).keys()];
  for (let at = 0; at < changes.length; at += 2) table[changes[at]] = changes[at + 1];
  const [stencil, colours] = [0, 1].map(() => new ImageData(cell.width, cell.height));
  for (let y = 0; y < cell.height; y++) {
    for (let x = 0; x < cell.width; x++) {
      const [from, to] = [((cell.top + y) * width + cell.left + x) * step, 4 * (y * cell.width + x)];
      const index = bytes[from];
      if (!index || table[index] === index) continue;
      const [brightness, alpha] = step === 1 ? [PLAIN_BRIGHTNESS, 255] : [bytes[from + 1], bytes[from + 3]];
      stencil.data[to + 3] = 255;
      if (table[index]) colours.data.set([...shadeOf(table[index], brightness), alpha], to);
    }
  }
  return { stencil, colours };
}

function canvasOf(pixels) {
  const canvas = element("canvas", { width: pixels.width, height: pixels.height });
  canvas.getContext("2d").putImageData(pixels, 0, 0);
  return canvas;
}

/** The cell alone in its new colours, or null if it has no indices to change. */
async function recoloured(image, cell, changes) {
  const indices = data.indexFiles[cell.file] && await indicesOf(cell.file);
  if (!indices) return null;
  const { stencil, colours } = changedPixels(cell, indices, changes);
  const canvas = canvasOf(stencil);
  const context = canvas.getContext("2d");
  context.globalCompositeOperation = "source-out";
  context.drawImage(image, cell.left, cell.top, cell.width, cell.height, 0, 0, cell.width, cell.height);
  context.globalCompositeOperation = "source-over";
  context.drawImage(canvasOf(colours), 0, 0);
  return canvas;
}

/** The cell's shape alone, filled with a colour that may be half clear. */
function tinted(image, { left, top, width, height }, colour) {
  const canvas = element("canvas", { width, height });
  const context = canvas.getContext("2d");
  context.drawImage(image, left, top, width, height, 0, 0, width, height);
  Object.assign(context, { globalCompositeOperation: "source-in", fillStyle: colour });
  context.fillRect(0, 0, width, height);
  return canvas;
}
