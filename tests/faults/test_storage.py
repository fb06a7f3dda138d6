import resource
import threading
import time
from collections import Counter
from http.client import HTTPException
from itertools import count
from random import Random
from uuid import uuid4

from tests.support.client import at_once
from tests.support.databases import about_sqlite, is_sound, query


def stored_keys(server):
    return Counter(key for (key,) in query(server.data, "SELECT key FROM games_move") if key)


def test_killed_outright_during_play(server, host, in_full):
    """Like a phone, each table sends an entry again until it is answered."""
    acknowledged, over, chance = [], threading.Event(), Random(1)

    def play(sheet):
        for number in count():
            key = uuid4().hex
            while True:
                try:
                    assert host.write(sheet, number, key=key) == 200
                    break
                except (OSError, HTTPException):
                    time.sleep(0.02)
            acknowledged.append(key)
            if over.is_set():
                return

    tables = [
        threading.Thread(target=play, args=[host.open_sheet(name)], daemon=True) for name in "ABC"
    ]
    for table in tables:
        table.start()
    for _ in range(50 if in_full else 4):
        goal, deadline = len(acknowledged) + chance.randint(1, 20), time.monotonic() + 60
        while len(acknowledged) < goal:
            assert time.monotonic() < deadline
            time.sleep(chance.random() / 50)
        server.kill()
        answered = list(acknowledged)
        assert (set(answered) - set(stored_keys(server)), is_sound(server.data)) == (set(), True)
        server.start()
    over.set()
    for table in tables:
        table.join(60)
    assert (stored_keys(server), is_sound(server.data)) == (Counter(acknowledged), True)


def test_six_writers_on_one_sheet(server, host, in_full):
    sheet, each = host.open_sheet("Dice"), 100 if in_full else 10

    def write(first):
        return [host.write(sheet, first + n) for n in range(each)]

    assert at_once([lambda n=n: write(1000 * n) for n in range(6)]) == [[200] * each] * 6
    assert (len(stored_keys(server)), is_sound(server.data)) == (6 * each, True)
    assert server.log.read_text() == ""


@about_sqlite
def test_a_full_disk(server, host):
    """A limit on the size of the server's files stands in for it, and needs no privileges."""
    sheet = host.open_sheet("Dice")
    room = (server.data / "tabletally.sqlite3-wal").stat().st_size + 30_000
    unlimited = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (min(room, 200_000), unlimited[1]))
    accepted = next(n for n in range(500) if host.write(sheet, n) != 200)
    assert (host.write(sheet, 777), "disk is full" in host.page) == (507, True)
    assert (host.get(sheet), 'value="777"' in host.page) == (200, False)

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
    assert host.write(sheet, 777) == 200
    assert (len(stored_keys(server)), is_sound(server.data)) == (accepted + 1, True)
