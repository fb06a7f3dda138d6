import ifaddr
import pytest

from config.common.web import addresses


@pytest.fixture(autouse=True)
def laptop(monkeypatch):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20"}
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in interfaces.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_a_site_on_loopback_offers_no_other_address(owner, tonight, monkeypatch):
    monkeypatch.setenv(addresses.LISTENING_ON, "127.0.0.1")
    page = owner.get(f"{tonight.get_absolute_url()}phones/", headers={"Host": "localhost"}).text
    assert ("cannot reach this address" in page, "192.168" in page) == (True, False)


def test_the_home_network_is_announced_first():
    assert addresses.of_server("0.0.0.0", 8000)[0] == "http://192.168.1.20:8000"


@pytest.mark.parametrize(
    ("host", "public", "link"),
    [
        ("localhost:8000", "", "http://192.168.1.20:8000/join/"),
        ("laptop.local:8000", "", "http://laptop.local:8000/join/"),
        ("localhost:8000", "https://games.example", "https://games.example/join/"),
    ],
)
def test_a_link_for_guests_never_says_localhost(rf, settings, host, public, link):
    settings.PUBLIC_URL = public
    assert addresses.for_other_devices(rf.get("/", headers={"Host": host}), "/join/") == link
