import re

from nfogen.api.preview import Previewer
from nfogen.cli.preview import PageFolder
from nfogen.compiler.options import Options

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


def test_the_pictures_do_not_wait_for_lint(browser, project):
    def draw(adapt):
        drawn = Previewer(None).draw(["main.nml"], Options(), adapt)

        def lint():
            browser.open("preview/index.html", "at=findings")
            assert "Avenue" in browser.text("#types") and "Lint has not ended yet." in browser.text("#findings")
            browser.run("window.isSamePage = true")
            return drawn.lint()

        return drawn._replace(lint=lint)

    project.write("gfx/new.png", sheet())
    project.write("main.nml", SOURCE)
    PageFolder("preview", [], open_browser=False, watching=True).refresh(draw, lambda reader: reader)
    browser.wait("byId('findings').innerText.includes('short-layer')")
    assert browser.run("window.isSamePage") and re.search(r"Findings \(\d+\)", browser.text("header"))
