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
    async def startup(self, sockets):
        self.loop = asyncio.get_running_loop()
        await super().startup(sockets)


@contextmanager
def in_process_server(database, alert_services=()):
    clock = FakeClock()
    services = Services(Store(str(database)), clock=clock, alert_services=alert_services)
    running = _Server(run.configured(create_app(services)))

    def wait(seconds):
        """Lets that time pass, and returns once slow tables have been woken and the alerts have been sent."""
        for passing in (0, seconds):
            clock.time += passing
            for work in (services.tables.waker.run_due, services.alerts.settle):
                asyncio.run_coroutine_threadsafe(work(), running.loop).result(PATIENCE)

    with network.listen(network.LOOPBACK, 0) as listener, brief_hints(iterations=2):
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=running.run, args=[[listener]])
        thread.start()
        try:
            with httpx2.Client(base_url=url, timeout=PATIENCE, trust_env=False) as http:
                yield SimpleNamespace(url=url, http=http, clock=clock, database=database, wait=wait)
        finally:
            running.should_exit = True
            thread.join()


def table_at(server, state):
    return Offshoot(server.http, **create_at(server.http, state))
