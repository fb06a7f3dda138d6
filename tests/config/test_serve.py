import gzip
import os
import socket
import subprocess
import sys
import sysconfig
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.support.client import Browser
from tests.support.databases import query
from tests.support.server import ROOT, Server, manage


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
