"""The scripts under a path, beside another Django site's cookie."""

import pytest

from tests.deployment.proxies import free_ports
from tests.support.client import Browser
from tests.support.driving import HOST, Host
from tests.support.server import Server


@pytest.fixture
def server(tmp_path):
    (port,) = free_ports(1)
    url = f"http://{HOST}:{port}/club/games"
    with Server(tmp_path / "data", port=port, TABLETALLY_URL=url) as running:
        yield running


def test_an_entry_made_offline_reaches_another_screen(server, device):
    owner = Browser(server).set_up()
    owner.open_sheet("Dice")
    phone, other = (device(Host).take_over(owner) for _ in range(2))
    phone.context.add_cookies(
        [{"name": "csrftoken", "value": "x" * 32, "domain": HOST, "path": "/"}]
    )
    missing = []
    phone.page.on("response", lambda each: each.ok or missing.append(each.url))
    phone.page.reload()

    phone.context.set_offline(True)
    cell = phone.find("#sheet input[name=text]").first
    cell.fill("41")
    cell.press("Enter")
    phone.page.wait_for_function("() => Object.keys(localStorage).join().includes('outbox/club')")
    phone.context.set_offline(False)
    other.sees_totals(41)
    assert missing == []
