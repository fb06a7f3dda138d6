"""Phones out of range and people who come late, as the table meets them."""

import pytest
from playwright.sync_api import expect

from tests.support.auditing import Audit
from tests.support.party import Party
from tests.support.studio import NAMES, wait_for_ink

pytestmark = pytest.mark.phones


def test_taps_made_offline_after_finishing_go_into_the_round_they_were_for(host, device):
    host.start("Pictures", *NAMES)
    host.context.set_offline(True)
    host.pick("Blue", "#builder-0")
    host.tap("#finish")
    host.pick("Green", "#builder-1")
    host.context.set_offline(False)
    host.sees("The build of Blue, guessed by: Green", "#notices")
    host.sees_totals(1, 1, 0)
    audit = Audit(device)
    audit(host)
    assert audit.findings == set()
    host.press("Into round 2")
    expect(host.find("#builder-1 :checked")).to_have_count(1)
    host.finish_round(2)
    host.sees_totals(1, 2, 1)


def test_answers_on_a_phone_that_is_offline_at_the_bell_reach_the_scorekeeper(host, device):
    red, _ = Party(host, device).guests("Red", "Blue")
    host.start("Pix Mix", "Red", "Blue", seconds=5)
    host.press("Start turn 1")
    expect(red.find("#line-0")).to_be_editable()
    red.context.set_offline(True)
    red.write("anchor", "kite")
    expect(host.control("Start turn 2")).to_be_visible()
    red.context.set_offline(False)
    red.sees("waiting for the scorekeeper", "#notices")
    host.sees("The answers of Red (2)", "#notices")
    host.press("Let it count")
    red.sees("let it count", "#notices")
    host.tab("Timer and slips")
    host.press("Skip to scoring")
    host.press("Reveal everything")
    host.tab("Phones")
    red.sees("kite", "#author-4-0")


def test_a_latecomer_is_seated_without_disturbing_the_round(table):
    host, (red, blue, _) = table.host, table.start("Pictomania")
    red.draw((0.2, 0.2), (0.8, 0.8))
    ink = wait_for_ink(blue, "#guess-0 canvas", "> 0")
    place = host.find("#easels").bounding_box()["y"]
    (yellow,) = table.guests("Yellow")
    host.sees("Waiting for a seat: Yellow", "#notices")
    assert host.find("#easels").bounding_box()["y"] == pytest.approx(place, abs=1)
    host.press("Seat them")
    expect(host.find("#afresh")).to_be_hidden()
    host.pick("afresh", "#begun")
    expect(host.find("#afresh")).to_be_in_viewport()
    host.pick("From the next round", "#begun")
    host.press("Save the seats")
    blue.sees("From the next round: Red, Blue, Green, Yellow", "#toast")
    wait_for_ink(blue, "#guess-0 canvas", f">= {ink}")
    host.tab("Points")
    host.enter_points(1, 0, 0)
    host.finish_round(1)
    host.tab("Phones")
    yellow.is_in_round(2)
    expect(yellow.find("#paper")).to_be_visible()
