"""The configurations in docs/deployment.md and the Caddyfile, as they stand there."""

import shutil
import subprocess
from urllib.error import HTTPError
from urllib.parse import urlsplit

import pytest

from tests.support.server import Server, eventually, manage

from .proxies import CADDY, NGINX, Caddy, Nginx, documented

needs_nginx = pytest.mark.skipif(not NGINX, reason="needs nginx, which .ci/run installs")
needs_caddy = pytest.mark.skipif(not CADDY, reason="needs caddy, which .ci/run installs")


@pytest.fixture(
    params=[pytest.param(Nginx, marks=needs_nginx), pytest.param(Caddy, marks=needs_caddy)]
)
def proxy(request, tmp_path):
    with request.param(tmp_path) as running:
        yield running


def test_behind_a_proxy_with_https_on_another_port(proxy, tmp_path):
    with Server(tmp_path / "data", port=proxy.site_port, TABLETALLY_URL=proxy.url()) as server:
        proxy.set_up_path = server.set_up_path
        host = proxy.browser()
        host.set_up().post(f"{host.home}phones/")
        assert f"localhost:{proxy.port}/join" in host.page
        assert all(cookie.secure for cookie in host.cookies)

        sheet = host.open_sheet("Dice")
        with host.opener.open(
            proxy.url(host.find('data-feed="(.*?)"')[0] + "stream"), timeout=8
        ) as stream:
            first = stream.readline() + stream.readline()
            assert host.write(sheet, 1) == 200
            assert stream.readline() + stream.readline() > first
        with pytest.raises(HTTPError, match="403") as refusal:  # Django's, and not the proxy's 413
            host.opener.open(proxy.url(f"{host.home}moving/"), bytes(3 * 2**20))
        assert refusal.value.headers["Strict-Transport-Security"]


def test_port_80_leads_to_the_same_page_with_https(proxy):
    link = urlsplit(proxy.redirect_of("/join/?code=BBBBB"))
    assert (link.scheme, link.hostname) == ("https", "localhost")
    assert (link.path, link.query) == ("/join/", "code=BBBBB")


@needs_caddy
def test_caddy_logs_a_failure_without_its_link(tmp_path):
    with Caddy(tmp_path) as proxy:
        assert proxy.browser().get("/setup/one-time-token/") == 502
        eventually(lambda: "connection refused" in proxy.log.read_text())
    assert "one-time-token" not in proxy.log.read_text()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_the_unit_is_valid(tmp_path):
    unit = tmp_path / "tabletally.service"
    unit.write_text(documented("ini").replace("/opt/tabletally/bin/tabletally", "/bin/true"))
    run = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (run.returncode, "tabletally" in run.stderr) == (0, False)


def test_the_deployment_check_is_clean_under_https(tmp_path):
    run = manage(tmp_path, "check", "--deploy", TABLETALLY_URL="https://games.example.org")
    assert run.stdout + run.stderr == "System check identified no issues (0 silenced).\n"
