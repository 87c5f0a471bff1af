"""Every link of the manual leads to a file and a heading that exist, and the index leads to every page."""

import re
from functools import cache

from support.manual import DOCS, PAGES

_CODE = re.compile(r"(?ms)^ *```.*?^ *```$")


@cache
def prose(page):
    return _CODE.sub("", page.read_text(encoding="utf-8"))


@cache
def anchors(page):
    """As GitHub makes them from the headings. A repeated one gets a number, which no link should count on."""
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in re.findall(r"(?m)^#+ (.*)", prose(page))}


def links(page):
    """The file and the anchor of each link that is not to the web."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`]*`", "", prose(page)))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in found]


def test_links_lead_to_a_file_and_a_heading():
    broken = [
        f"{page.name}: {file.name}#{anchor}"
        for page in PAGES
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_index_leads_to_every_page():
    listed = {file for page in (DOCS / "README.md", DOCS / "reference.md") for file, _ in links(page)}
    assert [page.name for page in DOCS.rglob("*.md") if page not in {*listed, DOCS / "README.md"}] == []
