from tests.lab.conftest import coin, lab  # noqa: F401
