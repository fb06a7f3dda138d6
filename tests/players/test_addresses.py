import sys

import ifaddr
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command

from config.common.web import addresses, last_start
from config.management.commands import serve


def plug_in(monkeypatch, *interfaces):
    adapters = []
    for name, network in interfaces:
        ip, prefix = network.split("/")
        ips = [ifaddr.IP((ip, 0, 0) if ":" in ip else ip, int(prefix), name)]
        adapters.append(ifaddr.Adapter(name, name, ips))
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.fixture(autouse=True)
def laptop(monkeypatch):
    interfaces = {"lo": "127.0.0.1/8", "docker0": "172.17.0.1/16", "wlan0": "192.168.1.20/24"}
    plug_in(monkeypatch, *interfaces.items())


def test_a_site_on_loopback_offers_no_other_address(owner, tonight, monkeypatch):
    monkeypatch.setenv(addresses.LISTENING_ON, "127.0.0.1")
    page = owner.get(f"{tonight.get_absolute_url()}phones/", headers={"Host": "localhost"}).text
    assert ("cannot reach this address" in page, "192.168" in page) == (True, False)


def test_a_site_on_one_interface_offers_that_one(rf, monkeypatch):
    monkeypatch.setenv(addresses.LISTENING_ON, "10.0.0.23")
    request = rf.get("/", headers={"Host": "localhost:8000"})
    assert addresses.for_other_devices(request, "/") == "http://10.0.0.23:8000/"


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


WIFI = ("Intel(R) Wi-Fi 6 AX201 160MHz", "10.0.0.23/24")
VIRTUAL = [
    ("Hyper-V Virtual Ethernet Adapter", "192.168.208.1/20"),
    ("Hyper-V Virtual Ethernet Adapter #2", "172.29.64.1/20"),
    ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1/24"),
    ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.142.1/24"),
    ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1/24"),
    ("TAP-Windows Adapter V9", "192.168.255.6/30"),
    ("Wintun Userspace Tunnel", "192.168.9.2/24"),
    ("Tailscale Tunnel", "100.101.102.103/32"),
    ("ZeroTier Virtual Port", "192.168.196.40/24"),
    ("Bluetooth Device (Personal Area Network)", "192.168.44.7/24"),
    ("bridge100", "192.168.64.1/24"),
    ("vnic0", "10.211.55.2/24"),
    ("utun4", "192.168.200.14/32"),
    ("feth1234", "192.168.192.9/24"),
    ("br-0123456789ab", "192.168.16.1/20"),
    ("virbr0", "192.168.122.1/24"),
]


@pytest.mark.parametrize("virtual", VIRTUAL, ids=lambda virtual: virtual[0])
def test_a_virtual_adapter_is_never_picked(monkeypatch, virtual):
    plug_in(monkeypatch, virtual, WIFI)
    assert addresses.on_local_network() == ["10.0.0.23"]
    plug_in(monkeypatch, virtual)
    assert addresses.of_server("0.0.0.0", 8000) == ["http://localhost:8000"]


@pytest.mark.parametrize(
    "name",
    [
        "en0",
        "br0",
        "br-lan",
        "bridge0",
        "Realtek PCIe GbE Family Controller",
        "Microsoft Hyper-V Network Adapter",  # the only card of a virtual machine
        "Hyper-V Virtual Ethernet Adapter #3",  # an external switch
    ],
)
def test_a_real_network_comes_before_one_that_the_machine_made(monkeypatch, name):
    plug_in(monkeypatch, ("unheard-of0", "192.168.99.1/24"), (name, "10.0.0.23/24"))
    assert addresses.on_local_network()[0] == "10.0.0.23"


def test_ipv6_is_offered_last_and_only_where_the_site_listens_on_it(monkeypatch):
    plug_in(monkeypatch, ("en0", "fe80::7/64"), ("en0", "fd00::7/64"), ("en0", "10.0.0.23/24"))
    assert addresses.on_local_network("::") == ["10.0.0.23", "[fd00::7]"]
    assert addresses.on_local_network("0.0.0.0") == ["10.0.0.23"]


def test_the_start_lists_the_addresses_that_were_passed_over():
    advice, *others = serve.address_hints("0.0.0.0", "http://192.168.1.20:8000")
    assert ("--address" in advice, others) == (True, ["  --address 172.17.0.1  (docker0, virtual)"])


@pytest.mark.parametrize("host", ["localhost:8000", "172.17.0.1:8000"])
@pytest.mark.parametrize(
    ("chosen", "site"),
    [
        ("10.0.0.5", "http://10.0.0.5:8000"),
        ("nas.local:81", "http://nas.local:81"),
        ("[fd00::7]", "http://[fd00::7]:8000"),
    ],
)
def test_the_hosts_choice_wins(rf, settings, host, chosen, site):
    settings.ADDRESS = chosen
    addresses.check_choice(chosen)
    assert addresses.of_server("0.0.0.0", 8000) == [site]
    assert addresses.for_other_devices(rf.get("/", headers={"Host": host}), "") == site


@pytest.mark.parametrize("chosen", ["http://nas", "nas/games", "fd00::7", "nas:0", "nas:70000"])
def test_a_choice_that_makes_no_link_is_refused(chosen):
    with pytest.raises(ImproperlyConfigured, match="must look like"):
        addresses.check_choice(chosen)


def test_a_container_never_offers_its_own_address(rf, settings):
    settings.IN_CONTAINER = True
    assert addresses.of_server("0.0.0.0", 8000) == ["http://localhost:8000"]
    assert "TABLETALLY_ADDRESS" in serve.address_hints("0.0.0.0", "http://localhost:8000")[0]
    for host in ("localhost:81", "nas.local:81"):
        link = addresses.for_other_devices(rf.get("/", headers={"Host": host}), "")
        assert link == f"http://{host}"


@pytest.fixture
def recover(owner, settings, tmp_path, capsys):
    settings.DATA_DIR = tmp_path

    def run(*arguments):
        call_command("recover", *arguments)
        return capsys.readouterr().out

    return run


def test_recover_names_todays_address_with_the_port_of_the_last_start(recover, monkeypatch):
    assert "http://192.168.1.20:8000/recover/" in recover()
    last_start.note("0.0.0.0", 8001)
    plug_in(monkeypatch, *VIRTUAL, WIFI)
    assert "http://10.0.0.23:8001/recover/" in recover()
    assert "http://nas:81/recover/" in recover("--address", "nas", "--port", "81")


def test_recover_knows_a_public_address_that_only_the_service_was_given(recover, settings):
    settings.PUBLIC_URL = "https://games.example"
    last_start.note("127.0.0.1", 8000)
    settings.PUBLIC_URL = ""
    assert "https://games.example/recover/" in recover()


def test_recover_says_when_no_phone_can_open_the_link(recover):
    last_start.note("127.0.0.1", 8000)
    assert "only on this computer" in recover()


def test_recover_draws_a_qr_code_only_in_a_terminal(recover, monkeypatch):
    assert "█" not in recover()
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "█" in recover()
