"""What proves a seat: the seat's own token, or the key of the player who holds it."""

from http import HTTPStatus

from msgspec import Struct

from startable.server.errors import Refusal
from startable.server.tables.meta import TableMeta


class Credential(Struct, frozen=True):
    """Either `token_hash`, or the rest. It is checked against each position anew, since seats change hands."""

    token_hash: str | None = None
    player: str | None = None
    device: str | None = None
    seat: int | None = None
    """The seat that the player acts for. None if they hold none."""

    def seat_in(self, meta: TableMeta) -> int | None:
        if self.player is None:
            return meta.seat_with(self.token_hash)
        return self.seat if self.seat is not None and meta.seats[self.seat].player == self.player else None

    def device_in(self, meta: TableMeta) -> str | None:
        """The device that must be signed in for this to count."""
        seat = meta.seat_with(self.token_hash)
        return self.device if seat is None else meta.seats[seat].device


def seat_of(meta: TableMeta, credential: Credential | None) -> int:
    """The credential's seat. Without one, the request is refused."""
    if credential is None:
        raise Refusal(HTTPStatus.UNAUTHORIZED, "This needs your seat's token, or your player's key.")
    if (seat := credential.seat_in(meta)) is not None:
        return seat
    if credential.player is None:
        raise Refusal(HTTPStatus.UNAUTHORIZED, "That token is for no seat at this table.")
    raise Refusal(HTTPStatus.FORBIDDEN, "You have no seat at this table.")


def chosen_seat(meta: TableMeta, player: str, named: str | None) -> int | None:
    """The seat that a player's request is for. `named` is what its address says after ?seat=."""
    held = meta.seats_of(player)
    if named is None and len(held) > 1:
        raise Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, f"You hold several seats here. Name one, as in ?seat={held[0]}.")
    if named is None:
        return next(iter(held), None)
    if named not in map(str, held):
        raise Refusal(HTTPStatus.FORBIDDEN, "That seat is not yours.")
    return int(named)
