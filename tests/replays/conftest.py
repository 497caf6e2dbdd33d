import pytest

from tests.lab.conftest import coin, lab
from tests.server.conftest import clock, http, open_server

__all__ = ["clock", "coin", "http", "lab", "open_server"]


@pytest.fixture
def place(tmp_path):
    """Only finding a challenge asks the database anything new, and its test tries both kinds."""
    return str(tmp_path / "tables.db")
