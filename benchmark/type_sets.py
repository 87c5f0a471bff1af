"""Generated road and tram sets to measure with. A size always gives the same text and pixels."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw

from nfogen.spec.palettes import COLOURS, DOS

Box = tuple[int, int, int, int]  # width, height, x offset, y offset at normal zoom


@dataclass(frozen=True)
class Size:
    types: int
    eras: int  # complete sets of art per type, chosen by a parameter
    languages: int
    hires_every: int = 0  # every nth spriteset also gets 32bpp 4x sprites with a mask; 0: none
    chain: int = 0  # extra switches in front of each era's underlay
    shared_art: bool = False  # all types draw from the same sheets


SIZES = {
    "small": Size(types=4, eras=1, languages=1),
    "usual": Size(types=24, eras=1, languages=3, hires_every=17, chain=4),
    "large": Size(types=59, eras=4, languages=3, hires_every=17, chain=7),
    "code": Size(types=48, eras=3, languages=3, chain=24, shared_art=True),
}
TILE: Box = (64, 31, -31, 0)
SLOPES: list[Box] = [(64, 39, -31, -8), (64, 23, -31, 0), (64, 23, -31, 0), (64, 39, -31, -8)]
LAYERS: dict[str, list[Box]] = {
    "gui": [(20, 20, 0, 0)] * 6 + [(32, 32, 0, 0)] * 6,
    "track_overlay": [TILE] * 11 + SLOPES + [TILE] * 4,
    "underlay": [TILE] * 11 + SLOPES + [TILE] * 4,
    "tunnels": [TILE] * 4,
    "catenary_front": [(48, 40, -23, -18)] * 29,
    "catenary_back": [(48, 40, -23, -18)] * 29,
    "bridge_surfaces": [TILE] * 2 + SLOPES + [TILE] * 5,
    "depots": [(16, 8, 17, 11), (64, 47, -1, -31), (16, 8, -31, 11)] + [(64, 47, -61, -31)] * 3,
    "roadstops": [TILE] * 4,
    "direction_markings": [(24, 16, -12, -8)] * 18,
}
ROAD_ONLY = ("roadstops", "direction_markings")
WIRES = ("catenary_front", "catenary_back")
STRINGS = ("name", "toolbar_caption", "menu_text", "build_window_caption", "autoreplace_text", "new_engine_text")
LANGUAGES = (("english", 0x01, "Way"), ("german", 0x02, "Straße"), ("russian", 0x07, "Дорога"))
RAMPS = (2, 5, 16, 24, 32, 53, 70, 104, 112)  # first palette index of six shades of one hue
MARKING, COMPANY = 14, 0xC6
CELL_W, CELL_H, COLUMNS = 72, 52, 8  # the grid of a sheet at normal zoom
PALETTE = COLOURS[DOS]


def noise(rng: random.Random, size: tuple[int, int], grain: int) -> Image.Image:
    """Grey noise whose blotches are about `grain` pixels across."""
    w, h = size[0] // grain + 1, size[1] // grain + 1
    return Image.frombytes("L", (w, h), rng.randbytes(w * h)).resize(size, Image.Resampling.BILINEAR)


def shapes(rng: random.Random, layer: str, size: tuple[int, int], zoom: int) -> tuple[Image.Image, Image.Image]:
    """Two stencils: where the sprite is opaque, and where it carries markings."""
    w, h = size
    body, marks = Image.new("L", size), Image.new("L", size)
    pen = ImageDraw.Draw(body)
    a, b = (w // 4, h // 4), (3 * w // 4, 3 * h // 4)
    if rng.random() < 0.5:
        a, b = (a[0], b[1]), (b[0], a[1])
    if layer in WIRES:
        for x, y in (a, b):
            pen.line([(x, y), (x + rng.randrange(3), y - h // 4)], 255, 2 * zoom)
        pen.line([(a[0], a[1] - h // 4), (b[0], b[1] - h // 4)], 255, zoom)
    elif layer in ("track_overlay", "direction_markings"):
        pen.line([a, b], 255, h // 2)
    else:
        pen.polygon([(w // 2, 0), (w - 1, h // 2), (w // 2, h - 1), (0, h // 2)], 255)
    ImageDraw.Draw(marks).line([a, b], 255, zoom)
    return body, ImageChops.darker(body, marks)


def draw_sheets(stem: Path, layer: str, zoom: int) -> None:
    """Draw one spriteset: a paletted sheet at zoom 1, or an RGBA sheet and its mask at zoom 4."""
    rng = random.Random(f"{stem.name}/{zoom}")
    ramp, boxes = rng.choice(RAMPS), LAYERS[layer]
    extent = (COLUMNS * CELL_W * zoom, -(-len(boxes) // COLUMNS) * CELL_H * zoom)
    indexed, colour = Image.new("P", extent), Image.new("RGBA", extent)
    indexed.putpalette(PALETTE)
    shades = [ramp + min(5, max(0, (v - 128) // 26 + 3)) for v in range(256)]
    tints = [[min(255, c * (96 + v // 8 * 2) // 128) for v in range(256)] for c in PALETTE[3 * ramp + 9 :][:3]]
    for n, (w, h, _, _) in enumerate(boxes):
        size, at = (w * zoom, h * zoom), (n % COLUMNS * CELL_W * zoom, n // COLUMNS * CELL_H * zoom)
        body, marks = shapes(rng, layer, size, zoom)
        grey = ImageChops.add(noise(rng, size, 1), noise(rng, size, 4 * zoom), scale=2)
        if zoom == 1:
            indexed.paste(Image.frombytes("P", size, grey.point(shades).tobytes()), at, body)
            indexed.paste(MARKING, at, marks)
        else:
            rgba = Image.merge("RGBA", [grey.point(tint) for tint in tints] + [body])
            colour.paste(rgba, at, body)
            indexed.paste(COMPANY, at, marks)
    if zoom == 1:
        indexed.save(f"{stem}.png")
    else:
        colour.save(f"{stem}_4x.png")
        indexed.save(f"{stem}_4x_mask.png")


def header() -> Iterator[str]:
    yield 'grf {\n    grfid: "MS\\01\\01";\n    name: string(STR_NAME);\n    desc: string(STR_DESC);'
    yield "    version: 1;\n    min_compatible_version: 1;"
    for name, top, default in (("era", 3, 0), ("cost", 8, 2), ("limits", 1, 1)):
        yield f"    param {{\n        p_{name} {{\n            type: int; name: string(STR_P_{name.upper()});"
        yield f"            min_value: 0; max_value: {top}; def_value: {default};\n        }}\n    }}"
    yield "}\n\ntemplate cell(z, n, w, h, dx, dy) {"
    yield f"    [n % {COLUMNS} * {CELL_W} * z, n / {COLUMNS} * {CELL_H} * z, w * z, h * z, dx * z, dy * z]\n}}"
    for layer, boxes in LAYERS.items():
        yield f"template t_{layer}(z) {{"
        yield from (f"    cell(z, {n}, {w}, {h}, {dx}, {dy})" for n, (w, h, dx, dy) in enumerate(boxes))
        yield "}"


def switch(feature: str, name: str, value: str, cases: dict[str, str], default: str) -> str:
    body = "".join(f"    {key}: {target};\n" for key, target in cases.items())
    return f"switch({feature}, SELF, {name}, {value}) {{\n{body}    {default};\n}}"


class Writer:
    """Collects the source text, drawing each sheet as its spriteset is declared."""

    def __init__(self, folder: Path, size: Size) -> None:
        self.folder, self.size = folder, size
        self.lines = list(header())
        self.drawn: set[str] = set()
        self.spritesets = 0

    def spriteset(self, name: str, layer: str) -> str:
        sheet = layer if self.size.shared_art else name
        if sheet not in self.drawn:
            self.drawn.add(sheet)
            draw_sheets(self.folder / "gfx" / sheet, layer, 1)
        body = f"{{\n    t_{layer}(%d)\n}}"
        self.lines.append(f'spriteset({name}, "gfx/{sheet}.png") {body % 1}')
        self.spritesets += 1
        if self.size.hires_every and self.spritesets % self.size.hires_every == 0:
            draw_sheets(self.folder / "gfx" / sheet, layer, 4)
            files = f'"gfx/{sheet}_4x.png", "gfx/{sheet}_4x_mask.png"'
            self.lines.append(f"alternative_sprites({name}, ZOOM_LEVEL_IN_4X, BIT_DEPTH_32BPP, {files}) {body % 4}")
        return name

    def underlay(self, feature: str, name: str) -> str:
        """Country, town and snow surfaces, and the switches that choose among them."""
        rural, town, snow = (self.spriteset(f"{name}_{look}", "underlay") for look in ("rural", "town", "snow"))
        target = f"{name}_zone"
        zones = {"TOWNZONE_OUTER_SUBURB..TOWNZONE_CENTRE": town}
        self.lines.append(switch(feature, target, "town_zone", zones, rural))
        for n in range(self.size.chain):
            value = (
                f"(town_zone * {n + 2} + random_bits) % {n + 9}",
                f"current_year > {1900 + 5 * n} && terrain_type != TILETYPE_DESERT ? town_zone : random_bits + 5",
                f"[STORE_TEMP(build_date >> {n % 5 + 8}, 1), min(LOAD_TEMP(1) & 0x0F, p_cost + {n})]",
            )[n % 3]
            cases = {"0": town, f"2..{n % 3 + 3}": rural, "6": snow, f"{8 + n}": town}
            self.lines.append(switch(feature, f"{name}_step{n}", value, cases, target))
            target = f"{name}_step{n}"
        self.lines.append(switch(feature, name, "terrain_type", {"TILETYPE_SNOW": snow}, target))
        return name

    def layer(self, feature: str, name: str, layer: str) -> str:
        eras = [
            self.underlay(feature, f"{name}_e{n}") if layer == "underlay" else self.spriteset(f"{name}_e{n}", layer)
            for n in range(self.size.eras)
        ]
        if len(eras) == 1:
            return eras[0]
        self.lines.append(switch(feature, name, "p_era", {str(n): era for n, era in enumerate(eras) if n}, eras[0]))
        return name

    def item(self, n: int) -> None:
        """Every fourth type is a tramway; trams and one road in three have wires."""
        tram, wired = n % 4 == 3, n % 4 in (1, 3)
        kind, base = ("tramtype", "RAIL") if tram else ("roadtype", "ROAD")
        feature, name, label = f"FEAT_{kind.upper()}S", f"way{n:02}", f"{'T' if tram else 'R'}X{n:02}"
        layers = [x for x in LAYERS if (wired or x not in WIRES) and not (tram and x in ROAD_ONLY)]
        properties = {
            "label": f'"{label}"',
            **{key: f"string(STR_{name.upper()}_{key.upper()})" for key in STRINGS},
            f"powered_{kind}_list": f'["{label}", "{base}"]',
            f"{kind}_flags": f"bitmask({kind.upper()}_FLAG_CATENARY)" if wired else "0",
            "introduction_date": f"date({1850 + 3 * n}, 1, 1)",
            "construction_cost": f"{4 + n} * (p_cost + 1)",
            "maintenance_cost": str(8 + n),
            "sort_order": str(20 + n),
        }
        graphics = {layer: self.layer(feature, f"{name}_{layer}", layer) for layer in layers}
        self.lines.append(f"item({feature}, {name}) {{")
        for block, entries in (("property", properties), ("graphics", graphics)):
            self.lines += [f"    {block} {{", *(f"        {key}: {value};" for key, value in entries.items()), "    }"]
        self.lines.append(f"}}\nif (p_limits) {{\n    item({feature}, {name}) {{")
        self.lines.append(f"        property {{ speed_limit: {30 + 2 * n} km/h; }}\n    }}\n}}\n")


def write_set(folder: Path, size: Size) -> None:
    for part in ("gfx", "lang"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    writer = Writer(folder, size)
    for n in range(size.types):
        writer.item(n)
    (folder / "set.nml").write_bytes("\n".join(writer.lines).encode())
    for language, number, word in LANGUAGES[: size.languages]:
        texts = {"NAME": f"{word} set", "DESC": f"{{ORANGE}}{word}{{}}{{BLACK}}{size.types}"}
        texts |= {f"P_{name}": f"{word}: {name.lower()}" for name in ("ERA", "COST", "LIMITS")}
        texts |= {f"WAY{n:02}_{key.upper()}": f"{word} {n} ({key})" for n in range(size.types) for key in STRINGS}
        body = "".join(f"STR_{key} :{text}\n" for key, text in texts.items())
        (folder / "lang" / f"{language}.lng").write_bytes(f"##grflangid 0x{number:02X}\n{body}".encode())
