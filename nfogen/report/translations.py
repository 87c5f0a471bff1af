"""What `nfogen translations` prints. It takes the facts as they stand in its JSON."""

from collections.abc import Iterator, Sequence

from nfogen.diagnostics import Location
from nfogen.diagnostics.words import counted
from nfogen.report.facts import Facts
from nfogen.report.text import printable

_LISTS = {"missing": "Missing", "left_over": "Left over", "at_odds": "At odds"}


def render_translations(facts: Facts, with_strings: bool) -> str:
    lines = [f"{facts['original']} has {counted(facts['strings'], 'string')}.", ""]
    if not facts["languages"]:
        lines.append("There is no translation. `nfogen translations --add LANGUAGE` starts one.")
    else:
        lines += _table(facts["languages"])
    for each in facts["languages"]:
        if ignored := each["ignored"]:
            lines += ["", f"{Location(**ignored['location'])}: {ignored['message']}, so players get none of this file"]
        lines += _strings(each) if with_strings else ()
    return "\n".join(map(printable, lines))


def _table(languages: Sequence[Facts]) -> Iterator[str]:
    rows = [("Language", "File", ["Done", *_LISTS.values()])]
    for each in languages:
        counts = [each["done"], *(len(each[key]) for key in _LISTS)]
        rows.append((each["language"] or "?", each["file"], list(map(str, counts))))
    name_width, file_width = max(len(name) for name, _, _ in rows), max(len(file) for _, file, _ in rows)
    for name, file, cells in rows:
        yield f"{name:{name_width}}  {file:{file_width}}" + "".join(f"{cell:>11}" for cell in cells)


def _strings(language: Facts) -> Iterator[str]:
    for key, title in _LISTS.items():
        if language[key]:
            yield from ("", f"{title}:")
        for each in language[key]:
            if key == "missing":  # Ready to be pasted into the file.
                yield f"  {each['name']} :{each['detail']}"
            else:
                yield "  " + ": ".join(filter(None, (str(Location(**each["location"])), each["name"], each["detail"])))
