"""The set-up on a connection that is slower than its host."""

import re

from playwright.sync_api import expect

from tests.support.driving import wait_until_shown


def hold_posts(host):
    """Gives a function that lets them through again."""
    held = []
    host.page.route("**/new/**", lambda route: held.append(route), times=1)

    def release(**failure):
        while not held:
            host.page.wait_for_timeout(50)
        return held[0].fulfill(**failure) if failure else held[0].continue_()

    return release


def add(host, name):
    field = host.page.get_by_label("Add somebody new")
    wait_until_shown(field)
    field.press_sequentially(f"{name}\n")


def test_names_taps_and_start_count_in_the_order_they_were_made(host):
    host.choose("Pictures")
    host.seat("Ann", "Bo", "Cy")
    host.choose("Pictures")
    release = hold_posts(host)
    add(host, "Zoe")
    add(host, "Yan")
    for name in ("Cy", "Bo", "Ann", "Bo"):
        host.pick(name, "#roster")
    host.sees("Zoe, Yan", "#adding")
    host.page.get_by_label("Add somebody new").fill("half a na")
    release()
    expect(host.find("#order bdi")).to_have_text(["Zoe", "Yan", "Cy", "Ann"])
    expect(host.page.get_by_label("Add somebody new")).to_have_value("half a na")

    release = hold_posts(host)
    host.page.get_by_label("Add somebody new").fill("Xi")
    host.press("Move Ann up")
    host.page.get_by_label("Colour of Zoe").select_option("black")
    host.page.get_by_label("Colour of Yan").select_option("black")
    host.press("Move Zoe down")
    host.press("Start Pictures")
    release()
    expect(host.find("#totals bdi")).to_have_text(["Yan", "Zoe", "Ann", "Cy", "Xi"])
    expect(host.find("#totals .c-black")).to_have_count(1)
    expect(host.find("#total-0 .token")).to_have_class(re.compile("c-black"))


def test_a_failed_or_refused_name_is_not_lost_behind_later_ones(host):
    host.choose("Pictures")
    host.seat("Ann", "Bo")
    release = hold_posts(host)
    add(host, "Cy")
    host.tap(host.page.get_by_label("A one-off guest"))
    add(host, "Ann")
    add(host, "Di")
    host.press("Start Pictures")
    release(status=500)
    host.press("Try again")
    expect(host.find("#order bdi")).to_have_text(["Ann", "Bo", "Cy", "Di"])
    host.sees("Ann: A regular has that name")
    host.begin("Pictures")
