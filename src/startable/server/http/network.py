"""Where the server listens, and the address that other devices should be given."""

import errno
import ipaddress
import re
import socket

import ifaddr

from startable.engine.errors import BadInput, quote

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"

_MACHINES = r"bridge1\d\d|vboxnet|vmnet|vnic|virbr|virtualbox|vmware virtual|vethernet \((default switch|wsl|nat\))"
_CONTAINERS = r"docker|br-[0-9a-f]{12}|podman|cni|flannel|lx[cd]br|incusbr|mpqemubr"
_TUNNELS = r"u?tun|tap|wg|ipsec|zt|tailscale|zerotier|wireguard|wintun|pangp|.*(vpn|anyconnect)"
_VIRTUAL_ADAPTER = re.compile(f"{_MACHINES}|{_CONTAINERS}|{_TUNNELS}", re.IGNORECASE)
"""The beginnings of their names on Linux, macOS and Windows. Nothing on the home network can reach these."""
_PHYSICAL_ADAPTER = re.compile(r"en|eth|wl|wi-?fi", re.IGNORECASE)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, UnicodeError, TypeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise BadInput(
                f"Port {port} is in use, perhaps by another startable. Stop that, or choose another with --port."
            ) from None
        if code == errno.EACCES:
            raise BadInput(f"This user may not listen on port {port}. Choose one above 1023 with --port.") from None
        raise BadInput(f"Cannot listen on {quote(host)}: it is not an address of this computer.") from None
    # Connections inherit this. Without it a reply sent in two pieces waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def urls(address: str, port: int) -> tuple[str, str | None]:
    """For a listening address, the URL on this computer and the one for other devices, if there is one."""
    if not ipaddress.ip_address(address).is_unspecified:
        return _url(address, port), None if is_loopback(address) else _url(address, port)
    if ":" in address:
        return _url("::1", port), _url(socket.gethostname(), port)
    home = _home_address()
    return _url(LOOPBACK, port), home and _url(home, port)


def _url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"


def _home_address() -> str | None:
    """The address that looks most like a home network's. It is read from the adapters; nothing is sent."""
    candidates = []
    for adapter in ifaddr.get_adapters():
        for found in adapter.ips:
            names = adapter.nice_name, found.nice_name  # on Windows, the driver's and the connection's
            if not isinstance(found.ip, str) or any(map(_VIRTUAL_ADAPTER.match, names)):
                continue
            address = ipaddress.IPv4Interface((found.ip, found.network_prefix))
            if not address.ip.is_loopback and not address.ip.is_link_local:
                physical = any(map(_PHYSICAL_ADAPTER.match, names))
                # At home the router has the first address. This computer has it in the networks that it makes itself.
                first = int(address.ip) - int(address.network.network_address) <= 1
                usual = found.ip.startswith("192.168.")
                candidates.append((first, not physical, not address.ip.is_private, not usual, found.ip))
    return min(candidates)[-1] if candidates else None
