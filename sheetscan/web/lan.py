"""Which of this machine's addresses the phones in the room can reach."""

import re
import secrets
import socket
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from sheetscan.errors import UsageError
from sheetscan.web.guard import LOOPBACK, Access, Role

# Linux and macOS give short names. Windows describes the device.
_VIRTUAL = re.compile(
    r"^(docker|podman|cni|flannel|lx[cd]|br-|bridge\d|veth|virbr|vnic|vmenet|u?tun|tap|ppp|ipsec"
    r"|wg|zt|awdl|llw|ham\d|nordlynx|wwan)"
    r"|virtual|vmnet|vmware|vbox|hyper-v|wsl|vpn|tailscale|zerotier|wireguard|wintun|hamachi"
    r"|anyconnect|pangp|fortinet|tunnel|bluetooth|loopback"
)
_HOTSPOT = "wi-fi direct"
"""A hotspot of Windows calls itself virtual, yet is where the phones are if it has an address."""
_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan|802\.11")
_NOT_A_ROOM = [IPv4Network(n) for n in ("100.64.0.0/10", "192.168.56.0/24", "198.18.0.0/15")]
"""The ranges of mesh VPNs, of VirtualBox and of proxies, under whatever name."""


def lan_addresses(chosen: str | None = None) -> list[str]:
    """This machine's IPv4 addresses: the `chosen` one first, and then the likeliest."""
    found = [
        (ip.ip != chosen, _doubts(f"{adapter.nice_name}".lower(), ip), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not IPv4Address(ip.ip).is_loopback
    ]
    addresses = list(dict.fromkeys(address for *_, address in sorted(found)))
    if chosen and chosen not in addresses:
        has = " and ".join(addresses) or "none"
        raise UsageError(f"{chosen} is no address of this machine, which has {has}.")
    return addresses


def _doubts(name: str, ip: ifaddr.IP) -> tuple[bool, ...]:
    """The gravest first."""
    address = IPv4Address(ip.ip)
    return (
        address.is_link_local,  # what an adapter without a network gives itself
        bool(_VIRTUAL.search(name)) and _HOTSPOT not in name,
        ip.network_prefix >= 30 or any(address in network for network in _NOT_A_ROOM),
        not address.is_private,
        not _WIRELESS.search(name),
        address.packed[-1] == 1,  # the host's own end of a virtual network
    )


def lan_access(addresses: list[str]) -> Access:
    name = socket.gethostname().lower()
    roles: tuple[Role, ...] = ("player", "organiser")
    tokens = {role: secrets.token_urlsafe(16) for role in roles}
    return Access(LOOPBACK | {*addresses, name, f"{name}.local"}, tokens, tuple(addresses))
