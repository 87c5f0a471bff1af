import random

import pytest

from nfogen.diagnostics import InputError
from nfogen.syntax.preprocess import limits


def doubling(levels, body):
    return f"#define A0 {body}\n" + "".join(f"#define A{n + 1} A{n} A{n}\n" for n in range(levels))


@pytest.mark.parametrize(
    "text",
    [
        doubling(40, "x") + "A40",
        doubling(40, "") + "A40",
        "#define D(x) x x\n" + "D(" * 40 + "1" + ")" * 40,
        "#define C(x) x##x\n#define D(x) C(x)\n" + "D(" * 40 + "a" + ")" * 40,
        "#define Q(x) #x\n#define D(x) Q(x)\n" + "D(" * 40 + "a" + ")" * 40,
        doubling(14, '"' + "x" * 100_000 + '"') + "A14",
        "#define A " + "x" * 1_000_000,
    ],
    ids=["bodies", "empty bodies", "arguments", "pasting", "quoting", "long result", "long directive"],
)
def test_runaway_is_refused_at_its_line(project, text):
    error = project.error(text)
    assert "the limit of" in error.message
    assert (error.location.line, error.location.column) == (text.count("\n") + 1, 1)


def test_work_is_counted_over_calls_and_includes(project, monkeypatch):
    monkeypatch.setattr(limits, "MAX_STEPS", 100_000)
    project.write({f"{n}.pnml": f'#include "{n + 1}.pnml"\n' * 2 for n in range(40)} | {"40.pnml": ""})
    for text in ('#include "0.pnml"', doubling(5, "x") + "A5\n" * 1000):
        assert project.error(text).message == "preprocessing takes more than the limit of 100,000 steps"


def test_repeated_includes_count_towards_the_size(project):
    project.write({"a.pnml": "//" + "x" * (1 << 20)})
    error = project.error('#include "a.pnml"\n' * 100)
    assert "64 MiB" in error.message
    assert error.location.line == 64


def test_include_circle(project):
    project.write({"a.pnml": '\n#include "b.pnml"', "b.pnml": '#include "a.pnml"'})
    error = project.error('#include "a.pnml"')
    assert (str(error.location), error.message) == ("b.pnml:1:10", "`a.pnml` includes itself without end")
    assert str(error.related[0].location) == "a.pnml:2:10"


def test_include_depth(project):
    project.write({f"{n}.pnml": f'#include "{n + 1}.pnml"' for n in range(200)} | {"200.pnml": "end"})
    assert project.expand('#include "1.pnml"') == "end"
    assert "deeper than the limit of 200" in project.error('#include "0.pnml"').message


def test_deep_nesting_works(project):
    assert project.expand("#define P(x) x+1\n" + "P(" * 1000 + "1" + ")" * 1000).count("1") == 1001
    assert project.expand("".join(f"#define A{n + 1} A{n}\n" for n in range(5000)) + "A5000") == "A0"
    assert project.expand("#if 1\n" * 5000 + "a\n" + "#endif\n" * 5000) == "a"
    assert project.expand("#if " + "(1+" * 5000 + "0" + ")" * 5000 + " == 5000\na\n#endif") == "a"


FRAGMENTS = [
    *(f"\n#{name} " for name in ("define", "undef", "if", "ifdef", "elif", "else", "endif", "line", "include", "")),
    *("\n#define F(x, ...) ", "\n#define A ", "\n#pragma once", "\n#warning ", '"a.pnml"', "F(", "F(", "\n#if 1\n"),
    *("A", "F", "x", "__VA_ARGS__", "__VA_OPT__(", "__LINE__", "__FILE__", "defined", "0", "1", "09", "'a'", "..."),
    *("/*", "*/", "//", "##", "\\\n", "<<", "\udce9", "\u00b2", "\u0663", "\0", "\u00a0"),
    *"(()),,#\"'\\\n\n   ?:/<>-!",
]


def test_any_text_gives_a_result_or_a_placed_error(project):
    project.write({"a.pnml": "#define A F(A, x)\nA"})
    rng = random.Random(1)
    results = 0
    for _ in range(8000):
        text = "".join(rng.choices(FRAGMENTS, k=rng.randrange(14)))
        try:
            source = project.run(text, {"F(x,...)": "x #x __VA_ARGS__ ## x"}).source
        except InputError as error:
            assert error.diagnostics[-1].location.line is not None, text
            assert error.diagnostics[-1].hint, text
        else:
            results += 1
            for offset in range(len(source.text) + 1):
                assert source.locate(offset).column >= 1, text
                assert all(place.message for place in source.explain(offset)), text
    assert results > 1000
