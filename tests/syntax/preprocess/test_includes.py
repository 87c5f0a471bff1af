import codecs
import os

import pytest


def test_search_order(project):
    project.write({"src/a.pnml": '#include "b.pnml"\n#include <b.pnml>\n#include "c.pnml"\n#include <d.pnml>'})
    project.write({"src/b.pnml": "beside", "lib/b.pnml": "library", "lib/c.pnml": "c", "src/d.pnml": "d"})
    project.write({"b.pnml": "wrong", "c.pnml": "wrong"})
    assert project.expand('#include "src/a.pnml"', folders=["lib"]) == "beside library c d"


def test_included_files_are_listed_once_in_order(project):
    project.write({"src/a.pnml": '#include "../b.pnml"', "b.pnml": "b", "unused.pnml": ""})
    result = project.run('#include "src/a.pnml"\n#include "b.pnml"\n#if 0\n#include "unused.pnml"\n#endif')
    assert result.included == [os.path.join("src", "a.pnml"), "b.pnml"]
    assert result.source.text.split() == ["b", "b"]


def test_backslashes_and_letter_case(project):
    project.write({"src/new/Tram.pnml": "tram"})
    assert project.expand('#include "SRC\\new\\tram.PNML" // the tram') == "tram"


def test_computed_names(project):
    project.write({"src/bus.pnml": "bus"})
    text = "#define Q(x) #x\n#define P(n) Q(src/n.pnml)\n#include P(bus)\n#define H <bus.pnml>\n#include H"
    assert project.expand(text, folders=["src"]) == "bus bus"


@pytest.mark.parametrize("guard", ["#pragma once\n{}", "#ifndef G\n#define G\n{}\n#endif"])
def test_guards_allow_a_circle(project, guard):
    project.write({"src/a.pnml": guard.format('a\n#include "b.pnml"'), "src/b.pnml": '#include "../src/A.pnml"\nb'})
    assert project.expand('#include "src/a.pnml"\n#include "src/a.pnml"') == "a b"


def test_files_do_not_run_into_each_other(project):
    project.write({"a.pnml": "a // end", "b.pnml": "b", "empty.pnml": ""})
    assert project.expand('x\n#include "b.pnml"\n#include "a.pnml"\n#include "empty.pnml"\ny') == "x b a y"


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", " \t\n").encode(),
        lambda text: text.replace(" ", "\t").encode(),
        lambda text: text.encode() + b"// caf\xe9",
    ],
)
def test_files_as_editors_save_them(project, save):
    project.write({"a.pnml": save("#define F(x) x \\\n + 1\n#if 1\nF(2)\n#endif\n")})
    assert project.expand('#include "a.pnml"') == "2 + 1"


def test_missing_file(project):
    project.write({"src/roads.pnml": ""})
    error = project.error('\n#include "src/raods.pnml"')
    assert (str(error.location), error.hint) == ("main.pnml:2:10", "Did you mean `roads.pnml`?")
    assert project.error('#include "x/y"', folders=["lib"]).hint.startswith("It was looked for in `.`, `lib`.")


def test_folder_is_not_a_file(project):
    project.write({"src/a.pnml": ""})
    error = project.error('#include "src"')
    assert str(error.location) == "main.pnml:1:10"
    assert "not a regular file" in error.message


def test_condition_ends_in_its_own_file(project):
    project.write({"a.pnml": "#if 1\n"})
    assert str(project.error('#include "a.pnml"\n#endif').location) == "a.pnml:1:1"
