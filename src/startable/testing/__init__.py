"""The conformance suite, for pytest. Only `Conformance` is public."""

import pytest

pytest.register_assert_rewrite(*(f"{__name__}.{module}" for module in ("observation", "page", "play", "secrecy")))

from startable.testing.observation import ObservationChecks  # noqa: E402
from startable.testing.page import PageChecks  # noqa: E402
from startable.testing.play import PlayChecks  # noqa: E402
from startable.testing.secrecy import SecrecyChecks  # noqa: E402

__all__ = ["Conformance"]


class Conformance(PlayChecks, SecrecyChecks, ObservationChecks, PageChecks):
    """What every game must do, at each of its player counts. Name a subclass `Test...` and give it a `title`.

    `options` replace the game's default ones. `secrets = False` says that it hides nothing but the chance to come.
    """
