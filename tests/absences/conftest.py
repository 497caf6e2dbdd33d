from tests.server.conftest import clock, http, open_server

__all__ = ["clock", "http", "open_server"]
