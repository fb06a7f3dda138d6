"""Where other devices can reach this site."""

import os
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

DEFAULT_PORT = 8000
# `serve` tells its workers through the environment.
LISTENING_ON = "_TABLETALLY_LISTENING_ON"
VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg")


def on_local_network() -> list[str]:
    """This machine's addresses, the likeliest home network first."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL_INTERFACES), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda item: (item[0], not item[1].is_private, item[1].packed[0] != 192))
    return [str(ip) for _, ip in found if not (ip.is_loopback or ip.is_link_local)]


def of_server(host: str, port: int) -> list[str]:
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    if host in ("0.0.0.0", "::", ""):
        return [f"http://{name}:{port}" for name in (*on_local_network()[:2], "localhost")]
    return [f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"]


def for_other_devices(request: HttpRequest, path: str) -> str:
    """An absolute link for other devices, to which `localhost` would mean themselves."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    domain, port = split_domain_port(request.get_host())
    if _is_this_machine(domain) and not _on_loopback_only() and (local := on_local_network()):
        return f"{request.scheme}://{local[0]}{':' if port else ''}{port}{path}"
    return f"{request.scheme}://{request.get_host()}{path}"


def reaches_only_this_machine(link: str) -> bool:
    return _is_this_machine(urlsplit(link).hostname or "")


def _on_loopback_only() -> bool:
    return ip_address(os.environ.get(LISTENING_ON, "0.0.0.0")).is_loopback


def _is_this_machine(domain: str) -> bool:
    try:
        address = ip_address(domain.strip("[]"))
    except ValueError:
        return domain == "localhost"
    return address.is_loopback or address.is_unspecified
