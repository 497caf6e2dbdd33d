import pytest

from startable.server.alerts import service
from tests.alerts.club import AWAY, Club
from tests.alerts.mocks import MockServices


@pytest.fixture
def mock():
    with MockServices() as running:
        yield running
    assert running.strays == []


@pytest.fixture
def club(place, mock, toy, monkeypatch):
    """Its alerts are worked out only when a test waits."""
    monkeypatch.setattr(service, "POLL_SECONDS", 3600)
    running = Club(place, mock)
    running.start()
    yield running
    while running.servers:
        running.stop()


@pytest.fixture
def ada(club):
    return club.player("Ada").subscribe()


@pytest.fixture
def bo(club):
    return club.player("Bo").subscribe()


@pytest.fixture
def under_way(club, ada, bo):
    """Sets a table of The Void. Returns it, the player whose turn it is and the other, with no alert waiting."""

    def set_table(wait=AWAY, **more):
        table = club.table(ada, bo, **more)
        club.wait(wait)
        ada.browser.take(), bo.browser.take()
        return (table, ada, bo) if ada.look(table)["prompt"] else (table, bo, ada)

    return set_table
