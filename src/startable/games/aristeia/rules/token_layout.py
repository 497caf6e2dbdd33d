"""The kinds of token that can lie on hexes, and those that lie there now. None of these objects ever changes."""

from typing import Final

from startable.games.aristeia import schema
from startable.games.aristeia.rules.pieces import Ability

WHOLE_MATCH: Final = 20
"""The `rounds` of a token that stays."""


class TokenKind:
    def __init__(self, index: int, key: str, written: schema.Token, ability: Ability) -> None:
        self.index = index
        self.id: str = key
        self.written = written
        self.name = written.name
        self.blocks_sight = written.blocks_sight
        self.blocks_movement = written.blocks_movement
        self.rounds = written.rounds
        self.most = written.most
        self.ability = ability
        """Its effects. Their user is the character that sets it off."""
        self.on_entering = bool(ability.effects) and written.when == "entered"
        self.on_ending = bool(ability.effects) and written.when == "activation-end"
        self.affects: str = written.affects
        self.once = written.once


class HexToken:
    def __init__(self, kind: TokenKind, cell: int, seat: int, rounds: int) -> None:
        self.kind = kind
        self.cell = cell
        self.seat = seat
        """Of the team that placed it."""
        self.rounds = rounds
        """How many it has left, counting this one."""

    def affects(self, seat: int) -> bool:
        """Whether a character of that team sets it off."""
        return self.kind.affects == "everyone" or (self.kind.affects == "allies") == (seat == self.seat)


class TokenLayout:
    """The tokens on the board, oldest first, and the hexes that they block."""

    def __init__(self, placed: list[HexToken]) -> None:
        self.placed = placed
        self.opaque = [token.cell for token in placed if token.kind.blocks_sight]
        self.solid = [token.cell for token in placed if token.kind.blocks_movement]

    def at(self, cell: int) -> HexToken | None:
        for token in self.placed:
            if token.cell == cell:
                return token
        return None

    def without(self, gone: HexToken) -> "TokenLayout":
        return TokenLayout([token for token in self.placed if token is not gone])


NO_TOKENS: Final[TokenLayout] = TokenLayout([])
