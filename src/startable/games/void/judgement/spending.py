"""How the greedy bot spends energy: it follows the cheapest route, surveys risky cards, and keeps one point."""

from typing import Final

from startable.games.void.judgement.costs import MEAN_ROLL, ONE_ENERGY, CostModel, blocks
from startable.games.void.judgement.race import Race, route_of
from startable.games.void.rules import grid, moves
from startable.games.void.rules.box import DRAIN, PIT, REFRESH, Kind
from startable.games.void.rules.knowledge import dealt_counts, unseen_counts
from startable.games.void.rules.moves import FREE, PAID
from startable.games.void.rules.table import Table

_LOSS_PER_STEP: Final = 22
"""What going outside costs for each step of progress: the walk back, and the cards changed meanwhile."""
_RIVAL_TRAP_CHANCE: Final = 0.3
"""The added chance that a card laid by a rival is a trap."""
_MIN_JUMP_GAIN: Final = 20
_MIN_SABOTAGE_GAIN: Final = 8.0
_SABOTAGE_RANGE: Final = 3


class SpendingPolicy:
    """Picks the next action by trying rules in order. Each rule returns an action, or "" if it does not apply."""

    def __init__(self, model: CostModel, table: Table, seat: int, actions: list[str]) -> None:
        self._model = model
        self._table = table
        self._box = table.box
        self._seat = seat
        self._me = table.explorers[seat]
        self._actions = actions
        self._known = table.known_to(seat)
        self.route = route_of(model, table, seat, seat)

    def next_action(self) -> str:
        """The best action, leaving aside an extra card to lay."""
        return (
            self._winning_step()
            or self._recharge(self._me.artifact.amount)
            or self._survey_ahead(FREE)
            or self._jump(_MIN_JUMP_GAIN)
            or self._sabotage()
            or self._follow_route()
            or self._recharge(1)
            or self._jump(1)
            or self._spare_bore()
            or self._use_surplus()
            or moves.END_ACTIONS
        )

    def _if_legal(self, action: str) -> str:
        return action if self._is_legal(action) else ""

    def _is_legal(self, action: str) -> bool:
        # Most questions are about a sleeping artifact, and need no search through some fifty actions.
        return action != "" and (self._table.charges > 0 or not moves.MOVES[action].free) and action in self._actions

    def _survives(self, cost: int) -> bool:
        return self._me.energy > cost or self._me.cell == grid.OUTSIDE

    def _winning_step(self) -> str:
        if grid.steps_to_centre(self._me.cell) > 1:
            return ""
        return self._if_legal(FREE.advance[grid.CENTRE]) or self._if_legal(PAID.advance[grid.CENTRE])

    def _recharge(self, room: int) -> str:
        return self._if_legal(moves.TAKE_ENERGY) if self._me.energy + room <= self._box.energy_cap else ""

    def _survey_ahead(self, texts: moves.ActionTexts) -> str:
        for cell in self.route.cells:
            if not grid.has(self._known, cell):
                return self._if_legal(texts.survey[cell])
        return ""

    def _use_surplus(self) -> str:
        """Surveys ahead with energy that the next roll would otherwise push over the cap."""
        surplus = self._me.energy + MEAN_ROLL - self._box.energy_cap
        cost = self._box.survey_cost
        return self._survey_ahead(PAID) if surplus >= cost and self._survives(cost) else ""

    def _jump(self, least_gain: int) -> str:
        table = self._table
        best, best_cost = "", self.route.cost - least_gain + 1
        if table.awake(moves.JUMP) and self._me.energy:
            for action in self._actions:
                move = moves.MOVES[action]
                if move.verb == moves.JUMP and table.kind_at(move.cell).effect != PIT:
                    cost = self.route.cost_from(move.cell, table.exits_at(move.cell))
                    if cost < best_cost:
                        best, best_cost = action, cost
        return best

    def _sabotage(self) -> str:
        """Bores a card under or ahead of a rival, when that hurts the rival more than it costs."""
        table = self._table
        if self.route.cost <= self._me.energy * ONE_ENERGY:
            return ""  # the centre is within reach
        rivals = [e.cell for e in table.explorers if e is not self._me and e.cell != grid.OUTSIDE]
        if not rivals or min([self._me.steps_to(cell) for cell in rivals]) > _SABOTAGE_RANGE:
            return ""
        race: Race | None = None
        best, best_gain = "", _MIN_SABOTAGE_GAIN
        for action in self._actions:
            move = moves.MOVES[action]
            if move.verb != moves.BORE or self.route.crosses(move.cell):
                continue
            if move.quarters and not self._changes_known_card(move):
                continue
            if move.free or self._survives(self._box.bore_cost):
                race = race or Race(self._model, table, self._seat, self.route)
                gain = race.bore_gain(move)
                gain -= 0 if move.free else self._box.bore_cost * ONE_ENERGY
                if gain > best_gain:
                    best, best_gain = action, gain
        return best

    def _changes_known_card(self, move: moves.Move) -> bool:
        """Whether a bore of a hidden card surely does what no flip can: a discoverer who knows it adds a half turn."""
        if move.quarters == 2 or not grid.has(self._known, move.cell):
            return False
        return self._table.bored(move) != self._table.cards[move.cell]

    def _spare_bore(self) -> str:
        """Spends a free bore that would go to waste on a hidden card: to line up its own, or to spoil a rival's."""
        table = self._table
        if not table.awake(moves.BORE):
            return ""
        laid = 0
        for explorer in table.explorers:
            laid |= explorer.laid
        race: Race | None = None
        best, best_gain = "", _MIN_SABOTAGE_GAIN
        for cell in self._me.neighbours():
            if grid.has(table.hidden() & (self._known | laid), cell):
                race = race or Race(self._model, table, self._seat, self.route)
                for action in FREE.hidden_bores[cell]:
                    gain = race.bore_gain(moves.MOVES[action])
                    if gain > best_gain:
                        best, best_gain = action, gain
        return self._if_legal(best)

    def _follow_route(self) -> str:
        if not self.route.cells:
            return self._spend_everything()
        table = self._table
        cell, sides = self.route.cells[0], self.route.sides[0]
        if not grid.has(self._known, cell):
            return self._explore(cell)
        kind = table.kind_at(cell)
        if blocks(kind, sides):
            return ""  # it has to be replaced
        if not grid.has(table.face_up, cell):
            return self._discover_known(cell, kind)
        if table.exits_at(cell) & sides != sides:
            return self._bore(cell, sides)
        if self._me.energy and self._is_legal(FREE.advance[cell]):
            return FREE.advance[cell]
        return self._if_legal(PAID.advance[cell]) if self._me.energy > self._box.advance_cost else ""

    def _discovery(self, cell: int) -> tuple[str, int]:
        """The cheaper way to discover a card, and the energy left after paying for it."""
        if self._is_legal(FREE.discover[cell]):
            return FREE.discover[cell], self._me.energy
        return self._if_legal(PAID.discover[cell]), self._me.energy - self._box.discover_cost

    def _sends_outside(self, kind: Kind, energy: int) -> bool:
        filtered = self._table.awake(moves.FILTER)
        if kind.effect == PIT and not filtered:
            return True
        if kind.effect == DRAIN and not filtered:
            return energy <= kind.amount
        return energy == 0 and kind.effect != REFRESH

    def _discover_known(self, cell: int, kind: Kind) -> str:
        action, energy = self._discovery(cell)
        return "" if self._me.cell != grid.OUTSIDE and self._sends_outside(kind, energy) else action

    def _explore(self, cell: int) -> str:
        """Discovers an unknown card if the risk is small. If it is not, surveys it first or waits."""
        table = self._table
        action, energy = self._discovery(cell)
        laid = not grid.has(table.dealt, cell)
        counts = unseen_counts(table, self._seat) if laid else dealt_counts(table, self._seat)
        fatal = sum([counts[kind.index] for kind in self._box.kinds if self._sends_outside(kind, energy)])
        chance = fatal / sum(counts)
        if laid and not table.awake(moves.FILTER):
            chance += _RIVAL_TRAP_CHANCE
        if action and chance * self._me.progress() * _LOSS_PER_STEP <= self._box.survey_cost * ONE_ENERGY:
            return action
        # A look at a likely trap also guides the card laid this turn, so it is worth it by itself.
        needed = self._box.survey_cost + (0 if laid else self._box.discover_cost)
        return self._if_legal(PAID.survey[cell]) if self._me.energy > needed else ""

    def _bore(self, cell: int, sides: int) -> str:
        for exits in grid.ORIENTATIONS[self._table.exits_at(cell)]:
            if exits & sides == sides:
                if self._is_legal(FREE.bore[cell][exits]):
                    return FREE.bore[cell][exits]
                # A bored card may be replaced before the next turn, so only bore in order to step on it.
                if self._me.energy > self._box.bore_cost + self._box.advance_cost:
                    return self._if_legal(PAID.bore[cell][exits])
        return ""

    def _spend_everything(self) -> str:
        """Spends every point of energy, which is the quickest way back outside for a pawn with no route."""
        fallback = ""
        for action in self._actions:
            move = moves.MOVES[action]
            if move.verb <= moves.DISCOVER and not move.free:
                left = self._me.energy - self._box.costs[move.verb]
                informative = move.verb != moves.SURVEY or not grid.has(self._known, move.cell)
                if left % self._box.survey_cost == 0 and informative and not move.quarters:
                    return action
                fallback = action
        return fallback
