"""nginx and Caddy on loopback, each with the configuration that the project gives hosts."""

import os
import re
import shutil
import socket
import ssl
import subprocess
from http.client import HTTPConnection
from pathlib import Path
from typing import Self
from urllib.request import HTTPSHandler

from tests.support.client import Browser
from tests.support.server import ROOT, eventually

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
CADDY = shutil.which("caddy")


def documented(language: str) -> str:
    manual = (ROOT / "docs/deployment.md").read_text()
    return re.findall(rf"```{language}\n(.*?)```", manual, re.S)[0]


def free_ports(count: int) -> list[int]:
    held = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in held]
    for each in held:
        each.close()
    return ports


def is_open(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


class Proxy:
    """Its three ports stand for 443, 80 and the site's 8000."""

    def __init__(self, folder: Path, base_path: str = "") -> None:
        self.folder, self.log, self.base_path = folder, folder / "proxy.log", base_path
        self.port, self.plain_port, self.site_port = free_ports(3)

    def command(self) -> list[str | Path | None]:
        raise NotImplementedError

    def __enter__(self) -> Self:
        make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
        files = "-addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem"
        subprocess.run(f"{make} {files}".split(), cwd=self.folder, check=True, capture_output=True)
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        environment = {"PATH": os.environ["PATH"], "TABLETALLY_DOMAIN": "localhost", **homes}
        with self.log.open("w") as log:
            self.process = subprocess.Popen(self.command(), env=environment, stderr=log)
        eventually(
            lambda: (
                self.process.poll() is not None or (is_open(self.port) and is_open(self.plain_port))
            )
        )
        assert self.process.poll() is None, self.log.read_text()
        return self

    def __exit__(self, *error: object) -> None:
        self.process.terminate()
        try:
            self.process.wait(10)
        finally:
            self.process.kill()

    def url(self, path: str = "") -> str:
        return f"https://localhost:{self.port}{path}"

    def browser(self) -> Browser:
        browser = Browser(self)
        trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        browser.connect(HTTPSHandler(context=trust))
        return browser

    def redirect_of(self, path: str) -> str | None:
        connection = HTTPConnection("127.0.0.1", self.plain_port, timeout=20)
        connection.request("GET", path, headers={"Host": "localhost"})
        with connection.getresponse() as response:
            connection.close()
            return response.headers["Location"] if response.status in (301, 308) else None


class Nginx(Proxy):
    def command(self) -> list[str | Path | None]:
        folder, site = self.folder, documented("nginx")
        ports = {"443": self.port, "80": self.plain_port}
        site = re.sub(r"listen (\d+)", lambda found: f"listen 127.0.0.1:{ports[found[1]]}", site)
        site = site.replace("127.0.0.1:8000", f"127.0.0.1:{self.site_port}")
        site = re.sub(r"/etc/letsencrypt/live/[^/]+|/var/log/nginx", str(folder), site)
        site = site.replace("https://games.example.org", self.url())
        site = site.replace("location / ", f"location {self.base_path or '/'} ")
        scratch = "".join(
            f"{kind}_temp_path {folder};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        alone = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        (folder / "nginx.conf").write_text(f"{alone} http {{ access_log off; {scratch} {site} }}")
        return [NGINX, "-e", self.log, "-c", folder / "nginx.conf"]


class Caddy(Proxy):
    def command(self) -> list[str | Path | None]:
        """It gets a ready certificate, so it asks no authority and changes no trust store."""
        local = f"""admin off
            default_bind 127.0.0.1
            http_port {self.plain_port}
            https_port {self.port}
            auto_https disable_certs
            skip_install_trust
            ocsp_stapling off"""
        upstream = f"""tls {self.folder}/fullchain.pem {self.folder}/privkey.pem
            reverse_proxy 127.0.0.1:{self.site_port}"""
        text = (ROOT / "Caddyfile").read_text()
        for old, new in {"admin off": local, "reverse_proxy tabletally:8000": upstream}.items():
            assert text.count(old) == 1
            text = text.replace(old, new)
        (self.folder / "Caddyfile").write_text(text)
        return [CADDY, "run", "--adapter", "caddyfile", "--config", self.folder / "Caddyfile"]
