"""Where the server listens, and the address that other devices should be given."""

import errno
import ipaddress
import socket

import ifaddr

from startable.engine.errors import BadInput, quote

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"

_VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "virtualbox",
    "hyper-v",
    "tun",
    "utun",
)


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
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS)
        for found in adapter.ips:
            if isinstance(found.ip, str):
                address = ipaddress.ip_address(found.ip)
                if not address.is_loopback and not address.is_link_local:
                    candidates.append((virtual, not address.is_private, not found.ip.startswith("192.168."), found.ip))
    return min(candidates)[-1] if candidates else None
