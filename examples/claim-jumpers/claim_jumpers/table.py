"""Everything on the table, and what one seat sees of it."""

from msgspec import Struct
from msgspec.structs import replace

from claim_jumpers.schema import Content, Options
from startable.authoring import Chance, World


class Pieces(Struct, forbid_unknown_fields=True):
    ore: dict[str, int]
    """By each rock's letter, clockwise. A rock that has been mined has 0."""
    claims: list[str | None]
    holds: list[int]
    ship: str = "A"
    reach: int = 0
    turn: int = 0
    jumps: int = 0


class Table(World):
    def __init__(self, options: Options, content: Content, chance: Chance, pieces: Pieces) -> None:
        super().__init__(len(pieces.holds), chance)
        self.options, self.content, self.pieces = options, content, pieces

    def copy_pieces(self, chance: Chance) -> "Table":
        p = self.pieces
        copied = replace(p, ore=p.ore.copy(), claims=p.claims.copy(), holds=p.holds.copy())
        return Table(self.options, self.content, chance, copied)

    def ahead(self) -> list[str]:
        """The rocks that are left, clockwise from the ship."""
        left = [rock for rock, ore in self.pieces.ore.items() if ore]
        return sorted(left, key=lambda rock: rock <= self.pieces.ship)


class View(Struct, frozen=True):
    seat: int | None
    claim: str | None
    """This seat's own."""
    staking: int | None
    """The seat that is choosing a claim."""
    ore: dict[str, int]
    holds: list[int]
    ship: str
    reach: int
    turn: int
    turns: int
