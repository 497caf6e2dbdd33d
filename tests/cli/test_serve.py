"""What `startable serve` makes of its flags. The app is tried in this process, and nothing is served."""

import pytest
from fastapi.testclient import TestClient

from startable.cli.serve import serve
from startable.engine.errors import BadInput
from startable.server import logs
from startable.server.limits import RateLimit

PUBLIC = "https://club.example/table/"


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Gives the statuses of three requests from this computer, where an address is allowed two."""
    statuses = []

    def run(app, *_):
        app.state.limits.requests = RateLimit("requests", burst=2, per_second=0.001)
        with TestClient(app, base_url="http://127.0.0.1", client=("127.0.0.1", 1)) as http:
            statuses.extend(http.get("/healthz").status_code for _ in range(3))

    def start(**flags):
        serve(port=0, db=str(tmp_path / "tables.db"), no_browser=True, **flags)
        return statuses

    monkeypatch.setattr("startable.server.run.run", run)
    monkeypatch.setattr(logs, "start", lambda: None)
    return start


@pytest.mark.parametrize("url", [PUBLIC, "http://club.example:8642", "http://1.2.3.4/", "http://[2a00::1]/"])
def test_a_public_url_without_a_password_is_refused_before_anything_is_made(start, tmp_path, url):
    with pytest.raises(BadInput, match=r"STARTABLE_PASSWORD.*--no-password"):
        start(url=url)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "flags",
    [
        {"url": PUBLIC, "password": "sesame"},
        {"url": PUBLIC, "no_password": True},
        *({"url": f"http://{name}:8642"} for name in ("attic", "attic.local", "192.168.1.5", "[fd00::1]")),
    ],
)
def test_with_a_url_this_computer_is_not_exempt_from_the_limits(start, flags):
    assert start(**flags) == [200, 200, 429]


def test_without_a_url_it_is(start):
    assert start() == [200, 200, 200]


def test_a_password_and_none_cannot_both_be_asked_for(start):
    with pytest.raises(BadInput, match="not both"):
        start(password="sesame", no_password=True)
