"""Real requests at the same moment, to two worker processes."""

import re

import pytest

from tests.support.client import Browser, at_once
from tests.support.server import Server


@pytest.fixture
def table(tmp_path):
    with Server(tmp_path / "data", "--workers", "2") as server:
        host = Browser(server).set_up()
        yield host, *host.seat_pictomania([server] * 6)
    assert server.log.read_text() == ""


def test_simultaneous_guesses_and_finishes_get_one_order(table):
    host, phones, sheet = table
    seats = list(enumerate(phones))
    for seat, phone in seats:
        assert phone.move(sheet, "number", seat=seat, number=seat + 1) == 200
    for drawer in range(6):
        guesses = [
            lambda s=seat, p=phone, d=drawer: p.move(sheet, "guess", seat=s, drawer=d, number=d + 1)
            for seat, phone in seats
            if seat != drawer
        ]
        assert at_once(guesses) == [200] * 5
    finishes = [lambda s=seat, p=phone: p.move(sheet, "done", seat=s) for seat, phone in seats]
    assert sorted(at_once(finishes)) == [200] * 5 + [422]

    host.move(sheet, "reveal", stage=99)
    for _, phone in seats:
        phone.get(sheet)
        assert phone.find(r'class="verdicts.*?</[ou]l>') == host.find(r'class="verdicts.*?</[ou]l>')
    for verdicts in host.find(r'class="verdicts.*?</[ou]l>'):
        assert sorted(re.findall(r'class="gain">\+(\d)', verdicts)) == list("12345")
    assert len(host.find('class="verdicts')) == 7


def test_parallel_resends_count_once_and_a_name_goes_to_one_phone(table):
    host, phones, sheet = table
    red = phones[0]
    assert at_once([lambda: red.move(sheet, "done", seat=0, key="same")] * 6) == [200] * 6
    host.get(sheet)
    assert host.find(r'data-version="(\d+)"') == ["1"]

    rivals = [Browser(host.server) for _ in range(5)]
    for rival in rivals:
        rival.get(host.link)
    at_once([lambda rival=rival: rival.post(host.link, name="Pink") for rival in rivals])
    assert sum(bool(rival.find("is taken. Ask")) for rival in rivals) == 4


def test_streams_on_every_worker_hear_of_a_move_and_end_with_the_server(table):
    host, phones, sheet = table
    (feed,), (screen_version,) = host.find(r'data-feed="([^"]+)"'), host.find(r'data-pulse="(\d+)"')
    streams = [host.opener.open(host.server.url(f"{feed}stream"), timeout=8) for _ in range(8)]

    def next_events():
        return {stream.readline() + stream.readline() for stream in streams}

    assert next_events() == {b"data: %d\n\n" % int(screen_version)}
    phones[0].move(sheet, "done", seat=0)
    assert next_events() == {b"data: %d\n\n" % (int(screen_version) + 1)}
    assert host.get(f"{feed[:-3]}xx/stream") == 404
    host.server.process.terminate()
    for stream in streams:
        with stream:
            assert re.fullmatch(rb"(data: \d+\n\n)*", stream.read())
    host.server.process.wait(10)
