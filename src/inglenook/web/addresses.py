"""The addresses at which other devices can reach this server."""

from ipaddress import IPv4Address, ip_address

import ifaddr

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun")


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
