"""The addresses at which other devices can reach this server."""

import socket
from ipaddress import IPv4Address, ip_address, ip_network

import ifaddr

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun")
_PRIVATE_ENDINGS = (".localhost", ".local", ".lan", ".home.arpa", ".internal", ".test")
_OWN_NAME = socket.gethostname().lower()


def is_local(host: str) -> bool:
    """An address, this machine's name, or a name that nobody on the internet can own."""
    if host == _OWN_NAME or "." not in host or host.endswith(_PRIVATE_ENDINGS):
        return True
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def network_of(host: str) -> str:
    """What counts as one client. With IPv6 each has a whole block of addresses."""
    try:
        return str(ip_network((host, 64), strict=False)) if "." not in host else host
    except ValueError:
        return host


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def local_addresses() -> list[str]:
    """This machine's IPv4 addresses, the one most like a home Wi-Fi's first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    ranked = sorted(found, key=lambda pair: (pair[0], not str(pair[1]).startswith("192.168.")))
    return [str(ip) for _, ip in ranked if not (ip.is_loopback or ip.is_link_local)]
