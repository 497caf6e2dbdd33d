"""The line of players who wait for the lab, which plays one draft at a time."""

from cachetools import TTLCache

from startable.kit.drawing.phrases import counted
from startable.server.errors import conflict

PATIENCE_SECONDS = 90
"""A page asks every few seconds, but a browser wakes one in the background only once a minute."""
_LONGEST = 1000


class WaitingLine:
    def __init__(self) -> None:
        self._tickets = TTLCache[str, int](_LONGEST, PATIENCE_SECONDS)
        self._issued = 0

    def require_turn(self, player: str, is_busy: bool) -> None:
        """Refuses unless the lab is free and the player is first. Asking again in time keeps their place."""
        self._issued += 1
        self._tickets[player] = own = self._tickets.get(player, self._issued)
        if ahead := is_busy + sum(ticket < own for ticket in self._tickets.values()):
            raise conflict(f"The lab has {counted(ahead, 'draft')} ahead of yours.")
        self.leave(player)

    def leave(self, player: str) -> None:
        self._tickets.pop(player, None)
