// Tells where the sprites under the pointer, or on the focused tile, come from.

const MOST_IN_ONE_COLUMN = 8;
const ARROW_STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

function describePiece(piece) {
  const lines = [element("strong", {}, piece.title)];
  if (piece.fault) lines.push(element("span", { class: "error" }, withCode(piece.fault)));
  const [, depth, width, height, x, y, file, left, top, cutWidth, cutHeight, line] = piece.version ?? [];
  if (file !== undefined) {
    const rectangle = cutWidth ? `${cutWidth} × ${cutHeight} at ${left}, ${top}` : "the whole sheet";
    lines.push([code(data.texts[file]), ` ${rectangle}`, dim(`; offsets ${x}, ${y}; ${depth}bpp`)]);
  } else if (width !== undefined) {
    lines.push([`${width} × ${height}`, dim(`; offsets ${x}, ${y}; ${depth}bpp`)]);
  }
  if (piece.sprite !== null) lines.push(code(data.texts[line ?? data.sprites[piece.sprite][0]]));
  if (piece.detail) lines.push(dim(piece.detail));
  return element("div", {}, lines.map((each) => element("div", {}, each)));
}

/** It opens below `box`, or above it if there is room only there. It scrolls with the page, so all of it can be read. */
function showTooltip(pieces, box, { pinned = false } = {}) {
  const tooltip = byId("tooltip");
  tooltip.replaceChildren(...pieces.map(describePiece));
  tooltip.hidden = !pieces.length;
  tooltip.classList.toggle("pinned", pinned && pieces.length > 0);
  tooltip.classList.toggle("long", pieces.length > MOST_IN_ONE_COLUMN);
  tooltip.style.left = "0";
  const { offsetWidth: width, offsetHeight: height } = tooltip;
  const isAbove = box.bottom + height > innerHeight && height <= box.top;
  tooltip.style.top = `${scrollY + (isAbove ? box.top - height : box.bottom)}px`;
  tooltip.style.left = `${scrollX + Math.max(0, Math.min(box.left, document.documentElement.clientWidth - width))}px`;
}

const hideTooltip = () => showTooltip([], { left: 0, top: 0, bottom: 0 });
const isPinned = () => byId("tooltip").classList.contains("pinned");

function describeFocused() {
  const focused = document.activeElement;
  if (!focused?.matches(":focus-visible")) return;
  const picture = pictures.get(focused);
  showTooltip(picture?.piecesAt(null) ?? [], focused.parentElement.getBoundingClientRect());
}

function describePointed({ target, offsetX, offsetY, clientX, clientY }, options) {
  const pieces = pictures.get(target)?.piecesAt({ x: offsetX, y: offsetY }) ?? [];
  showTooltip(pieces, { left: clientX + 14, top: clientY - 14, bottom: clientY + 18 }, options);
}

/** After a click or a tap the details stay until the next one, and their text can be selected. */
function pinPointed(event) {
  if (!event.target.closest("#tooltip, a")) describePointed(event, { pinned: true });
}

/** Tab goes from group to group, and the arrow keys from tile to tile. */
function moveFocus(event) {
  if (event.key === "Escape") hideTooltip();
  const tiles = tilesBeside(event.target);
  const next = tiles[tiles.indexOf(event.target) + ARROW_STEPS[event.key]];
  if (!next || event.altKey) return;
  event.preventDefault();
  next.focus();
}

const tilesBeside = (tile) => [...(tile.closest?.(".tiles")?.querySelectorAll("canvas[tabindex]") ?? [])];

function noteFocus({ target }) {
  if (pictures.has(target)) for (const tile of tilesBeside(target)) tile.tabIndex = tile === target ? 0 : -1;
  describeFocused();
}

addEventListener("pointermove", (event) => {
  if (!isPinned() && event.pointerType !== "touch") describePointed(event);
});
addEventListener("click", pinPointed);
addEventListener("focusin", noteFocus);
addEventListener("scroll", () => {
  if (!isPinned()) describeFocused();
});
addEventListener("keydown", moveFocus);
