"""What the teacher's computer knows about its own networks. Nothing is sent to find it out."""

import platform
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Interface

import psutil

from turing.classroom.hosting.greeting import Listening
from turing.classroom.hosting.network import VPN, join_addresses, lan_addresses


@dataclass(frozen=True)
class Adapter:
    name: str
    address: IPv4Interface

    @property
    def is_vpn(self) -> bool:
        return bool(VPN.search(self.name))


@dataclass(frozen=True)
class Laptop:
    listening: Listening
    site: str | None
    """The address that students are given, if they can reach the app at all."""
    adapters: tuple[Adapter, ...]
    system: str
    program: str
    """The file that a firewall has to allow."""

    @property
    def vpns(self) -> list[str]:
        return [adapter.name for adapter in self.adapters if adapter.is_vpn]

    def has(self, address: str) -> bool:
        own = {"127.0.0.1", "::1", self.listening.host}
        return address in own | {str(adapter.address.ip) for adapter in self.adapters}

    def beside(self, device: IPv4Address) -> Adapter | None:
        """The adapter whose network that address is in."""
        near = (a for a in self.adapters if device in a.address.network and not a.is_vpn)
        return next(near, None)


def this_laptop(listening: Listening) -> Laptop:
    found = {
        entry.address: Adapter(name, IPv4Interface(f"{entry.address}/{entry.netmask or 32}"))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET
    }
    return Laptop(
        listening,
        next(iter(join_addresses(*listening)), None),
        tuple(found[address] for address in lan_addresses() if address in found),
        platform.system().replace("Darwin", "macOS"),
        # Not sys.executable: in a virtual environment that only starts the real Python.
        psutil.Process().exe(),
    )
