"""Writes what a seat knows of Aristeia! into an observation.

A list of places that ends in None takes NO_ONE, NO_CELL and the like, which are -1, and drops what is written there.
"""

from typing import Final

from startable.engine.hooks.observation.layout import Layout, seat_labels
from startable.engine.hooks.observation.writer import Background, Encoder, Writer
from startable.games.aristeia.observation.arena import ArenaPlaces, printed
from startable.games.aristeia.observation.roll import RollPlaces
from startable.games.aristeia.observation.teams import TURNS, FighterPlaces, TeamPlaces
from startable.games.aristeia.rules import catalog, pieces
from startable.games.aristeia.rules.box import PLAYERS, Box
from startable.games.aristeia.rules.effects import Displace
from startable.games.aristeia.rules.pushes import Push, Teleport
from startable.games.aristeia.rules.roll_sides import NO_ROLL
from startable.games.aristeia.rules.table import Question, Table, TacticWindow

_SEATS: Final = seat_labels(PLAYERS)


class AristeiaEncoder(Encoder[Table]):
    """`boxes` has one for each scenario that can come up. They all number their pieces alike."""

    def __init__(self, box: Box, boxes: dict[str, Box], layout: Layout) -> None:
        super().__init__(layout)
        self.backgrounds: dict[str, Background] = {}
        for key, each in boxes.items():
            named = [layout.places("scenario", key)] if len(boxes) > 1 else []
            self.backgrounds[key] = Background(layout, printed(each.scenario, layout) + named)
        self.ending: dict[str | None, int] = layout.by_label("ending")
        self.questions = _QuestionPlaces(box, layout)
        self.turn = _TurnPlaces(box, layout)
        self.arena = ArenaPlaces(box, layout)
        self.teams = [TeamPlaces(box, layout, who) for who in _SEATS]
        self.fighters = [FighterPlaces(box, layout, key) for key in box.character_ids]
        self.roll = RollPlaces(box, layout)

    def background(self, table: Table, /) -> Background:
        return self.backgrounds[table.scenario.id]

    def write(self, table: Table, seat: int | None, out: Writer, /) -> None:
        me = seat or 0
        out.flag(self.ending[table.ending])
        self.questions.write(table, seat, out)
        self.turn.write(table, out)
        self.arena.write(table, me, out)
        for other, team in enumerate(table.teams):
            self.teams[other - me].write(table, other, other == seat, out)
            for fighter in team.fighters:
                self.fighters[fighter.index].write(fighter, other - me, out)
        if table.roll is not NO_ROLL:
            self.roll.write(table.roll, me, out)


class _QuestionPlaces:
    def __init__(self, box: Box, layout: Layout) -> None:
        self.kind: list[dict[object, int]] = [
            {step: layout.places("question", who, name) for step, name in catalog.QUESTIONS.items()} for who in _SEATS
        ]
        self.subject: list[int] = layout.places("question about", "subject", [*box.character_ids, None])
        self.target: list[int] = layout.places("question about", "target", [*box.character_ids, None])
        self.ability: list[int] = layout.places("abilities", "asked about", [*(a.path for a in box.abilities), None])
        self.trigger: list[int] = layout.places("trigger", pieces.TRIGGERS)
        self.hexes: int = layout.places("counts", "hexes to displace")

    def write(self, table: Table, seat: int | None, out: Writer) -> None:
        """When both seats have a question, each is told only what its own is about."""
        pending: list[Question] = []
        for stack in table.lanes or [table.stack]:
            if stack and isinstance(step := stack[-1], Question):
                pending.append(step)
        for question in pending:
            out.flag(self.kind[question.seat - (seat or 0)][type(question)])
            if question.seat == seat or len(pending) == 1:
                self._about(question, out)

    def _about(self, question: Question, out: Writer) -> None:
        out.flag(self.subject[question.subject])
        out.flag(self.target[question.target])
        out.flag(self.ability[question.ability])
        if isinstance(question, TacticWindow):
            out.flag(self.trigger[question.trigger])
        if isinstance(question, (Displace, Push, Teleport)):
            out.put(self.hexes, question.hexes)


class _TurnPlaces:
    def __init__(self, box: Box, layout: Layout) -> None:
        self.turn: list[int] = layout.places("turn", [None, *TURNS])
        self.round: int = layout.places("counts", "round")
        self.action_points: int = layout.places("counts", "action points")
        self.movement_points: int = layout.places("counts", "movement points")
        self.oldest_move: int = layout.places("counts", "oldest move")
        self.scored: int = layout.places("counts", "scored")
        self.spent: list[int] = layout.places("abilities", "spent", [ability.path for ability in box.abilities])
        self.active: list[int] = layout.places("fighters", [*box.character_ids, None], "active")
        self.activated: list[int] = layout.places("fighters", box.character_ids, "activated")
        self.holder: list[int] = layout.places("fighters", [*box.character_ids, None], "holder")

    def write(self, table: Table, out: Writer) -> None:
        out.flag(self.turn[table.turn])
        out.put(self.round, table.round)
        out.put(self.action_points, table.action_points)
        if table.points_by_move:
            out.put(self.movement_points, table.movement_points())
            out.put(self.oldest_move, table.points_by_move[0])
        out.flag_if(self.scored, table.scored)
        out.flag_each(self.spent, table.spent)
        out.flag(self.active[table.active])
        out.flag_each(self.activated, table.activated)
        out.flag(self.holder[table.holder])
