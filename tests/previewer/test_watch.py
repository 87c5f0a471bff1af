import re

from nfogen.api.lint import lint_inputs

from support.sets import ENGLISH, road, sheet
from support.watching import SOURCE, watching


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
        assert browser.run("[byId('status').innerText.includes('<b>'), Boolean(byId('type'))]") == [True, True]
        project.write("lang/english.lng", ENGLISH.replace("Avenue", "Boulevard"))
        project.write("main.nml", SOURCE)
        shows("Boulevard AVNU")
        assert browser.text("#status") == ""
    shows("The watch has ended")


def test_the_page_follows_a_watch_that_starts_again(browser, project):
    project.write("gfx/new.png", sheet())
    project.write("main.nml", SOURCE)
    with watching("preview", "main.nml", "--no-baseset") as next_build:
        next_build()
        browser.open("preview/index.html")
        project.write("main.nml", SOURCE + "item(")
        browser.wait("byId('status').innerText.includes('The build failed')")
        browser.run("scrollTo(0, 400)")
        assert browser.box("#status")["left"] >= browser.box("#controls")["right"]
        assert browser.box("#status")["top"] >= browser.box("header")["bottom"] - 1
    browser.wait("byId('status').innerText.startsWith('The watch has ended')")
    project.write("main.nml", SOURCE + road(label="NEWR"))
    with watching("preview", "main.nml", "--no-baseset"):
        browser.wait("byId('type-NEWR') && !byId('status').innerText")
    project.write("main.nml", SOURCE + road(label="ONCE"))
    assert project.run("preview", "main.nml", "--no-baseset").exit_code == 0
    browser.wait("byId('type-ONCE') && !byId('status').innerText")


def test_the_pictures_wait_for_no_lint(browser, project, monkeypatch):
    """A save cuts the lint short, and the findings of the next one come without a reload."""

    def lint_with_a_reader(*arguments):
        browser.open("preview/index.html", "at=findings")
        assert "Lint has not ended yet." in browser.text("#findings")
        shown.append(browser.text("#type-AVNU h3"))
        browser.run("window.isSamePage = true")
        if len(shown) == 1:
            project.write("lang/english.lng", ENGLISH.replace("Avenue", "Boulevard"))
        return lint_inputs(*arguments)

    def stop(queries):
        raise KeyboardInterrupt

    shown = []
    monkeypatch.setattr("nfogen.api.preview.lint_inputs", lint_with_a_reader)
    monkeypatch.setattr("nfogen.cli.watch._wait_for_change", stop)
    project.write("gfx/new.png", sheet())
    project.write("main.nml", SOURCE)
    assert project.run("preview", "main.nml", "--no-baseset", "--watch").output.count("Built at") == 1
    assert shown == ["Avenue AVNU road", "Boulevard AVNU road"]
    browser.wait("byId('findings').innerText.includes('short-layer')")
    assert browser.run("window.isSamePage") and re.search(r"Findings \(\d+\)", browser.text("header"))
