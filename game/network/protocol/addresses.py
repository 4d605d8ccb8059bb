"""Addresses as people type and read them."""

import socket
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from components import GameError

DEFAULT_PORT = 4725
EVERYWHERE = "0.0.0.0"
NOWHERE = ("192.0.2.1", 9)
"""An address that is kept for examples. Aiming a datagram socket at it sends nothing, but chooses a route."""


def is_loopback(address: str) -> bool:
    return ip_address(address).is_loopback


def parse_address(text: str) -> tuple[str, int]:
    """From `name`, `name:port`, or an IPv6 address, which goes in brackets if it has a port."""
    text = text.strip()
    with suppress(ValueError):
        parts = urlsplit(f"//[{text}]" if text.count(":") > 1 and "[" not in text else f"//{text}")
        if parts.hostname and " " not in text and not (parts.path or parts.username):
            return parts.hostname, parts.port or DEFAULT_PORT
    raise GameError(f'"{text[:60]}" is not an address such as 192.168.1.20, or 192.168.1.20:{DEFAULT_PORT}.')


def written(host: str, port: int) -> str:
    if port == DEFAULT_PORT:
        return host
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def reachable_as(address: str, port: int) -> str:
    """What a guest types to reach a listener."""
    if ip_address(address).is_unspecified:
        address = socket.gethostname()
        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(NOWHERE)
            address = probe.getsockname()[0]
    return written(address, port)
