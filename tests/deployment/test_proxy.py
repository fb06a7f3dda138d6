"""The configurations in docs/deployment.md, as they stand there."""

import re
import shutil
import socket
import ssl
import subprocess
from urllib.error import HTTPError
from urllib.request import HTTPSHandler

import pytest

from tests.support.client import Browser
from tests.support.server import ROOT, Server, eventually, manage

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")


def documented(language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.S)[
        1
    ]


class Proxy:
    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def url(self, path=""):
        return f"https://localhost:{self.port}{path}"

    def is_up(self):
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", self.port)) == 0

    def start(self, folder, server):
        make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
        files = "-addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem"
        subprocess.run([*make.split(), *files.split()], cwd=folder, check=True, capture_output=True)
        site = documented("nginx").replace("443", f"127.0.0.1:{self.port}")
        site = re.sub(r"/etc/letsencrypt/live/[^/]+|/var/log/nginx", str(folder), site)
        site = site.replace("127.0.0.1:8000", f"127.0.0.1:{server.port}")
        scratch = "".join(
            f"{kind}_temp_path {folder};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        alone = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        config = f"{alone} http {{ access_log off; {scratch} {site} }}"
        (folder / "nginx.conf").write_text(config)
        self.process = subprocess.Popen(
            [NGINX, "-e", folder / "errors", "-c", folder / "nginx.conf"]
        )
        eventually(self.is_up)


@pytest.mark.skipif(not NGINX, reason="needs nginx, which .ci/run installs")
def test_behind_nginx_with_https_on_another_port(tmp_path):
    proxy = Proxy()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with Server(tmp_path / "data", port=port, TABLETALLY_URL=proxy.url()) as server:
        proxy.start(tmp_path, server)
        try:
            proxy.set_up_path = server.set_up_path
            host = Browser(proxy)
            trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
            host.connect(HTTPSHandler(context=trust))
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
            with pytest.raises(HTTPError, match="403") as refusal:  # Django's, and not nginx's 413
                host.opener.open(proxy.url(f"{host.home}moving/"), bytes(3 * 2**20))
            assert refusal.value.headers["Strict-Transport-Security"]
        finally:
            proxy.process.terminate()
            proxy.process.wait(10)


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_the_unit_is_valid(tmp_path):
    unit = tmp_path / "tabletally.service"
    unit.write_text(documented("ini").replace("/opt/tabletally/bin/tabletally", "/bin/true"))
    run = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (run.returncode, "tabletally" in run.stderr) == (0, False)


def test_the_deployment_check_is_clean_under_https(tmp_path):
    run = manage(tmp_path, "check", "--deploy", TABLETALLY_URL="https://games.example.org")
    assert run.stdout + run.stderr == "System check identified no issues (0 silenced).\n"
