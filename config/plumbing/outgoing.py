"""Which addresses the site may call for its users: public https ones, and the hosts that STF_WEBHOOK_HOSTS names."""

import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address, ip_network
from typing import Any

from django.conf import settings
from yarl import URL

MOST_AT_ONCE = 400
PUBLIC_IPV6 = ip_network("2000::/3")
# NAT64 addresses stand for the IPv4 address in their last four bytes.
TRANSLATED_IPV4 = ip_network("64:ff9b::/96")
LOCAL_ENDINGS = (".localhost", ".local", ".internal", ".home.arpa")


@dataclass(frozen=True)
class Call:
    url: str
    headers: dict[str, str]
    body: bytes


@dataclass(frozen=True)
class Answer:
    """An HTTP status, or else a word for why none came. The body is never read."""

    status: int = 0
    trouble: str = ""
    retry_after: int = 0

    @property
    def is_success(self) -> bool:
        return 200 <= self.status < 300


class NotPublic(OSError):
    pass


def is_named(url: URL) -> bool:
    return (url.host_subcomponent or "").removesuffix(".") in settings.WEBHOOK_HOSTS


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv4Address):
        return ip.is_global and not ip.is_multicast
    if ip in TRANSLATED_IPV4:
        return is_public(str(IPv4Address(ip.packed[-4:])))
    # 6to4 and Teredo addresses are refused, because those tunnels can lead to any IPv4 address.
    return ip in PUBLIC_IPV6 and ip.is_global and not ip.sixtofour and not ip.teredo


def looks_public(url: URL) -> bool:
    """An early check, for the form. A name that does not resolve passes, because `public_socket` checks every call."""
    host = (url.raw_host or "").removesuffix(".")
    if host.endswith(LOCAL_ENDINGS) or not ("." in host or ":" in host):
        return False
    try:
        return all(is_public(str(found[4][0])) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM))
    except socket.gaierror:
        return True


def public_socket(found: tuple[Any, ...]) -> socket.socket:
    """Checks the resolved address just before connecting, so that DNS rebinding cannot get past the check."""
    family, kind, protocol, _, address = found
    if not is_public(address[0]):
        raise NotPublic
    return socket.socket(family, kind, protocol)
