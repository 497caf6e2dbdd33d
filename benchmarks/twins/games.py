"""What each game keeps secret, as its rulings say."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from startable.engine import internal
from startable.engine.state import State


@dataclass(frozen=True)
class Secrets:
    players: int
    hidden: tuple[str, ...]
    """Places in the saved state's pieces. Twins that never differed in one would prove nothing about it."""
    chooses_unseen: Callable[[State], bool]
    """Whether the others see only that the pending decision was answered, and not how."""
    options: Mapping[str, Any] = field(default_factory=dict)
    always_ask: Mapping[str, str] = field(default_factory=dict)
    """Settings under which the server answers nothing for a seat."""
    preference: tuple[str, str, str] | None = None
    """A seat's own setting, and two values for it."""


def _lays_face_down(state: State) -> bool:
    view = state.view(None)
    return view["phase"] == "place" and not view["board"][view["focus"]]["face_up"]


SECRETS = {
    "aristeia": Secrets(
        players=2,
        hidden=("decks", "secrets.hand", "secrets.kept", "secrets.plan"),
        chooses_unseen=internal.is_simultaneous,
        always_ask={"windows": "ask", "criticals": "ask"},
        preference=("switches", "always", "never"),
    ),
    "ether3d6": Secrets(
        players=3,
        hidden=("hands.loose", "intention"),
        chooses_unseen=lambda state: state.view(None)["stage"] == 1 and state.view(None)["phase"] == "place",
        options={"clock": "real"},
    ),
    "masseffect": Secrets(
        players=2,
        hidden=("page.deck", "page.tokens", "mates.card"),
        chooses_unseen=lambda state: False,
        always_ask={"ties": "ask"},
        preference=("ties", "auto", "ask"),
    ),
    "reynoldsworld": Secrets(
        players=3,
        hidden=("sheets.ship", "sheets.trail"),
        chooses_unseen=internal.is_simultaneous,
        always_ask={"overload": "ask"},
        preference=("route", "thrifty", "safest"),
    ),
    "void": Secrets(
        players=3,
        hidden=("cards", "pile", "discards", "explorers.hand"),
        chooses_unseen=_lays_face_down,
    ),
}
