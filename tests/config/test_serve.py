import gzip
import os
import shutil
import socket
import subprocess
import sys
import sysconfig
from contextlib import closing
from http.client import HTTPConnection
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from config.server import running
from tests.support.client import Browser
from tests.support.databases import query
from tests.support.server import MANAGE, ROOT, Server, manage


def fetch(url, **headers):
    with build_opener(ProxyHandler({})).open(Request(url, headers=headers), timeout=20) as response:
        return response.read()


def fails_in_one_line(run):
    assert run.returncode == 1
    (line,) = run.stderr.splitlines()
    return line


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = manage(tmp_path, "serve", "--host", "127.0.0.1", "--port", taken.getsockname()[1])
    assert "is in use" in fails_in_one_line(run)


@pytest.mark.parametrize("key", ["", "given"])
def test_an_unwritable_data_folder_gets_one_line(tmp_path, key):
    (tmp_path / "file").touch()
    run = manage(tmp_path / "file" / "data", "serve", TABLETALLY_SECRET_KEY=key)
    assert "TABLETALLY_DATA" in fails_in_one_line(run)


def test_a_bad_public_address_gets_one_line(tmp_path):
    run = manage(tmp_path, "check", TABLETALLY_URL="games.example")
    assert "TABLETALLY_URL" in fails_in_one_line(run)


def test_a_bad_choice_of_address_gets_one_line(tmp_path):
    run = manage(tmp_path, "serve", "--host", "127.0.0.1", "--address", "http://laptop/")
    assert "--address" in fails_in_one_line(run)


def test_a_chosen_address_reaches_the_banner_the_pages_and_recover(tmp_path):
    with Server(tmp_path / "data", "--address", "laptop.example") as server:
        site = f"http://laptop.example:{server.port}"
        assert f"{site}/setup/" in server.banner
        host = Browser(server).set_up()
        host.post(f"{host.home}phones/")
        assert f"laptop.example:{server.port}/join" in host.page
        assert f"{site}/recover/" in manage(server.data, "recover").stdout


@pytest.mark.parametrize("on_windows", [True, False])
def test_the_port_is_claimed_as_each_system_needs(monkeypatch, on_windows):
    # Linux has no such option, so one that it can read back stands in for it.
    stand_in = socket.SO_KEEPALIVE
    if on_windows:
        monkeypatch.setattr(socket, "SO_EXCLUSIVEADDRUSE", stand_in, raising=False)
    with running.listen("127.0.0.1", 0) as listener:
        exclusive = listener.getsockopt(socket.SOL_SOCKET, stand_in)
        reusable = listener.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)
    assert (bool(exclusive), bool(reusable)) == (on_windows, not on_windows)


ASK_FOR_HEALTH = """
import http.client, sys
connection = http.client.HTTPConnection(sys.argv[1], int(sys.argv[2]), timeout=30)
connection.request("GET", "/healthz")
print(connection.getresponse().status)
"""


def test_every_ipv6_interface_takes_ipv4_too(tmp_path):
    """In a network namespace of its own, where loopback is the only interface."""
    alone = ["unshare", "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    if not shutil.which("unshare") or subprocess.run([*alone, "true"]).returncode:
        pytest.skip("needs unshare, ip and network namespaces")
    command = [*alone, *MANAGE]
    with Server(tmp_path / "data", "--host", "::", command=command, DATABASE_URL="") as server:
        beside = ["nsenter", "-t", str(server.process.pid), "-U", "-n", "--preserve-credentials"]
        for ip in ("::1", "127.0.0.1"):
            ask = [sys.executable, "-c", ASK_FOR_HEALTH, ip, str(server.port)]
            assert subprocess.check_output([*beside, *ask], text=True) == "200\n"
    assert "running at http://localhost:" in server.banner


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
def test_a_proxy_is_believed_through_a_dual_stack_socket(tmp_path):
    arguments = tmp_path / "data", "--host", "::ffff:127.0.0.1"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with (
        Server(*arguments, port=port, TABLETALLY_URL=f"https://localhost:{port}"),
        closing(HTTPConnection("127.0.0.1", port, timeout=20)) as proxy,
    ):
        proxy.request("GET", "/login/", headers={"X-Forwarded-Proto": "https"})
        assert proxy.getresponse().status == 200  # and no redirect to HTTPS


def test_the_installed_wheel_starts_a_site_from_nothing_outside_the_checkout(tmp_path):
    def run(*command):
        subprocess.run(command, cwd=ROOT, check=True, capture_output=True)

    venv = tmp_path / "venv"
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path)
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    (wheel,) = tmp_path.glob("*.whl")
    pip = [sys.executable, "-m", "pip", "--python", venv / "bin" / "python"]
    run(*pip, "install", "--no-deps", "--no-index", wheel)
    # Borrow the dependencies, so that the test needs no network.
    (packages,) = venv.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    installed = set(packages.rglob("*"))

    command = [os.fspath(venv / "bin" / "tabletally")]
    with Server(tmp_path / "data", command=command, cwd=tmp_path, from_scratch=True) as server:
        assert b"Welcome to your table" in fetch(server.url(server.set_up_path))
        for name in ("css/base.css", "admin/css/base.css", "django_htmx/htmx-2.min.js"):
            assert gzip.decompress(
                fetch(server.url(f"/static/{name}"), **{"Accept-Encoding": "gzip"})
            )
        owner = Browser(server).set_up()
        assert "Start a game" in owner.page
    assert query(server.data, "SELECT count(*) FROM decks_card") == [(800,)]
    assert all("__pycache__" in path.parts for path in set(packages.rglob("*")) - installed)
