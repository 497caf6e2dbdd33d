import pytest
from fastapi.testclient import TestClient

from startable.server.app import create_app
from startable.server.config import Config
from startable.server.services import Services
from startable.store.store import Store
from tests.serving import FakeClock, Table


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def open_server(place, toy, clock):
    """Makes an in-process server. All that one test makes share a database."""

    def make(packs=(), network_url=None, bots=(), max_tables=None, client="127.0.0.1", **config):
        app = create_app(Services(Store(place), packs, clock, bots, max_tables), Config(network_url, **config))
        return TestClient(app, base_url="http://127.0.0.1", raise_server_exceptions=False, client=(client, 1))

    return make


@pytest.fixture
def http(open_server):
    with open_server() as client:
        yield client


@pytest.fixture
def table(http):
    return Table(http, seed=1)
