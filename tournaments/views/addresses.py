"""The address at which other people reach this server."""

import os
from ipaddress import IPv4Address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

# Set by `serve --lan` for its worker processes.
LAN_PORT = "ARPAD_LAN_PORT"
THIS_COMPUTER = ("127.0.0.1", "localhost", "[::1]", "0.0.0.0")
# The beginnings of their names. On macOS, bridge100 and its like belong to virtual machines.
VIRTUAL_ADAPTERS = (
    *("bridge", "br-", "docker", "veth", "virbr", "vbox", "vmnet"),
    *("virtualbox", "vmware", "hyper-v", "tun", "utun"),
)


def address_for_phones(request: HttpRequest) -> str | None:
    """Such as `http://192.168.1.20:8000`, or None if only this computer can reach the site."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    if split_domain_port(request.get_host())[0] not in THIS_COMPUTER:
        return f"{request.scheme}://{request.get_host()}"
    if LAN_PORT in os.environ:
        return next(iter(lan_addresses(int(os.environ[LAN_PORT]))), None)
    return None


def link_to_share(request: HttpRequest, path: str) -> str:
    return (address_for_phones(request) or request.build_absolute_uri("/").rstrip("/")) + path


def lan_addresses(port: int) -> list[str]:
    """This computer's addresses on its networks, the likeliest to be the hall's first."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS)
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                found.append((virtual, not address.is_private, not str(address).startswith("192.168."), address))
    return [f"http://{address}:{port}" for *_, address in sorted(found)]
