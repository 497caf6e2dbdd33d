import gc
import os

import pytest
from hypothesis import settings

os.environ.setdefault("STARTABLE_PLAIN", "1")  # or the tests would take the build that run.py has made

from startable.engine import registry, state
from tests import seeded
from tests.databases import Cluster, postgres_programs
from tests.serving import Server
from tests.toy import ENTRY_POINT

gc.set_threshold(20_000)
settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")
seeded.install()

# The tests are of our own games, whatever else is installed.
for name in [name for name, point in registry.installed().items() if not point.value.startswith("startable.")]:
    del registry.installed()[name]

COMPILED = not state.__file__.endswith(".py")


def pytest_addoption(parser):
    parser.addoption("--deals", type=int, default=0, help="other deals and bots, wherever a test names no seed")


def pytest_report_header():
    return f"startable: {'compiled' if COMPILED else 'plain'}"


def pytest_sessionstart():
    if os.environ.get("STARTABLE_EXPECT_COMPILED") and not COMPILED:
        pytest.exit("This run is meant for the compiled build, but the plain one is installed.", 1)


def pytest_collection_modifyitems(items):
    """Each worker gets one stretch of the list. The longest tests open the first two, so none is left for last."""
    items.sort(key=lambda item: (not item.get_closest_marker("install"), "_whole_" not in item.name))
    browser = [item for item in items if item.get_closest_marker("browser")]
    others = [item for item in items if not item.get_closest_marker("browser")]
    second = len(items) // int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
    items[:] = others[:second] + browser + others[second:]


def pytest_collection_finish():
    """All that is imported by now stays, so the collector need not walk through it again and again."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def seeded_session(request, tmp_path_factory):
    os.environ[seeded.NOTICE] = str(tmp_path_factory.mktemp("seeded") / "notice")
    seeded.announce(request.config.getoption("deals"), "")


@pytest.fixture(autouse=True)
def seeded_test(request):
    seeded.announce(request.config.getoption("deals"), request.node.nodeid)


@pytest.fixture
def toy(monkeypatch):
    """Registers the toy game, as installing a package of its own would."""
    monkeypatch.setitem(registry.installed(), "toy", ENTRY_POINT)


@pytest.fixture(scope="session")
def cluster():
    if postgres_programs() is None and not os.environ.get("CI"):
        pytest.skip("PostgreSQL is not installed, so only SQLite is tested.")
    with Cluster() as running:
        yield running


@pytest.fixture
def postgres(cluster):
    url = cluster.new_database(migrated=True)
    yield url
    cluster.drop(url)


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    """What --db is given, for each kind of database."""
    return request.getfixturevalue("postgres") if request.param == "postgres" else str(tmp_path / "tables.db")


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "tables.db") as running:
        yield running
