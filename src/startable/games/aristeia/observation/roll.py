"""The part of an observation that describes the roll in progress, or else the last one."""

from startable.engine.hooks.observation.layout import Layout, seat_labels
from startable.engine.hooks.observation.writer import Writer
from startable.games.aristeia.observation.arena import by_cell
from startable.games.aristeia.rules import dice
from startable.games.aristeia.rules.box import PLAYERS, Box
from startable.games.aristeia.rules.roll_sides import Roll, Side


class RollPlaces:
    def __init__(self, box: Box, layout: Layout) -> None:
        self.kind: dict[str, int] = layout.by_label("roll")
        self.roller: list[int] = layout.places("roll", seat_labels(PLAYERS))
        self.repeated: int = layout.places("roll", "repeated")
        self.covered: int = layout.places("roll", "covered")
        self.attacker_covered: int = layout.places("roll", "attacker_covered")
        self.answered: int = layout.places("roll", "answered")
        self.thrown: int = layout.places("roll", "thrown")
        self.done: int = layout.places("roll", "done")
        self.action: list[int] = layout.places("abilities", "rolled for", [*(a.path for a in box.abilities), None])
        self.goal: list[int] = layout.places("rollers", "goal", [*box.character_ids, None])
        self.leaving_for = by_cell(layout, "leaving for")
        self.sides = [_SidePlaces(box, layout, who) for who in seat_labels(PLAYERS)]

    def write(self, roll: Roll, me: int, out: Writer) -> None:
        out.flag(self.kind[roll.kind])
        out.flag(self.roller[roll.seat - me])
        out.flag_if(self.repeated, roll.repeated)
        out.flag_if(self.covered, roll.covered)
        out.flag_if(self.attacker_covered, roll.attacker_covered)
        out.flag_if(self.answered, roll.answered)
        out.flag_if(self.thrown, roll.thrown)
        out.flag_if(self.done, roll.done)
        out.flag(self.action[roll.action])
        out.flag(self.leaving_for[roll.goal] if roll.kind == "leave" else self.goal[roll.goal])
        self.sides[roll.seat - me].write(roll.first, out)
        if roll.opposed():
            self.sides[1 - roll.seat - me].write(roll.second, out)


class _SidePlaces:
    def __init__(self, box: Box, layout: Layout, who: str) -> None:
        self.fighter: list[int] = layout.places("rollers", who, box.character_ids)
        self.stunned: int = layout.places("stunned in roll", who)
        self.added_dice: list[int] = layout.places("added dice", who, box.die_ids)
        self.added_symbols: list[int] = layout.places("added dice", who, dice.SYMBOLS)
        self.dice = _by_thrown_die(box, layout, who, "thrown")
        self.cancelled = _by_thrown_die(box, layout, who, "cancelled")
        self.picked = _by_thrown_die(box, layout, who, "picked")
        self.symbols: list[int] = layout.places("symbols", who, dice.SYMBOLS)
        self.used: list[int] = layout.places("used in roll", who, [ability.path for ability in box.abilities])

    def write(self, side: Side, out: Writer) -> None:
        out.flag(self.fighter[side.fighter])
        out.flag_if(self.stunned, side.stunned)
        out.put_counts(self.added_dice, side.extra.dice)
        _put_symbols(self.added_symbols, side.extra.fixed, out)
        out.put_counts(self.dice, side.dice)
        out.put_counts(self.cancelled, side.cancelled)
        out.put_counts(self.picked, side.picked)
        _put_symbols(self.symbols, side.symbols, out)
        out.flag_each(self.used, side.used)


def _by_thrown_die(box: Box, layout: Layout, who: str, where: str) -> list[int]:
    return [layout.places("dice", who, where, die, face) for die in box.die_ids for face in range(dice.SIDES)]


def _put_symbols(places: list[int], symbols: int, out: Writer) -> None:
    if symbols:
        for index, kind in enumerate(dice.KINDS):
            out.put(places[index], dice.count(symbols, kind))
