"""The addresses at which other devices can reach this computer."""

import re
import socket
from ipaddress import IPv4Address, IPv4Network

import psutil

from turing.errors import Problem

VPN = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec)|vpn|wireguard|tailscale|nordlynx|anyconnect|zscaler|forti|warp",
    re.IGNORECASE,
)
VIRTUAL = re.compile(r"^(docker|br-|veth|vir|vmnet|vmware|vbox|bridge|zt)|zerotier", re.IGNORECASE)
WIFI = re.compile(r"wi-?fi|wlan|^wl|^en0$", re.IGNORECASE)
# Windows gives these ordinary names: VirtualBox's adapter, and its own hotspot.
VIRTUALBOX, HOTSPOT = IPv4Network("192.168.56.0/24"), IPv4Address("192.168.137.1")


def unlikeliness(name: str, address: IPv4Address) -> tuple[bool, ...]:
    """Phones cannot reach a VPN or a virtual machine, and are seldom on this computer's hotspot."""
    unreachable = bool(VPN.search(name) or VIRTUAL.search(name)) or address in VIRTUALBOX
    return unreachable, address == HOTSPOT, not WIFI.search(name), not address.is_private


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, likeliest first. Nothing is sent to find them."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name, IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    ranked = sorted(
        (unlikeliness(name, ip), str(ip))
        for name, ip in found
        if not (ip.is_loopback or ip.is_link_local)
    )
    return [address for _, address in ranked]


def site(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def listens_everywhere(host: str | None) -> bool:
    return host in (None, "", "0.0.0.0", "::")


def own_address(host: str | None, port: int) -> str:
    """Where a browser on this computer finds a server that listens on `host`."""
    return site(host if host and not listens_everywhere(host) else "localhost", port)


def join_addresses(host: str | None, port: int) -> list[str]:
    """Where students find that server, likeliest first. Empty if they cannot reach it."""
    if listens_everywhere(host):
        return [site(address, port) for address in lan_addresses()]
    return [] if host in ("localhost", "127.0.0.1", "::1") else [own_address(host, port)]


def check_can_listen(host: str | None, port: int | None) -> None:
    family = socket.AF_INET6 if ":" in (host or "") else socket.AF_INET
    try:
        socket.create_server((host or "", port or 0), family=family).close()
    except OSError as error:
        raise Problem(
            f"Cannot listen there: {error.strerror or error}. "
            "Leave out --host and --port, and the app finds a free place by itself."
        ) from error
