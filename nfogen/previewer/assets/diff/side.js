// One release on the page of `diff`. This ends a function that holds the whole viewer, so each release has its own.

/** Choices name a setting by its title, since its number may differ between the releases. */
function worldOf(choices, settings) {
  const own = new URLSearchParams(choices);
  for (const input of data.inputs.filter((each) => settings.has(each.name))) own.set(input.key, settings.get(input.name));
  return new World(own);
}

/** What the preview shows of an item, as groups of captioned pictures. None if this release lacks the item. */
function groupsOf(world, viewKey) {
  if (world.view.key !== viewKey) return [];
  const view = element("div", {}, world.view.content(world));
  nearViewport.disconnect();
  const groups = [...view.querySelectorAll(".group")].map((group) => ({
    title: group.querySelector("h3").textContent,
    pictures: new Map([...group.querySelectorAll("canvas")].map((canvas, index) => [
      canvas.closest("figure") ? canvas.getAttribute("aria-label") : String(index || ""),
      pictures.get(canvas),
    ])),
  }));
  return groups.filter((group) => group.pictures.size);
}

/** Each piece of a picture as a text, which is equal in both releases only if the piece looks the same. */
function piecesOf(picture, layer) {
  const drawn = picture.pieces.filter((piece) => !layer || piece.layer === layer).map((piece) => {
    const look = `${data.digests[piece.version[0]]} ${piece.cell.x},${piece.cell.y} ${piece.recolour ?? ""}`;
    return { look, place: Object.values(piece.box).join() };
  });
  return [...drawn, ...picture.marks.map((piece) => ({ look: `fault in ${piece.layer}`, place: "" }))];
}

/** Every other value of each switch that could change the open view. `numbers` are tried in those that take any. */
function variationsOf(world, numbers) {
  const settings = data.inputs.filter(isSetting).map((input) => ({ ...inputControl(input), setting: input.name }));
  const isOffered = (control) => world.view.switches?.includes(control.name) || (control.isOffered?.(world) ?? true);
  const controls = CONTROLS.filter((control) => !VIEWS.some((view) => view.key === control.name) && isOffered(control));
  return [...settings, ...controls].flatMap((control) => {
    const options = control.options?.(world) ?? numbers.map((number) => [number, number]);
    const others = options.filter(([value]) => String(value) !== String(control.value(world)));
    return others.map(([value, text]) => ({ name: control.name, setting: control.setting, value, text: `${control.label}: ${text}` }));
  });
}

return { data, worldOf, groupsOf, piecesOf, variationsOf, takeIndices };
