"""Half-written text: every request gets an answer, and every place in it lies inside the text."""

import random
from contextlib import suppress

import pytest
from lsprotocol import types

from nfogen.server.documents import Document
from nfogen.server.requests import Refusal

from support.editing import covered, position_at, with_edits
from support.grfs import rounds
from support.sets import ENGLISH, header

FILES = {
    "main.pnml": f"""#include "part.pnml"
{header("param { wet { type: int; names: { 0: string(STR_A); }; } }")}
cargotable {{ PASS, "MAIL" }}
template tile(x) {{ top: [x, 0, 8, 8, 0, 0] recolour_sprite {{ 1..2: 3; }} }}
spriteset(plain, "gfx/sheet.png") {{ [0, 0, 8, 8, 0, 0] }}
spritelayout stop(n) {{ ground {{ sprite: plain(n); }} }}
BY_AGE(bus, plain)
item(FEAT_ROADVEHS, bus) {{
    property {{ name: string(STR_B); speed: FAST km/h; }}
    if (wet) {{ graphics {{ PASS: bus_age; }} }}
}}
town_names(towns) {{ {{ text("A", 1) }} }}
""",
    "part.pnml": """#define FAST 80 /* 🚌 */
#ifdef FAST
#define BY_AGE(name, result) \\
    switch(FEAT_ROADVEHS, SELF, name##_age, age_in_days) { 0..FAST: result; return; }
#endif
const slow = FAST / 2;
""",
    "lang/english.lng": ENGLISH + "STR_C :{COMMA} é{BLUE}\n",
}
PIECES = [
    *'{}()[];:,="#\\/?<\n\r\t\f\0é🚌\ud83d\ufeff\u2028²',
    *[
        "/*",
        "//",
        "..",
        "##",
        "\r\n",
        "#define ",
        '#include "',
        "#if ",
        "raw {",
        "string(",
        "item(",
        "switch(",
        "1e",
        "9" * 30,
    ],
    *[" FAST ", " BY_AGE(", " property {", " plain", " const ", " template ", " param ", " produce(", " tilelayout "],
]


def damage(dice, text):
    """A start, an end, and what goes between them."""
    start = dice.randint(0, len(text))
    end = dice.choice([start, start + 1, start + dice.randrange(30), text.find("\n", start), len(text)])
    start, end = (each - (text[each - 1 : each + 1] == "\r\n") for each in (start, min(max(end, start), len(text))))
    new = "".join(dice.choices(PIECES, k=dice.randrange(3)))
    is_split = "\r\n" in (text[start - 1 : start] + (new + text[end:])[:1], new[-1:] + text[end : end + 1])
    return (start, start, "") if is_split else (start, end, new)


def ask_everything(editor, name, position):
    text = editor.texts[name]
    for item in editor.ask("completion", name, position).items[:1]:
        with_edits(text, [item.text_edit])
    if hover := editor.ask("hover", name, position):
        covered(text, hover.range)
        hover.contents.value.encode()
    editor.definitions(name, position)
    editor.references(name, position)
    with suppress(Refusal):
        editor.ask("prepare_rename", name, position)


def test_half_written_text(project, editor):
    dice = random.Random(1)
    for name, text in FILES.items():
        project.write(name, text)
    for name in FILES:
        editor.open(name)
    assert [editor.problems(name) for name in FILES] == [[], [], []]
    for round in rounds(100):
        name = dice.choice(["main.pnml", *FILES])
        text = editor.texts[name]
        if dice.random() < 0.7:
            editor.type(name, text, text := FILES[name], wait=False)
        start, end, new = damage(dice, text)
        editor.type(name, text, text[:start] + new + text[end:], wait=False)
        text = editor.texts[name]
        cursor = position_at(text, start + len(new))
        ask_everything(editor, name, cursor)  # With the index of the text before.
        editor.type(name, "", "")
        for position in (cursor, position_at(text, dice.randint(0, len(text))), types.Position(999, 999)):
            ask_everything(editor, name, position)
        for each in FILES:
            editor.problems(each)
        for symbol in editor.ask("outline", name, cursor):
            assert covered(text, symbol.selection_range) in covered(text, symbol.range)
        for action in editor.findings.actions(editor.document(name), types.Range(cursor, cursor), None):
            editor.edited(action.edit)
        if round % 5 == 0:
            with suppress(Refusal):
                editor.renamed(name, cursor, "other")
        if round % 3 == 0 and (formatted := editor.formatted(name)) is not None:
            assert "".join(formatted.split()) == "".join(text.split())


@pytest.mark.parametrize("opening", ["(", "[", "if (a) {", "-", "a + ", "f(", '"', "/* ", "#define A A\n"])
def test_deep_nesting(editor, opening):
    text = f"a = {opening * 1500}"
    editor.open("main.nml", text)
    assert editor.problems("main.nml")
    ask_everything(editor, "main.nml", position_at(text, len(text)))


def test_a_document_follows_any_edits():
    dice, text = random.Random(2), FILES["part.pnml"]
    document = Document("untitled:1", text)
    for _ in range(300):
        start, end, new = damage(dice, text)
        lines = dict(zip(document.stamps, document.lines, strict=True))
        document.replace(types.Range(position_at(text, start), position_at(text, end)), new)
        text = text[:start] + new + text[end:]
        assert "\n".join(document.lines) == text.replace("\r\n", "\n").replace("\r", "\n")
        assert all(lines.get(stamp, line) == line for stamp, line in zip(document.stamps, document.lines, strict=True))
