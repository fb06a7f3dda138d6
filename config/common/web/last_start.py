"""How the site was last started, so that other commands can print links that lead to it."""

import json
from contextlib import suppress

from django.conf import settings

from . import addresses

FILE = "last-start.json"


def note(host: str, port: int) -> None:
    start = {"host": host, "port": port, "address": addresses.chosen(), "url": settings.PUBLIC_URL}
    with suppress(OSError):  # The site must start on a full disk too.
        (settings.DATA_DIR / FILE).write_text(json.dumps(start))


def site_url(port: int | None = None, address: str = "") -> str:
    """The adapters are read again, because the router may have handed out a new address."""
    try:
        start = json.loads((settings.DATA_DIR / FILE).read_text())
    except (OSError, ValueError):
        start = {"host": "", "port": addresses.DEFAULT_PORT, "address": "", "url": ""}
    address = address or addresses.chosen()
    if start["url"] and not (settings.PUBLIC_URL or port or address):
        return str(start["url"])
    return addresses.of_server(start["host"], port or start["port"], address or start["address"])[0]
