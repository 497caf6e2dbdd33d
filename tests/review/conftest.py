from tests.replays.conftest import clock, http, open_server, place

__all__ = ["clock", "http", "open_server", "place"]
