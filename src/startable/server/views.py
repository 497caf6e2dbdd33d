"""What each seat sees of one state, made once for everyone who asks."""

from typing import Any

from msgspec import Raw

from startable.engine.state import State
from startable.server import messages


class Views:
    def __init__(self, state: State, packs: bool = False) -> None:
        self._state = state
        self._packs = packs
        self._whole: dict[int | None, Any] = {}
        self._packed: dict[int | None, Raw] = {}

    def of(self, seat: int | None) -> Any:
        """As the game's own structure, which nobody may change."""
        self._packs = False
        if seat not in self._whole:
            self._whole[seat] = self._make(seat)
        return self._whole[seat]

    def packed(self, seat: int | None) -> Raw:
        """As MessagePack, for the second process."""
        self._packs = True
        if seat not in self._packed:
            self._packed[seat] = Raw(messages.pack(self._whole.get(seat) or self._make(seat)))
        return self._packed[seat]

    def prepare(self) -> None:
        """Makes every seat's. Packing one at once is far quicker than after a commit, and leaves less in memory."""
        for seat in range(self._state._game.players):
            try:
                (self.packed if self._packs else self.of)(seat)
            except Exception:  # one that only cannot be packed is still sound
                self.of(seat)

    def following(self, state: State) -> "Views":
        """Those of the table's next state, which will be wanted in the form last asked for."""
        return self if state is self._state else Views(state, self._packs)

    def _make(self, seat: int | None) -> Any:
        return self._state._game._rules.view(self._state._world, seat)
