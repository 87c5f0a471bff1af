"""Completes the fragments of the rules' pages, and of tests, into sets that can be linted."""

import re

from nfogen.api.lint import lint

from support.sets import header, sheet

COMPANY_BLUE, WATER, PURE_WHITE = 0xC8, 0xF5, 0xFF
_NAMED = re.compile(r"(?://|#) (\S+\.(?:nml|lng))")
_STRINGS = ("name", "menu_text", "toolbar_caption", "build_window_caption", "autoreplace_text", "new_engine_text")
ALL_STRINGS = " ".join(f"{key}: string(STR_NAME);" for key in _STRINGS)


def files_in(markdown):
    """The fenced blocks by file name, which a first comment gives where there are several."""
    blocks = re.findall(r"(?ms)^```\w+\n(.*?)^```$", markdown)
    return {(named[1] if (named := _NAMED.match(block)) else "main.nml"): block for block in blocks}


def example_and_fix(rule):
    """The files of both, and the options that the page names."""
    example, fix = rule.page.split("\nFix: ")
    target = re.search(r"Example, with `--target (\S+)`", example)
    return files_in(example), files_in(example) | files_in(fix), {"target": target[1]} if target else {}


def write_set(project, files, settings=""):
    """A source's own text starts at line 2. Returns the sources' names, in order."""
    for name, colour in (
        ("roads", 20),
        ("company_blue", COMPANY_BLUE),
        ("white_edge", PURE_WHITE),
        ("water_edge", WATER),
    ):
        image = sheet()
        image.putpixel((0, 0), 0)
        image.putpixel((7, 0), colour)
        project.write(f"{name}.png", image)
    project.write("tile.png", sheet().resize((64, 31)))
    sources = [name for name in files if name.endswith(".nml")]
    for number, name in enumerate(sources, 1):
        counts = sorted(set(re.findall(r"tiles_(\d+)\(", files[name])))
        templates = "".join(f" template tiles_{n}() {{ {'[0, 0, 8, 8, 0, 0] ' * int(n)}}}" for n in counts)
        own_header = "" if "grf {" in files[name] else header(settings).replace(r"TS\01\01", f"TST{number}")
        first_line = own_header.rstrip() + templates
        project.write(name, f"{first_line}\n{files[name]}")
    english = files.get("lang/english.lng", "")
    used = dict.fromkeys(re.findall(r"STR_\w+", " ".join((header(settings), *(files[name] for name in sources)))))
    rest = "".join(f"{name} :{name[4:].title()}\n" for name in used if f"{name} :" not in english)
    project.write("lang/english.lng", f"##grflangid 0x01\n{english}{rest}")
    if "lang/german.lng" in files:
        project.write("lang/german.lng", f"##grflangid 0x02\n{files['lang/german.lng']}")
    return sources


def findings(project, *sources, rule=None, settings="", **options):
    names = ["main.nml"] if len(sources) == 1 else [f"set{n}.nml" for n in range(1, len(sources) + 1)]
    found = lint(*write_set(project, dict(zip(names, sources, strict=True)), settings), **options).findings
    assert rule == "invalid-input" or not [each for each in found if each.rule == "invalid-input"], found
    return [each for each in found if rule in (None, each.rule)]
