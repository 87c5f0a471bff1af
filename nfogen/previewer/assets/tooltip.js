// Tells where the sprites under the pointer, or on the focused tile, come from.

const MOST_DESCRIBED = 10;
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
  return element("div", {}, lines.map((each) => element("div", {}, each)));
}

/** It opens below `box`, or above it where there is no room. */
function showTooltip(pieces, box) {
  const tooltip = byId("tooltip");
  tooltip.replaceChildren(...pieces.slice(0, MOST_DESCRIBED).map(describePiece));
  tooltip.hidden = !pieces.length;
  tooltip.style.left = "0";
  const fitsBelow = box.bottom + tooltip.offsetHeight <= innerHeight;
  tooltip.style.top = `${Math.max(0, fitsBelow ? box.bottom : box.top - tooltip.offsetHeight)}px`;
  tooltip.style.left = `${Math.max(0, Math.min(box.left, document.documentElement.clientWidth - tooltip.offsetWidth))}px`;
}

function hideTooltip() {
  byId("tooltip").hidden = true;
}

function describeFocused() {
  const focused = document.activeElement;
  const picture = focused?.matches(":focus-visible") && pictures.get(focused);
  if (picture) showTooltip(picture.piecesAt(null), focused.parentElement.getBoundingClientRect());
  else hideTooltip();
}

function describePointed({ target, offsetX, offsetY, clientX, clientY }) {
  const pieces = pictures.get(target)?.piecesAt({ x: offsetX, y: offsetY }) ?? [];
  showTooltip(pieces, { left: clientX + 14, top: clientY - 14, bottom: clientY + 18 });
}

/** Tab goes from group to group, and the arrow keys from tile to tile. */
function moveFocus(event) {
  if (event.key === "Escape") hideTooltip();
  const tiles = [...(event.target.closest(".tiles")?.querySelectorAll("canvas[tabindex]") ?? [])];
  const next = tiles[tiles.indexOf(event.target) + ARROW_STEPS[event.key]];
  if (!next || event.altKey) return;
  event.preventDefault();
  for (const tile of tiles) tile.tabIndex = tile === next ? 0 : -1;
  next.focus();
}

addEventListener("pointermove", describePointed);
addEventListener("pointerdown", describePointed);
addEventListener("focusin", describeFocused);
addEventListener("scroll", describeFocused);
addEventListener("keydown", moveFocus);
