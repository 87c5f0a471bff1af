"""What two compilers write in other ways must come out as the same formula. Else a large set takes minutes."""

import pytest

from nfogen.api.inputs import grf_input
from nfogen.chains.solver import Solver
from nfogen.compare.sets import compare

from support.loading import setting
from support.peers import nmlc_build

X, Y = "LOAD_PERM(1)", "LOAD_PERM(2)"
EXPRESSIONS = [
    *(f"{X} {operator} {Y}" for operator in ("<", "<=", ">", ">=", "==", "!=", "&&")),
    f"{X} > 2 || {Y} != 3",
    *(f"7 {operator} {X}" for operator in ("<", ">=", "!=")),
    f"!{X}",
    f"{X} > 3 ? {X} * {Y} : {X} / {Y}",
    f"{X} == 1 ? 100 : {Y} * 10 / 100",
    f"{X} < {Y} ? ({X} < 0 ? 32 : 28) : ({Y} ? {X} % 7 : 36)",
    f"{X} == 1 ? {Y} == 2 : {Y} > 5",
    f"min({X} * {Y}, max({Y}, 1)) / 1",
    f"abs({X} - {Y}) * production_level",
]
CONDITIONS = ["a && !b", "a || (b && n > 3)", '!a && (b || grf_future_status("ABCD"))', "(a || b) && !(a && b)"]


def test_their_idioms_need_no_solver(project, monkeypatch):
    switches = (
        f"switch(FEAT_INDUSTRIES, SELF, s{index}, STORE_PERM({each}, {index + 3})) {{ s{index - 1}; }}"
        for index, each in enumerate(EXPRESSIONS)
    )
    mill = "item(FEAT_INDUSTRIES, mill) {{ property {{ substitute: 0; map_colour: {}; }} graphics {{ {} }} }}"
    text = "".join(switches).replace("s-1", "return 0") + mill.format(0, f"colour: s{len(EXPRESSIONS) - 1};")
    text += "".join(f"if ({each}) {{ {mill.format(n, 'colour: s0;')} }}" for n, each in enumerate(CONDITIONS, 1))
    text += " else ".join(f"if ({each}) {{ {mill.format(9, 'colour: s1;')} }}" for each in ("a", "b && n > 3", "n > 7"))
    ours = project.compile(text, "param { a { type: bool; } b { type: bool; } }" + setting("n", 1_000_000)).grf
    monkeypatch.setattr(Solver, "solve", lambda *_: pytest.fail("the solver was asked"))
    found = compare(*(grf_input("main.grf", grf).contents for grf in (nmlc_build(project.source), ours)))
    assert found.same and not found.uncovered
