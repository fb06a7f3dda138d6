"""What lets several workers share the load, and hear of each other's changes."""

import asyncio
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
import uvicorn

from config.server import running, turns
from tests.support import databases
from tests.support.client import Browser
from tests.support.server import ROOT, Server, eventually

NEVER_POLLING = """
import django
django.setup()
from config import cli
from config.server import watcher
watcher.LOOK_EVERY_SECONDS = watcher.LOOK_ANYWAY_EVERY_SECONDS = 10**10
watcher.RECONNECT_SECONDS = 0.1
cli.main()
"""
LISTENERS = (
    "SELECT pid FROM pg_stat_activity "
    "WHERE datname = current_database() AND query LIKE 'LISTEN%' AND state = 'idle'"
)


@pytest.fixture
def two_workers(monkeypatch):
    """Threads stand for the processes. An answer names its worker, and /slow waits to be let go."""
    monkeypatch.setattr(turns, "TURN_SECONDS", 600)
    began, let_go = threading.Event(), threading.Event()

    async def app(scope, receive, send):
        if scope["path"] == "/slow":
            began.set()
            await asyncio.to_thread(let_go.wait)
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body", "body": b"%d" % threading.get_ident()})

    def ask(path):
        with closing(HTTPConnection(*address, timeout=20)) as connection:
            connection.request("GET", path)
            return connection.getresponse().read()

    config = running.configuration(workers=2)
    config.app = turns.in_turns(app)
    servers = [uvicorn.Server(config) for _ in range(2)]
    with running.listen("127.0.0.1", 0) as listener, ThreadPoolExecutor(3) as threads:
        address = listener.getsockname()
        runs = [threads.submit(server.run, [listener.dup()]) for server in servers]
        try:
            eventually(lambda: all(server.started for server in servers))
            yield SimpleNamespace(
                address=address, ask=ask, began=began, let_go=let_go, threads=threads
            )
        finally:
            let_go.set()
            for server in servers:
                server.should_exit = True
    assert [run.exception() for run in runs] == [None, None]


@pytest.mark.skipif(not hasattr(socket, "TCP_DEFER_ACCEPT"), reason="is certain only on Linux")
def test_a_busy_worker_leaves_requests_to_the_free_one(two_workers):
    slow = two_workers.threads.submit(two_workers.ask, "/slow")
    assert two_workers.began.wait(20)
    (free,) = {two_workers.ask("/") for _ in range(30)}
    two_workers.let_go.set()
    assert slow.result() != free


def test_no_phone_stays_tied_to_one_worker(two_workers):
    with closing(HTTPConnection(*two_workers.address, timeout=20)) as connection:
        connection.request("GET", "/")
        with connection.getresponse() as response:
            assert response.will_close


def test_clients_that_stall_keep_no_worker_from_accepting(two_workers):
    stalled = [socket.create_connection(two_workers.address) for _ in range(10)]
    for each in stalled:
        each.sendall(b"GET / HT")
    assert two_workers.ask("/").isdigit()
    for each in stalled:
        each.close()


@databases.needs_postgresql
def test_another_servers_move_is_heard_without_a_poll_also_after_a_lost_connection(tmp_path):
    data = tmp_path / "one"
    with Server(data, TABLETALLY_SECRET_KEY="k" * 50) as writing:
        shared = {"DATABASE_URL": databases.url_for(data), "TABLETALLY_SECRET_KEY": "k" * 50}
        command = [sys.executable, "-c", NEVER_POLLING]
        host = Browser(writing).set_up()
        sheet = host.open_sheet("Dice")
        feed = host.find('data-feed="(.*?)"')[0] + "stream"
        with (
            Server(tmp_path / "two", command=command, cwd=ROOT, **shared) as hearing,
            host.opener.open(hearing.url(feed), timeout=30) as stream,
        ):
            versions = [stream.readline() + stream.readline()]
            for number in (1, 2):
                eventually(lambda: databases.query(data, LISTENERS))
                assert host.write(sheet, number) == 200
                versions.append(stream.readline() + stream.readline())
                databases.query(data, LISTENERS.replace("pid", "pg_terminate_backend(pid, 20000)"))
    assert len(set(versions)) == 3
    assert "Traceback" not in hearing.log.read_text()
