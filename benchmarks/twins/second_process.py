"""A busy server draws its scenes in a second process, which remembers other things than the server does."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from fastapi.testclient import TestClient

from startable.server import studio
from startable.server.frames import Painter

_PATIENCE_SECONDS = 60


@contextmanager
def _page(http: TestClient, table_id: str) -> Iterator[None]:
    with http.websocket_connect(f"ws://127.0.0.1/ui/tables/{table_id}/frames") as socket:
        socket.send_json({"token": None})
        socket.receive_text()
        yield


@contextmanager
def drawing_in_it(http: TestClient, game_id: str) -> Iterator[None]:
    """A page at another table keeps it running. Fails if the server draws any frame itself after all."""
    wanted = {"game": game_id, "seats": ["open", "open"]}
    keeping, probed = (http.post("/api/tables", json=wanted).raise_for_status().json()["id"] for _ in range(2))
    with (
        patch.multiple(studio, FEWEST_PAGES=1, cores=lambda: 2),
        patch.object(Painter, "_complete", autospec=True, side_effect=Painter._complete) as drawn_here,
        _page(http, keeping),
    ):
        give_up = time.monotonic() + _PATIENCE_SECONDS
        while drawn_here.called:
            assert time.monotonic() < give_up, "The second process never took a page."
            time.sleep(0.2)
            drawn_here.reset_mock()
            with _page(http, probed):
                pass
        yield
        assert not drawn_here.called, "The server drew a frame itself."
