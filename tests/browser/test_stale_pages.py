from playwright.sync_api import expect

from tests.support.driving import Device


def second_tab(host):
    return Device(host.context, host.server)


def score(tab, name):
    return tab.page.get_by_label(f"Score of {name}")


def test_a_result_survives_a_second_tab_and_a_rename_reaches_its_night(host):
    host.press("Any other game")
    host.page.get_by_label("Name").fill("Dice")
    host.press("Add the game")
    host.page.get_by_label("Somebody new").fill("Blue")
    host.press("Save the result")
    host.sees("No score and no crown yet")
    host.press("Save the result")
    host.press("Edit")
    host.page.wait_for_url("**/edit/")

    other = second_tab(host)
    other.page.goto(host.page.url)
    score(other, "Blue").fill("18")
    other.press("Save")
    other.sees_ranking(("Blue", 18))

    host.tap("details.fold summary")
    host.page.get_by_label("Somebody new").fill("Green")
    score(host, "the newcomer").fill("6")
    host.press("Save")
    host.sees("Score of Blue: “18”")
    expect(score(host, "Blue")).to_have_value("18")
    assert host.fits()
    host.press("Save")
    host.sees_ranking(("Blue", 18), ("Green", 6))

    host.press("Back")
    host.sees("Green", "#room")
    other.open("/")
    other.press("Players")
    other.tap(other.find("main a").filter(has_text="Green"))
    other.tap("main a[href^='/players/'][href$='/edit/']")
    other.page.get_by_label("Name").fill("Greta")
    other.press("Save")
    host.page.bring_to_front()
    host.sees("Greta", "#room")
