from support.sets import ENGLISH, sheet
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
        assert browser.run("[byId('errors').innerText.includes('<b>'), Boolean(byId('type'))]") == [True, True]
        project.write("lang/english.lng", ENGLISH.replace("Avenue", "Boulevard"))
        project.write("main.nml", SOURCE)
        shows("Boulevard AVNU")
        assert browser.run("byId('errors').hidden")
    browser.wait("!watching")
