"""Follows the tutorial, and takes a picture after each step: `make pictures`. It needs Chromium.

The last picture is the whole page, for preview.md. The previews have no base set,
so the pictures hold only nfogen's own art.
"""

import tempfile
from contextlib import chdir
from pathlib import Path

from PIL import Image

import nfogen

from support.browser import chromium
from support.manual import Follower, tutorial_steps

GAP = 12
WHITE = (255, 255, 255)
# An element's rectangle on the page. The page draws a picture only when it comes near the window.
BOX = """async (selector) => {
    const target = document.querySelector(selector);
    target.scrollIntoView({ block: "center" });
    await new Promise((done) => setTimeout(done, 500));
    const box = target.getBoundingClientRect();
    return [box.left + scrollX, box.top + scrollY, box.width, box.height].map(Math.round);
}"""
STYLE = "(text) => document.head.append(Object.assign(document.createElement('style'), { textContent: text }))"
TIGHT = ":root { --page: #fff; } .group { flex: none; } .tiles { width: fit-content; }"
SETTINGS = "#controls details details:last-child"
AROUND_THE_SPEED = "tbody tr:not(:nth-child(8), :nth-child(9), :nth-child(11)) { display: none; }"


def write(files):
    for name, data in files.items():
        Path("page", name).parent.mkdir(parents=True, exist_ok=True)
        Path("page", name).write_bytes(data)


def photograph(browser, choices, *selectors):
    """A picture of each of these elements, with these choices in the page's address."""
    browser.open("page/index.html", choices)
    browser.call(STYLE, TIGHT)
    return [browser.screenshot(browser.call(BOX, selector)) for selector in selectors]


def preview(**options):
    write(nfogen.preview("main.nml", baseset=False, **options).files)


def side_by_side(pictures):
    size = sum(each.width + GAP for each in pictures) - GAP, max(each.height for each in pictures)
    joined, left = Image.new("RGB", size, WHITE), 0
    for each in pictures:
        joined.paste(each, (left, 0))
        left += each.width + GAP
    return joined


def start(browser):
    preview()
    return photograph(browser, "", "#type-MYRD", "#type-MYTR")


def paint(browser):
    return [Image.open("gfx/road.png").crop((0, 0, 772, 400)).convert("RGB")]


def setting(browser):
    preview(exact_units=True)
    browser.open("page/index.html", "type=MYRD")
    browser.choose(browser.run(f"document.querySelector('{SETTINGS} select').name"), 120)
    browser.call(STYLE, TIGHT + AROUND_THE_SPEED)
    return [browser.screenshot(browser.call(BOX, selector)) for selector in (SETTINGS, ".group:last-child .scroll")]


def snow(browser):
    preview()
    return [picture for choices in ("", "terrain=snow") for picture in photograph(browser, choices, "#type-MYRD")]


def translation(browser):
    """The preview shows only English, so the translated strings take the place of the English ones."""
    lines = [line for name in ("english", "german") for line in Path(f"lang/{name}.lng").read_text("utf-8").split("\n")]
    strings = {line.split()[0]: line for line in lines if line.startswith("STR_")}
    Path("page/english.lng").write_text("\n".join(["##grflangid 0x01", *strings.values()]), "utf-8")
    preview(lang_dir="page")
    return photograph(browser, "", "#type-MYRD", "#type-MYTR")


def bus(browser):
    preview()
    return photograph(browser, "vehicle=89&zoom=2", ".group .tiles")


def stop(browser):
    preview()
    return photograph(browser, "stop=0&zoom=4", ".group .tiles")


def release(browser):
    write(nfogen.preview("release/my-roads-v1.tar", baseset=False).files)
    return photograph(browser, "", "#type-MYRD", "#some-vehicles .tiles", "#some-stops .tiles")


def update(browser):
    write(nfogen.diff("release/my-roads-v1.tar", "main.nml", html=True, baseset=False, exact_units=True).page)
    browser.open("page/index.html", "zoom=4")
    browser.wait("document.querySelector('.pair')")
    return [browser.screenshot(browser.call(BOX, ".pair"))]


PICTURES = (start, paint, setting, snow, translation, bus, stop, release, update)  # One for each step.


def save(picture, path):
    picture.quantize(dither=Image.Dither.NONE).save(path, optimize=True)


def main():
    follower, folder = Follower(), Path(__file__).resolve().parent
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch), chromium() as browser:
        for text, take in zip(tutorial_steps().values(), PICTURES, strict=True):
            follower.follow(text)
            save(side_by_side(take(browser)), folder / f"{take.__name__}.png")
        preview(exact_units=True)
        browser.resize(1400, 830)
        browser.open("page/index.html", "type=MYRD")
        browser.call(BOX, "#header")
        save(browser.screenshot(), folder.parent / "preview.png")


if __name__ == "__main__":
    main()
