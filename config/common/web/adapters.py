"""This machine's network adapters, and which of them a phone is likely to reach."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_interface
from typing import NamedTuple

import ifaddr

# Linux and macOS have short names for those of containers, virtual machines, VPNs and AirDrop.
VIRTUAL_NAME = re.compile(
    r"docker|podman|br-[0-9a-f]{12}|veth|cni|flannel|cali|cilium|lx[cd]br|incusbr|mpqemubr|virbr"
    r"|vmnet|vmenet|vbox|vnic|bridge\d{3}|feth|u?tun|u?tap|ppp|ipsec|wg|zt|tailscale|nordlynx"
    r"|proton|ham\d|awdl|llw|anpi"
)
# Windows has the driver's description, which is mostly the same in every language.
VIRTUAL_DESCRIPTION = re.compile(
    r"virtual|host-only|loopback|vpn|tunnel|wintun|wireguard|\btap\b|zerotier|hamachi|anyconnect"
    r"|pangp|fortinet|juniper|bluetooth"
)
# With an external switch, Hyper-V moves the real card's address to an adapter of this name.
HYPER_V = "hyper-v virtual ethernet"


class Address(NamedTuple):
    ip: IPv4Address | IPv6Address
    adapter: str
    virtual: bool
    # The machine has the first address of a network that it made itself, and a router elsewhere.
    first_in_network: bool

    @property
    def host(self) -> str:
        """As a link spells it."""
        return f"[{self.ip}]" if self.ip.version == 6 else str(self.ip)


def own_addresses() -> list[Address]:
    """The likeliest home network comes first, and virtual adapters last."""
    found = (_read(adapter, ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    usable = (each for each in found if not (each.ip.is_loopback or each.ip.is_link_local))
    return sorted(usable, key=_unlikeliness)


def _read(adapter: ifaddr.Adapter, ip: ifaddr.IP) -> Address:
    interface = ip_interface((ip.ip if isinstance(ip.ip, str) else ip.ip[0], ip.network_prefix))
    first = int(interface.ip) - int(interface.network.network_address) == 1
    name = adapter.nice_name.lower()
    if name.startswith(HYPER_V):
        virtual = first
    else:
        virtual = bool(VIRTUAL_NAME.match(name) or VIRTUAL_DESCRIPTION.search(name))
    return Address(interface.ip, ip.nice_name, virtual, first)


def _unlikeliness(address: Address) -> tuple[int, ...]:
    ip = address.ip
    home = ip.packed[0] == 192
    return address.virtual, ip.version, address.first_in_network, not ip.is_private, not home
