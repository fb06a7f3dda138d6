"""The Dockerfile with compose.yaml. It installs packages, so only scripts/check-docker runs it."""

import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest

from tests.support import databases
from tests.support.client import Browser
from tests.support.server import ROOT, eventually

from .image import Image
from .proxies import Caddy, documented, free_ports

COMPOSE = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]


def services(folder, settings):
    """What Compose makes of its file with this .env. It needs no engine for that."""
    (folder / ".env").write_text(settings)
    run = subprocess.run(
        [*COMPOSE, "--env-file", folder / ".env", "config", "--format", "json"],
        cwd=ROOT,
        env={name: os.environ[name] for name in ("PATH", "HOME")},
        capture_output=True,
        text=True,
    )
    assert (run.returncode, run.stderr) == (0, "")
    return json.loads(run.stdout)["services"]


@pytest.fixture(scope="module")
def built():
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)  # The image's user is not the one who runs the tests.
        yield Image(Path(folder))


@pytest.fixture
def image(built):
    yield built
    for each in built.folder.iterdir():
        shutil.rmtree(each) if each.is_dir() else each.unlink()


@contextmanager
def serving(image, service, port):
    arguments = [*service["command"], "--host", "127.0.0.1", "--port", str(port)]
    with image.run(arguments, service["environment"]) as process:
        try:
            banner = ""
            while "█" not in banner and (line := process.stdout.readline()):
                banner += line
            eventually(lambda: process.poll() is not None or image.is_healthy(port))
            assert process.poll() is None
            yield banner
        finally:
            process.terminate()
            process.wait(10)  # Docker waits this long before it kills.


def command(image, service, *arguments):
    with image.run(list(arguments), service["environment"]) as process:
        output = process.stdout.read()
    assert process.returncode == 0
    return output


def test_without_settings_there_is_one_service_with_its_volume(image, tmp_path):
    ((name, site),) = services(tmp_path, "").items()
    assert (name, set(site["environment"].values())) == ("tabletally", {""})
    assert [f"{image.root}{each['target']}" for each in site["volumes"]] == [
        image.environment["TABLETALLY_DATA"]
    ]
    assert [(each.get("host_ip"), each["target"]) for each in site["ports"]] == [(None, 8000)]
    assert image.settings["USER"].split(":")[0] not in ("0", "root")


def test_at_home_links_name_the_host_and_data_outlives_a_restart(image, tmp_path):
    site, (port,) = (
        services(tmp_path, "TABLETALLY_ADDRESS=nas.example")["tabletally"],
        free_ports(1),
    )
    with serving(image, site, port) as banner:
        (path,) = re.findall(rf"http://nas.example:{port}(/setup/\S+)", banner)
        server = SimpleNamespace(set_up_path=path, url=f"http://127.0.0.1:{port}{{}}".format)
        host = Browser(server).set_up()
        host.post(f"{host.home}phones/")
        assert f"nas.example:{port}/join" in host.page
        assert f"http://nas.example:{port}/recover/" in command(image, site, "recover")
        command(image, site, "backup", "site.zip")
    assert not image.is_healthy(port)
    with serving(image, site, port):
        assert (host.get(host.home), host.path) == (200, host.home)
    assert (image.folder / "site.zip").exists()


def test_the_https_profile_runs_on_postgresql_behind_caddy(image, tmp_path):
    found = services(tmp_path, documented("dotenv"))
    site, database, caddy = (found[name] for name in ("tabletally", "database", "caddy"))
    given = site["environment"]
    assert given["TABLETALLY_URL"] == f"https://{caddy['environment']['TABLETALLY_DOMAIN']}"
    assert given["PGPASSWORD"] == database["environment"]["POSTGRES_PASSWORD"] != ""
    assert given["DATABASE_URL"] == "postgres://tabletally@database/tabletally"
    assert ([each["host_ip"] for each in site["ports"]], "ports" in database) == (
        ["127.0.0.1"],
        False,
    )
    with Caddy(tmp_path) as proxy:
        # Loopback stands for Docker's network.
        given["TABLETALLY_PROXIES"] += ",127.0.0.0/8"
        given |= {"TABLETALLY_URL": proxy.url(), "DATABASE_URL": databases.url_for(tmp_path)}
        with serving(image, site, proxy.site_port) as banner:
            (proxy.set_up_path,) = re.findall(r"/setup/\S+", banner)
            host = proxy.browser().set_up()
            sheet = host.open_sheet("Dice")
            feed = proxy.url(host.find('data-feed="(.*?)"')[0] + "stream")
            with host.opener.open(feed, timeout=20) as stream:
                first = stream.readline() + stream.readline()
                assert host.write(sheet, 1) == 200
                assert stream.readline() + stream.readline() > first
    assert databases.is_sound(tmp_path)
