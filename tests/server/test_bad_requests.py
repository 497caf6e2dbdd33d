"""`python -m benchmarks.bad_requests` sends 10,000 of these."""

import pytest

from benchmarks.bad_requests import trial

REQUESTS = 200
STATUSES = (400, 401, 403, 404, 405, 409, 422, 4422)


@pytest.mark.needs("pywebpush")
def test_bad_requests_to_every_route_are_refused_and_change_nothing(place, tmp_path):
    found = trial.run(
        place, tmp_path / "log", REQUESTS, seed=1 if "://" in place else 2, thorough=False, statuses=STATUSES
    )
    assert found.faults == []
    assert set(found.routes) == set(trial.all_routes())
    assert found.statuses[429] < REQUESTS / 50  # or the limits would be hiding the handlers
    assert all(found.statuses[status] for status in STATUSES)


def test_an_offer_of_http2_does_not_cost_a_request_its_body(server):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    reply = server.http.post("/api/tables", json={"game": "void", "seats": ["human", "open"]}, headers=offer)
    assert reply.status_code == 200
