"""What macOS and Windows would do to the server, with stand-ins for their parts."""

import asyncio
import mimetypes
import socket
from asyncio.proactor_events import BaseProactorEventLoop
from contextlib import closing

import ifaddr
import pytest

from startable.server import run
from startable.server.app import create_app
from startable.server.http import connections, network
from startable.server.services import Services
from startable.store.store import Store
from tests.serving import PATIENCE, on_one_database

HYPER_V = "Hyper-V Virtual Ethernet Adapter"
VIRTUAL = [
    *("bridge100", "vboxnet0", "vmnet8", "vnic0", "utun3", "docker0", "br-1a2b3c4d5e6f", "virbr0", "lxdbr0", "wg0"),
    *("tailscale0", "podman0", "VirtualBox Host-Only Ethernet Adapter", "VMware Virtual Ethernet Adapter for VMnet8"),
    *("TAP-Windows Adapter V9", "WireGuard Tunnel", "PANGP Virtual Ethernet Adapter"),
    *((HYPER_V, "vEthernet (Default Switch)"), (f"{HYPER_V} #2", "vEthernet (WSL (Hyper-V firewall))")),
]
REAL = [
    *("en0", "eth0", "wlp3s0", "br0", "bond0", "Intel(R) Wi-Fi 6 AX201 160MHz", "Microsoft Hyper-V Network Adapter"),
    (HYPER_V, "vEthernet (External)"),
]


@pytest.fixture
def friends_url(monkeypatch):
    """For adapters by name. On Windows one has a description and a name of its own."""

    def with_adapters(addresses):
        adapters = []
        for names, address in addresses.items():
            description, name = (names, names) if isinstance(names, str) else names
            adapters.append(ifaddr.Adapter(name, description, [ifaddr.IP(address, 24, name)]))
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        return network.urls(network.EVERY_INTERFACE, 80)[1]

    return with_adapters


def test_friends_are_given_no_address_that_only_this_computer_or_its_link_knows(friends_url):
    useless = {"lo": "127.0.0.1", "eth0": ("fe80::1", 0, 2), "eth1": "169.254.3.4"}
    assert friends_url(useless) is None
    assert friends_url(useless | {"wlan0": "192.168.1.5"}) == "http://192.168.1.5:80/"
    assert network.urls("0.0.0.0", 80)[0] == "http://127.0.0.1:80/"
    assert network.urls("127.0.0.1", 80) == ("http://127.0.0.1:80/", None)


@pytest.mark.parametrize("virtual", VIRTUAL, ids=str)
def test_friends_are_never_given_a_virtual_adapters_address(friends_url, virtual):
    assert friends_url({virtual: "192.168.56.2"}) is None
    for real in REAL:
        assert friends_url({virtual: "192.168.56.2", real: "10.0.0.7"}) == "http://10.0.0.7:80/"


@pytest.mark.parametrize(
    "adapters",
    [{"acme0": "192.168.64.2", "en0": "10.0.0.7"}, {"Acme Adapter": "192.168.64.1", "Realtek PCIe GbE": "10.0.0.7"}],
    ids=["by its name", "by being its network's gateway"],
)
def test_an_unknown_virtual_adapter_comes_after_a_real_one(friends_url, adapters):
    assert friends_url(adapters) == "http://10.0.0.7:80/"


@on_one_database
def test_files_keep_their_types_whatever_the_registry_says(open_server, monkeypatch):
    served = {"shared/site.css": "text/css", "shared/icon.svg": "image/svg+xml", "table/table.js": "text/javascript"}
    from_the_lab = {"report.html": "text/html", "games.csv": "text/csv", "game.json": "application/json"}
    registry = mimetypes.MimeTypes()
    for name in served | from_the_lab:
        registry.add_type("text/plain", name[name.index(".") :])
    monkeypatch.setattr(mimetypes, "_db", registry)
    with open_server() as http:
        assert {name: http.get(f"/assets/0/{name}").headers["content-type"].split(";")[0] for name in served} == served
    assert {name: mimetypes.guess_type(name)[0] for name in from_the_lab} == from_the_lab


class FakeProactor:
    """Stands for Windows' completion port under the standard library's own loop. Each accept has the next outcome."""

    def __init__(self, *outcomes):
        self.outcomes = list(outcomes)

    def set_loop(self, loop):
        self.loop = loop
        self.reading = loop.create_future()

    def accept(self, listener):
        accepted = self.loop.create_future()
        if self.outcomes:
            outcome = self.outcomes.pop(0)
            (accepted.set_exception if isinstance(outcome, OSError) else accepted.set_result)(outcome)
        return accepted

    def recv_into(self, connection, buffer):
        self.reading.set_result(connection)
        return self.loop.create_future()

    def select(self, timeout):
        return []

    def close(self):
        pass

    def _stop_serving(self, listener):
        pass


def test_a_client_that_drops_while_it_is_accepted_does_not_close_the_listener(tmp_path, monkeypatch):
    monkeypatch.setattr(connections.Http, "tracker", connections.ConnectionTracker())
    dropped = OSError(22, "The specified network name is no longer available")
    dropped.winerror = 64
    config = run.configured(create_app(Services(Store(str(tmp_path / "tables.db")))))
    config.lifespan = "off"
    config.load()
    server = run.Server(config)
    server.lifespan = config.lifespan_class(config)

    async def serve(listener, proactor):
        await server.startup([listener])
        async with asyncio.timeout(PATIENCE):
            while listener.fileno() != -1 and not proactor.reading.done():
                await asyncio.sleep(0)
        assert listener.fileno() != -1
        server.servers[0].close()
        await asyncio.sleep(0)
        assert asyncio.all_tasks() == {asyncio.current_task()}

    with network.listen(network.LOOPBACK, 0) as listener, socket.socket() as following:
        proactor = FakeProactor(dropped, ConnectionResetError(), (following, ("127.0.0.1", 1)))
        with closing(BaseProactorEventLoop(proactor)) as loop:
            loop.run_until_complete(serve(listener, proactor))
        assert proactor.reading.result() is following
