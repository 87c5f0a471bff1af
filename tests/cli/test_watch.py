import pytest

from nfogen.api.compile import reader_for
from nfogen.cli.watch import FileQueries
from nfogen.compiler.build import build
from nfogen.compiler.options import Options
from nfogen.diagnostics import InputError

from support.sets import sheet
from support.watching import SOURCE, watching


def test_compile_waits_for_a_missing_sheet(project):
    project.write("main.nml", SOURCE)
    with watching("compile", "main.nml") as next_build:
        assert "there is no file `GFX/new.png`" in next_build()
        project.write("gfx/new.png", sheet())
        assert next_build().startswith("Built")
        first = (project.folder / "main.grf").read_bytes()
        project.write("gfx/new.png", sheet(seed=1))
        assert next_build().startswith("Built")
        assert (project.folder / "main.grf").read_bytes() != first


@pytest.mark.parametrize(
    ("name", "matters"),
    [("part.pnml", True), ("lang/german.lng", True), ("custom_tags.txt", True), ("main.grf", False), ("gfx/b", False)],
)
def test_only_what_a_build_looked_for_counts(project, name, matters):
    project.write("main.nml", '#include "part.pnml"' if name == "part.pnml" else SOURCE)
    queries = FileQueries()
    with pytest.raises(InputError):
        build("main.nml", Options(), queries.reader(reader_for("main.nml")))
    assert not queries.refresh()
    project.write(name, "")
    assert queries.refresh() == matters


def test_standard_input_cannot_be_watched(project):
    assert project.run("compile", "--watch", "--grf", "a.grf").exit_code == 2
