"""Guides the search. A playout runs to the end of the activation, and the forecast says what it is worth."""

from typing import TYPE_CHECKING, Final

from startable.engine.chance import DEAL
from startable.engine.foresight import STOP, Line
from startable.games.aristeia.judgement import worth
from startable.games.aristeia.judgement.appraisal import Appraisal
from startable.games.aristeia.judgement.turn import Planner
from startable.games.aristeia.rules import actions as deeds
from startable.games.aristeia.rules import catalog, movement, moves, states
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.rules.table import Fighter, Table

if TYPE_CHECKING:
    from startable.games.aristeia.judgement.advice import AristeiaJudgement

_BY_HABIT: Final[list[str]] = ["plan", "order", "window", "discard", "recover"]
"""Like all before the first round, these decisions bear fruit only after a playout has ended."""
_TRUST: Final = 5.0
"""How many playouts the planner's own ratings count for."""
_HABIT: Final = 0.15
"""The head start of the best-rated answer to any other question."""
_TRIPS: Final = 4
_LINES: Final = 8
_WITHIN: Final = 1.0
"""A line rated this much below the best gets no playout."""
_FUSS: Final = 0.02
_MOST_PLAYOUTS: Final = 100_000
_SURE_THING: Final = 6
"""Playouts for a choice after which little is left to chance."""


def kind_of_question(table: Table, seat: int) -> str:
    return catalog.QUESTIONS[type((table.lanes[seat] if table.lanes else table.stack)[-1])]


class _Outlook(Appraisal):
    """Prices falls, and the active character's places, by the forecast for the position that is being studied."""

    def __init__(self, table: Table, study: "AristeiaStudy") -> None:
        super().__init__(table, study.judgement.atlas, study.judgement.bookmaker)
        self._study = study

    def place(self, fighter: Fighter, cell: int) -> float:
        return self._study.place(fighter.index, cell)

    def shift(self, seat: int, fighter: Fighter, cell: int) -> float:
        gain = self.place(fighter, cell) - self.place(fighter, fighter.cell)
        return gain if fighter.seat == seat else -gain

    def fall(self, victim: Fighter) -> float:
        return self._study.stakes[victim.index]


class AristeiaStudy:
    def __init__(self, judgement: "AristeiaJudgement", table: Table, seat: int, actions: list[str]) -> None:
        self.judgement = judgement
        self._table = table
        self._seat = seat
        self._active = table.active
        self._places: list[dict[int, float]] = [{} for _ in table.fighters]
        self.most_playouts = _MOST_PLAYOUTS
        self.stakes: list[float] = []
        kind = kind_of_question(table, seat)
        if len(actions) == 1 or kind in _BY_HABIT or not table.round:
            ratings = judgement.rate(table, seat, actions, {})
            best = [action for action, rating in zip(actions, ratings, strict=True) if rating == max(ratings)]
            self.lines: dict[Line, float] = {(best[table.chance.copy().between(DEAL, 0, len(best) - 1)],): 0.0}
            return
        self.stakes = judgement.forecast.stakes(table, table.active)
        if kind == "act":
            self.lines = self._ways_to_act(actions)
            return
        if table.roll.done or table.roll.thrown:
            self.most_playouts = _SURE_THING
        ratings = judgement.answers(_Outlook(table, self), seat, actions)
        ranked = sorted(zip(actions, ratings, strict=True), key=lambda pair: -pair[1])[:_LINES]
        self.lines = {(action,): _HABIT * (rating == ranked[0][1]) for action, rating in ranked}

    def place(self, index: int, cell: int) -> float:
        """What the position would be worth to that character's team, were it to stand on `cell`."""
        value = self._places[index].get(cell)
        if value is None:
            fighter = self._table.fighters[index]
            start, fighter.cell = fighter.cell, cell
            value = self._places[index][cell] = self.judgement.forecast.value(self._table, fighter.seat, self._active)
            fighter.cell = start
        return value

    def follow(self, world: Table, seat: int, actions: list[str]) -> str:
        kind = kind_of_question(world, seat)
        if world.active != self._active or kind == "plan" or kind == "site" or kind == "order":
            return STOP
        if kind == "act":
            return self._carry_on(world, world.fighters[world.active], actions) if seat == self._seat else STOP
        if len(actions) == 1:
            return actions[0]
        if seat != self._seat and (kind == "roll-window" or kind == "window"):
            return moves.SKIP  # the rival's cards are a guess, and would only add noise
        ratings = self.judgement.answers(_Outlook(world, self), seat, actions)
        return actions[ratings.index(max(ratings))]

    def value(self, world: Table) -> float:
        same_round = world.round == self._table.round
        return self.judgement.forecast.value(world, self._seat, self._active if same_round else NO_ONE)

    def _ways_to_act(self, actions: list[str]) -> dict[Line, float]:
        table = self._table
        fighter = table.fighters[table.active]
        planner = Planner(_Outlook(table, self), fighter)
        ratings = planner.rate(actions)
        found: list[tuple[Line, float]] = []
        for action, rating in zip(actions, ratings, strict=True):
            if moves.verb_of(action) not in ("walk", moves.MOVE):
                found.append(((action,), rating))
        for rating, cell in sorted(planner.trips, reverse=True)[:_TRIPS]:
            buys = -((table.movement_points() - planner.reach.steps[cell]) // max(1, fighter.speed()))
            found.append(((*[moves.MOVE] * max(0, buys), moves.WALK[cell]), rating))
        found.sort(key=lambda pair: -pair[1])
        best = found[0][1]
        return {line: _TRUST * (rating - best) for line, rating in found[:_LINES] if rating > best - _WITHIN}

    def _carry_on(self, table: Table, fighter: Fighter, actions: list[str]) -> str:
        """A quick planner: the best deed from here or the best place, whichever leaves more of the other."""
        look, points = _Outlook(table, self), table.action_points
        reach = movement.Reach(table, fighter, _range(table, fighter, points))
        goal = self._best_place(fighter, reach, _range(table, fighter, points))
        best, best_value = moves.END, self.place(fighter.index, goal)
        if goal != fighter.cell:
            best = moves.WALK[goal] if reach.steps[goal] <= table.movement_points() else moves.MOVE
        for action in actions:
            if action == moves.CAPTURE or action == moves.PICK_UP:
                return action
            if moves.verb_of(action) in moves.RESERVED:
                continue
            deed, target = deeds.read(table, fighter, action)
            value = worth.of_action(look, deed, fighter, target) - _FUSS
            if value > 0:
                after = self._best_place(fighter, reach, _range(table, fighter, points - deed.cost))
                if value + self.place(fighter.index, after) > best_value:
                    best, best_value = action, value + self.place(fighter.index, after)
        return best

    def _best_place(self, fighter: Fighter, reach: movement.Reach, farthest: int) -> int:
        best, best_value = fighter.cell, self.place(fighter.index, fighter.cell) + _FUSS
        for cell in reach.cells:
            if reach.steps[cell] > farthest:
                break
            value = self.place(fighter.index, cell)
            if value > best_value:
                best, best_value = cell, value
        return best


def _range(table: Table, fighter: Fighter, points: int) -> int:
    if fighter.has(states.IMMOBILIZED):
        return 0
    return table.movement_points() + points // table.box.move_cost * fighter.speed()
