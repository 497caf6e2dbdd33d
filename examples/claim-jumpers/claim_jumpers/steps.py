"""A turn: stake any missing claims, roll, and mine."""

from claim_jumpers.table import Table
from startable.authoring import Decision, Step, dice_of


class StartTurn(Step[Table]):
    def run(self, table: Table) -> None:
        pieces = table.pieces
        pieces.reach = 0
        if pieces.turn == table.options.turns:
            table.finish("mined", [seat for seat, ore in enumerate(pieces.holds) if ore == max(pieces.holds)])
            return
        pieces.turn += 1
        table.push(Roll(self.seat))
        for seat in reversed(range(table.players)):  # the last one pushed comes first
            if pieces.claims[seat] is None:
                table.push(Stake(seat))


class Stake(Decision[Table]):
    def options(self, table: Table) -> list[str]:
        return [f"stake {rock}" for rock in table.ahead()]

    def choose(self, table: Table, action: str) -> None:
        table.pieces.claims[self.seat] = rock = action[-1]
        table.tell("stakes", self.seat)
        table.whisper("own claim", self.seat, ord(rock))


class Roll(Step[Table]):
    def run(self, table: Table) -> None:
        faces = table.content.die
        table.pieces.reach = faces[table.chance.roll(dice_of(self.seat), len(faces)) - 1]
        table.push(Mine(self.seat))


class Mine(Decision[Table]):
    def options(self, table: Table) -> list[str]:
        return [f"mine {rock}" for rock in table.ahead()[: table.pieces.reach]]

    def choose(self, table: Table, action: str) -> None:
        pieces = table.pieces
        pieces.ship = rock = action[-1]
        ore, pieces.ore[rock] = pieces.ore[rock], 0
        rivals = [(self.seat + later) % table.players for later in range(1, table.players)]
        owner = next((rival for rival in rivals if pieces.claims[rival] == rock), self.seat)
        pieces.holds[owner] += ore
        pieces.jumps += owner != self.seat
        pieces.claims = [None if claim == rock else claim for claim in pieces.claims]
        table.tell("mines", self.seat, ord(rock), ore, owner)
        table.revealed()
        table.push(StartTurn(rivals[0]))
