"""Keeps results, links and redirects from leading into the user's own network."""

import asyncio
import socket
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from ..settings import variable
from .errors import FetchError, PrivateAddress

_NAT64 = IPv6Network("64:ff9b::/96")


async def public_addresses(host: str) -> list[str]:
    """Return a host's IP addresses, or raise PrivateAddress if any of them is not public."""
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise FetchError(f"the host {host} was not found") from None
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    if not all(map(is_public, addresses)):
        raise PrivateAddress(
            f"{host} is a private address. Give the page with --url, or set "
            f"{variable('allow_private_addresses')}=true"
        )
    return addresses


def is_public(text: str) -> bool:
    """Say whether an IP address is on the internet, also when it wraps an IPv4 address."""
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        if address.is_site_local:
            return False
        translated = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    return address.is_global and not (address.is_multicast or address.is_reserved)
