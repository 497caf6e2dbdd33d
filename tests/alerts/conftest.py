import pytest

from tests.alerts.mocks import MockServices


@pytest.fixture
def mock():
    with MockServices() as running:
        yield running
    assert running.strays == []
