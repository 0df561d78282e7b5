import ipaddress
from urllib.parse import urlsplit


def is_this_machine_only(url: str) -> bool:
    """Whether a link would lead a friend on another machine back to their own."""
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
