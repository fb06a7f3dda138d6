"""Where other devices can reach this site."""

import os
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest
from django.http.request import split_domain_port

from . import adapters

DEFAULT_PORT = 8000
EVERY_INTERFACE = ("0.0.0.0", "::", "")
# `serve` tells its workers its --host and its --address through the environment.
LISTENING_ON = "_TABLETALLY_LISTENING_ON"
CHOSEN = "_TABLETALLY_CHOSEN_ADDRESS"


def chosen() -> str:
    """The name or number that the host wants in links, perhaps with a port."""
    return os.environ.get(CHOSEN) or settings.ADDRESS


def check_choice(address: str) -> None:
    domain, port = split_domain_port(address)
    if address and not (domain and len(port) <= 5 and 0 < int(port or 1) < 2**16):
        raise ImproperlyConfigured(
            f"--address or TABLETALLY_ADDRESS is {address!r}, but must look like 192.168.1.20, "
            "laptop.local:8000 or [fd00::20]. An address with https:// belongs in TABLETALLY_URL."
        )


def candidates(host: str) -> list[adapters.Address]:
    """Where a server on this --host may be reached. A container's addresses are all inside it."""
    if host not in EVERY_INTERFACE or settings.IN_CONTAINER:
        return []
    return [each for each in adapters.own_addresses() if each.ip.version == 4 or host == "::"]


def on_local_network(host: str = "0.0.0.0") -> list[str]:
    """This machine's addresses on real networks, the likeliest home network first."""
    return [each.host for each in candidates(host) if not each.virtual]


def of_server(host: str, port: int, address: str = "") -> list[str]:
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    if address := address or chosen():
        return [f"http://{_with_port(address, str(port))}"]
    if host in EVERY_INTERFACE:
        return [f"http://{name}:{port}" for name in (*on_local_network(host)[:2], "localhost")]
    return [f"http://{_in_a_link(host)}:{port}"]


def for_other_devices(request: HttpRequest, path: str) -> str:
    """An absolute link for other devices, to which `localhost` would mean themselves."""
    if settings.PUBLIC_URL:
        return joined(settings.PUBLIC_URL, path)
    domain, port = split_domain_port(request.get_host())
    address = chosen()
    if not address and _is_this_machine(domain):
        host = os.environ.get(LISTENING_ON, "")
        own = on_local_network(host) if host in EVERY_INTERFACE else [_in_a_link(host)]
        address = next((each for each in own if not _is_this_machine(each)), "")
    return f"{request.scheme}://{_with_port(address or domain, port)}{path}"


def joined(site: str, path: str) -> str:
    """A path from `reverse` repeats the one with which the site's address may end."""
    return site + path.removeprefix(settings.BASE_PATH)


def reaches_only_this_machine(link: str) -> bool:
    return _is_this_machine(urlsplit(link).hostname or "")


def _in_a_link(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _with_port(address: str, port: str) -> str:
    return f"{address}:{port}" if port and not split_domain_port(address)[1] else address


def _is_this_machine(domain: str) -> bool:
    try:
        address = ip_address(domain.strip("[]"))
    except ValueError:
        return domain == "localhost"
    return address.is_loopback or address.is_unspecified
