"""A server in the tests' own process, whose tables can begin at any state and whose time passes only when told to."""

import asyncio
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import httpx2
import uvicorn

from benchmarks.twins.listening import brief_hints, create_at
from startable.server import run
from startable.server.app import create_app
from startable.server.http import network
from startable.server.services import Services
from startable.store.store import Store
from tests.replays.sittings import Offshoot
from tests.serving import PATIENCE, FakeClock


class _Server(uvicorn.Server):
    def __init__(self, services, listener):
        super().__init__(run.configured(create_app(services)))
        self.services, self._listening = services, threading.Event()
        self._thread = threading.Thread(target=self.run, args=[[listener.dup()]])
        self._thread.start()

    async def startup(self, sockets):
        self._loop = asyncio.get_running_loop()
        await super().startup(sockets)
        self._listening.set()

    def do_what_is_due(self):
        assert self._listening.wait(PATIENCE)
        for work in (self.services.tables.waker.run_due, self.services.alerts.settle):
            asyncio.run_coroutine_threadsafe(work(), self._loop).result(PATIENCE)

    def stop(self):
        self.should_exit = True
        self._thread.join()


@contextmanager
def in_process_server(database, alert_services=()):
    clock = FakeClock()

    def start():
        return _Server(Services(Store(str(database)), clock=clock, alert_services=alert_services), listener)

    def restart():
        """Only the database, the clock and the port are kept."""
        nonlocal running
        running.stop()
        running = start()

    def wait(seconds):
        """Lets that time pass, and returns once slow tables have been woken and the alerts have been sent."""
        for passing in (0, seconds):
            clock.time += passing
            running.do_what_is_due()

    with network.listen(network.LOOPBACK, 0) as listener, brief_hints(iterations=2):
        url, running = f"http://127.0.0.1:{listener.getsockname()[1]}", start()
        try:
            with httpx2.Client(base_url=url, timeout=PATIENCE, trust_env=False) as http:
                yield SimpleNamespace(url=url, http=http, clock=clock, database=database, wait=wait, restart=restart)
        finally:
            running.stop()


def table_at(server, state):
    return Offshoot(server.http, **create_at(server.http, state))
