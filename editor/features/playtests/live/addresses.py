"""Finds this computer's own addresses by reading its interfaces, without connecting anywhere."""

import ipaddress
import re
import socket

import psutil

from editor.game.errors import InputError, quoted

Address = ipaddress.IPv4Address | ipaddress.IPv6Address

# Phones can't reach the networks of virtual machines, containers and VPNs.
_VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vmnet|vmware|vbox|virtualbox|u?tun|tap|wg|tailscale|zt",
    re.IGNORECASE,
)


def own_addresses() -> list[str]:
    """Returns the IPv4 addresses that other devices might reach, with the likeliest first."""
    states = psutil.net_if_stats()
    found = [
        (bool(_VIRTUAL.match(name)), ipaddress.IPv4Address(each.address))
        for name, listed in psutil.net_if_addrs().items()
        if name in states and states[name].isup
        for each in listed
        if each.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: (pair[0], not pair[1].is_private))
    return [str(each) for _, each in found if not (each.is_loopback or each.is_link_local)]


def listening_and_shown(typed: str | None) -> tuple[Address, Address]:
    """Returns the address to listen on, and the one that players open. Raises InputError."""
    try:
        address = ipaddress.ip_address("127.0.0.1" if typed == "localhost" else typed or _own())
    except InputError:
        raise
    except ValueError:
        raise InputError(f"{quoted(typed)} is not an address such as 192.168.1.20") from None
    if address.is_unspecified and address.version == 4:
        return address, ipaddress.ip_address(_own())
    return address, address


def _own() -> str:
    if not (found := own_addresses()):
        raise InputError("this computer is on no network; join the players' Wi-Fi first")
    return found[0]
