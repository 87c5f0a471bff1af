from nfogen.grf.content import write_contents

from support.loading import IDENTITY, records


def test_the_page_and_the_command_name_what_they_leave_out(browser, project):
    project.write("ships.grf", write_contents(records(IDENTITY, "00 02 01 01 05 0A 10")))
    words = "leaves out what nfogen does not model: FEAT_SHIPS."
    assert words in project.run("preview", "ships.grf", "--no-baseset").stdout
    browser.open("preview/index.html", "")
    assert words in browser.run("byId('main').innerText")
