"""Slow, silent and wordy connections to our own server, run in a thread so that its limits can be made short."""

import json
import socket
import threading
from contextlib import closing, suppress

import httpx2
import pytest
import uvicorn
from websockets.exceptions import ConnectionClosed
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.sync.client import connect

from startable.server import run
from startable.server.app import create_app
from startable.server.config import Config
from startable.server.http import connections, network, requests
from startable.server.services import Services
from startable.store.store import Store
from tests.serving import PATIENCE, Table, eventually


@pytest.fixture
def config():
    return Config()


@pytest.fixture
def http(tmp_path, monkeypatch, config):
    monkeypatch.setattr(connections.Http, "tracker", connections.ConnectionTracker())
    monkeypatch.setattr(connections, "SWEEP_SECONDS", 0.02)
    server = uvicorn.Server(run.configured(create_app(Services(Store(str(tmp_path / "tables.db"))), config)))
    with network.listen(network.LOOPBACK, 0) as listener:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        with httpx2.Client(base_url=url, timeout=PATIENCE, trust_env=False) as client:
            client.get("/healthz")
            yield client
        server.should_exit = True
        thread.join()


def raw(http, sent=b""):
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    line.settimeout(PATIENCE)
    line.connect(("127.0.0.1", http.base_url.port))
    line.sendall(sent)
    return closing(line)


def open_count():
    return connections.Http.tracker.count


HEAD = b"POST /api/tables HTTP/1.1\r\nhost: localhost\r\n"


@pytest.mark.parametrize("sent", [b"", HEAD, HEAD + b"content-length: 9\r\n\r\n{"], ids=["silent", "head", "body"])
def test_a_request_that_does_not_come_is_refused_and_holds_up_nobody(http, monkeypatch, sent):
    with raw(http, sent):
        assert Table(http).move().status_code == 200
    monkeypatch.setattr(connections, "HEAD_SECONDS", 0.3)
    monkeypatch.setattr(requests, "BODY_SECONDS", 0.3)
    with raw(http, sent) as slow:
        assert slow.recv(100).startswith(b"HTTP/1.1 408")
        eventually(lambda: open_count() == 1)


def test_a_second_request_on_a_connection_cannot_dawdle_either(http, monkeypatch):
    monkeypatch.setattr(connections, "HEAD_SECONDS", 0.3)
    with raw(http, b"GET /healthz HTTP/1.1\r\nhost: localhost\r\n\r\n" + HEAD) as slow:
        assert b"HTTP/1.1 408" in slow.makefile("rb").read()


def test_headers_have_a_limit_that_a_body_does_not_count_toward(http):
    assert [http.get("/healthz", headers={"x": "x" * size}).status_code for size in (16_000, 17_000)] == [200, 431]
    reply = http.post("/ui/games/void/packs", json={"files": [], "password": "x" * 100_000})
    assert "0 .toml files" in reply.text


@pytest.mark.parametrize("limit", ["MAX_CONNECTIONS", "MAX_FROM_ONE"])
def test_connections_are_counted_while_they_are_open(http, monkeypatch, limit):
    monkeypatch.setattr(connections, "address_key", lambda _: "elsewhere")
    monkeypatch.setattr(connections, limit, 2 if limit == "MAX_CONNECTIONS" else 1)
    with raw(http):
        eventually(lambda: open_count() == 2)
        with raw(http) as extra:
            assert extra.recv(100).startswith(b"HTTP/1.1 429")
    eventually(lambda: open_count() == 1)
    with raw(http, HEAD + b"\r\n") as again:
        assert again.recv(100).startswith(b"HTTP/1.1 422")


@pytest.mark.parametrize("config", [Config(behind_proxy=True)])
def test_behind_a_proxy_this_computers_connections_count_unless_they_forward_for_others(http, monkeypatch):
    monkeypatch.setattr(connections, "MAX_FROM_ONE", 2)  # the fixture's client has one
    request = b"GET /healthz HTTP/1.1\r\nhost: localhost\r\n"
    with raw(http, request + b"x-forwarded-for: 192.0.2.1\r\n\r\n") as forwarding:
        assert forwarding.recv(100).startswith(b"HTTP/1.1 200")
        with raw(http, request + b"\r\n") as second:
            assert second.recv(100).startswith(b"HTTP/1.1 200")
            with raw(http) as third:
                assert third.recv(100).startswith(b"HTTP/1.1 429")
    eventually(lambda: open_count() == 1)


def test_a_socket_that_reads_nothing_holds_up_nobody_and_is_dropped(http, monkeypatch):
    table = Table(http)
    upgrade = "connection: upgrade\r\nupgrade: websocket\r\nsec-websocket-version: 13"
    opening = f"GET /ui/tables/{table.id}/frames HTTP/1.1\r\nhost: localhost\r\n{upgrade}\r\n"
    with raw(http, f"{opening}sec-websocket-key: {'A' * 22}==\r\n\r\n".encode()) as deaf:
        assert deaf.recv(4096).startswith(b"HTTP/1.1 101")
        deaf.sendall(b"\x81\x8e\0\0\0\0" + b'{"token":null}')
        with connect(f"ws://127.0.0.1:{http.base_url.port}{table.path}/live", proxy=None) as other:
            other.send('{"token": null}')
            other.recv()
            for step in range(1, 20):
                assert table.move().json()["step"] == step
                assert f'"step":{step},' in other.recv()
        eventually(lambda: open_count() == 2)
        monkeypatch.setattr(connections, "STALL_SECONDS", 0.1)
        eventually(lambda: open_count() == 1)


def test_a_socket_that_will_not_stop_talking_is_dropped(http):
    url = f"ws://127.0.0.1:{http.base_url.port}{Table(http).path}/live"
    with connect(url, compression=None, proxy=None) as wordy, pytest.raises(ConnectionClosed):
        wordy.send('{"token": null}')
        wordy.recv()
        for _ in range(100):
            wordy.send("x" * 10_000)
            with suppress(TimeoutError):
                wordy.recv(0.01)


def test_requests_cannot_be_sent_ahead_without_end(http):
    request = b"GET /healthz HTTP/1.1\r\nhost: localhost\r\n\r\n"
    with raw(http, request * 500) as hasty, suppress(ConnectionError):
        assert hasty.makefile("rb").read().count(b"200 OK") <= connections.MAX_PIPELINED


def test_a_trusted_proxy_is_not_counted_as_one_visitor(monkeypatch):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", "192.0.2.0/30, 2001:db8::1")
    peers = ["192.0.2.1", "2001:db8::1", "192.0.2.4", ""]
    assert [connections.is_proxy(peer) for peer in peers] == [True, True, False, False]


@pytest.mark.parametrize("window_bits", [None, 10])
def test_snapshots_and_replies_are_compressed(http, window_bits):
    table, offer = Table(http), [ClientPerMessageDeflateFactory(server_max_window_bits=window_bits)]
    url = f"ws://127.0.0.1:{http.base_url.port}{table.path}/live"
    with connect(url, extensions=offer, proxy=None) as first, connect(url, extensions=offer, proxy=None) as second:
        for seat, line in enumerate((first, second)):
            assert line.protocol.extensions
            line.send(json.dumps({"token": table.tokens[seat]}))
        for _ in range(3):
            assert [json.loads(line.recv()) for line in (first, second)] == [table.look(0), table.look(1)]
            assert table.move().headers["content-encoding"] == "gzip"
