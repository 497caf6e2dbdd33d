import pytest

from startable.engine import registry
from tests.authoring import ENTRY_POINT
from tests.lab.conftest import coin, lab  # noqa: F401
from tests.server.conftest import clock, http, open_server  # noqa: F401


@pytest.fixture(autouse=True)
def install(monkeypatch):
    """Registers the example, and gives a function that registers another entry point."""

    def register(point):
        assert point.group == registry.ENTRY_POINT_GROUP
        monkeypatch.setitem(registry.installed(), point.name, point)

    register(ENTRY_POINT)
    return register
