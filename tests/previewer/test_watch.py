import queue
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

from nfogen.api.compile import reader_for
from nfogen.cli.watch import Record
from nfogen.compiler.build import build
from nfogen.compiler.options import Options
from nfogen.diagnostics import InputError

from support.sets import ENGLISH, header, road, sheet

SOURCE = header() + 'spriteset(s, "GFX/new.png") { [0, 0, 8, 8, 0, 0] }' + road("name: string(STR_A);", "gui: s;")


@contextmanager
def watching(*arguments):
    """Yields a function that waits for the next build, and returns all that it printed."""
    command = [sys.executable, "-m", "nfogen", *arguments, "--watch"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        lines = queue.Queue()
        threading.Thread(target=lambda: [*map(lines.put, process.stdout)], daemon=True).start()

        def next_build():
            printed = ""
            while "Watching for changes" not in printed:
                printed += lines.get(timeout=60)
            return printed

        try:
            yield next_build
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 0
        finally:
            process.kill()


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


def test_the_page_follows_each_save(browser, project):
    def shows(words):
        browser.wait(f"document.body.innerText.includes({words!r})")

    project.write("main.nml", SOURCE)
    with watching("preview", "main.nml", "--no-baseset") as next_build:
        next_build()
        browser.open("preview/index.html", "type=AVNU")
        shows("there is no file")
        project.write("gfx/new.png", sheet())
        shows("Avenue AVNU")
        project.write("main.nml", SOURCE + "<b>")
        shows("The build failed")
        assert browser.run("[byId('errors').innerText.includes('<b>'), Boolean(byId('type'))]") == [True, True]
        project.write("lang/english.lng", ENGLISH.replace("Avenue", "Boulevard"))
        project.write("main.nml", SOURCE)
        shows("Boulevard AVNU")
        assert browser.run("byId('errors').hidden")
    browser.wait("!watching")


@pytest.mark.parametrize(
    ("name", "matters"),
    [("part.pnml", True), ("lang/german.lng", True), ("custom_tags.txt", True), ("main.grf", False), ("gfx/b", False)],
)
def test_only_what_a_build_looked_for_counts(project, name, matters):
    project.write("main.nml", '#include "part.pnml"' if name == "part.pnml" else SOURCE)
    record = Record()
    with pytest.raises(InputError):
        build("main.nml", Options(), record.reader(reader_for("main.nml")))
    assert not record.refresh()
    project.write(name, "")
    assert record.refresh() == matters


def test_standard_input_cannot_be_watched(project):
    assert project.run("compile", "--watch", "--grf", "a.grf").exit_code == 2
