"""Finds this computer's own addresses by reading its adapters, without connecting anywhere.

Nothing tells which network the players are on: a VPN's or a virtual machine's adapter can have
any name. So where there are several, the user chooses.
"""

import ipaddress
import socket
from typing import NamedTuple

import psutil

from editor.game.errors import InputError, quoted

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
THIS_COMPUTER = "127.0.0.1"


class Adapter(NamedTuple):
    name: str
    address: str


def own_adapters() -> list[Adapter]:
    """Returns the IPv4 addresses that other devices might reach, in the system's order."""
    states = psutil.net_if_stats()
    found = [
        (name, ipaddress.IPv4Address(each.address))
        for name, listed in psutil.net_if_addrs().items()
        if name in states and states[name].isup
        for each in listed
        if each.family == socket.AF_INET
    ]
    return [
        Adapter(name, str(at)) for name, at in found if not (at.is_loopback or at.is_link_local)
    ]


def network_of(address: Address) -> str:
    """Names the network that an address is on, for "Players on …"."""
    if address.is_loopback:
        return "this computer"
    names = (each.name for each in own_adapters() if each.address == str(address))
    return next((f"the network of “{name}”" for name in names), "this network")


def listening_and_shown(typed: str | None) -> tuple[Address, Address]:
    """Returns the address to listen on, and the one that players open. Raises InputError."""
    try:
        address = ipaddress.ip_address(THIS_COMPUTER if typed == "localhost" else typed or "")
    except ValueError:
        address = ipaddress.ip_address(_only_one(typed).address)
    if address.is_unspecified and address.version == 4:
        return address, ipaddress.ip_address(_connected()[0].address)
    return address, address


def _only_one(name: str | None) -> Adapter:
    adapters = own_adapters() if name else _connected()
    chosen = [each for each in adapters if not name or each.name.casefold() == name.casefold()]
    if len(chosen) == 1:
        return chosen[0]
    listed = ", ".join(f"{each.address} ({each.name})" for each in adapters)
    if chosen:
        raise InputError(f"say with --address which network the players are on: {listed}")
    known = f"; this computer has {listed}" if listed else ""
    raise InputError(f"{quoted(name)} is not an address or an adapter's name{known}")


def _connected() -> list[Adapter]:
    if not (found := own_adapters()):
        raise InputError("this computer is on no network; join the players' Wi-Fi first")
    return found
