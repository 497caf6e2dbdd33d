"""What the engine asks of the game: to deal it, show it, save it and score it."""

from string import ascii_uppercase

import msgspec

from claim_jumpers.schema import Content, Options
from claim_jumpers.steps import Mine, Roll, Stake, StartTurn
from claim_jumpers.table import Pieces, Table, View
from startable.authoring import DEAL, Chance, Rules, Step, Tally


class JumperRules(Rules[Table]):
    def __init__(self, players: int, options: Options, content: Content) -> None:
        super().__init__(players)
        self.options, self.content = options, content
        self.letters = ascii_uppercase[: len(content.rocks)]

    def actions(self) -> list[str]:
        return [f"{verb} {rock}" for verb in ("stake", "mine") for rock in self.letters]

    def max_actions(self) -> int:
        return self.options.turns * (self.players + 1)

    def step_types(self) -> list[type[Step[Table]]]:
        return [StartTurn, Stake, Roll, Mine]

    def empty_world(self, chance: Chance) -> Table:
        return Table(self.options, self.content, chance, Pieces({}, [None] * self.players, [0] * self.players))

    def set_up(self, table: Table) -> None:
        rocks = self.content.rocks.copy()
        table.chance.shuffle(DEAL, rocks)
        table.pieces.ore = dict(zip(self.letters, rocks, strict=True))
        table.pieces.ship = self.letters[-1]
        table.push(StartTurn(0))

    def view(self, table: Table, seat: int | None) -> View:
        p = table.pieces
        return View(
            seat=seat,
            claim=None if seat is None else p.claims[seat],
            staking=p.claims.index(None) if None in p.claims and not table.ending else None,
            ore=p.ore.copy(),
            holds=p.holds.copy(),
            ship=p.ship,
            reach=p.reach,
            turn=p.turn,
            turns=self.options.turns,
        )

    def redeal(self, table: Table, seat: int | None) -> None:
        left = table.ahead()
        for other, claim in enumerate(table.pieces.claims):
            if other != seat and claim is not None:
                table.pieces.claims[other] = left[table.chance.roll(DEAL, len(left)) - 1]

    def save(self, table: Table) -> Pieces:
        return table.pieces

    def restore(self, table: Table, saved: object) -> None:
        table.pieces = p = msgspec.convert(saved, Pieces)
        if list(p.ore) != list(self.letters) or not len(p.claims) == len(p.holds) == self.players:
            raise ValueError("its rocks or its seats are not this game's")
        if not {p.ship, *p.claims} <= {*p.ore, None}:
            raise ValueError("it names a rock that is not there")

    def scores(self, table: Table) -> list[int]:
        return table.pieces.holds.copy()

    def census(self, table: Table) -> dict[str, int]:
        return {"ore": sum(table.pieces.ore.values()) + sum(table.pieces.holds)}

    def metrics(self) -> list[str]:
        return ["jump_rate"]

    def measure(self, table: Table, tally: Tally) -> None:
        tally.share("jump_rate", table.pieces.jumps, table.pieces.turn)
