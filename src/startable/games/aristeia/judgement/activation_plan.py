"""Planning an activation: where to end up, and what to do before or after going there."""

from typing import Final

from startable.games.aristeia.judgement import ability_value, goals, ground_value, marker_value
from startable.games.aristeia.judgement.appraisal import Appraisal
from startable.games.aristeia.rules import (
    actions,
    dome,
    flags,
    movement,
    moves,
    pools,
    pushes,
    states,
    targeting,
)
from startable.games.aristeia.rules.pieces import NO_ONE, Ability
from startable.games.aristeia.rules.teams import Fighter
from startable.kit.hexes import NO_CELL

GREEDY_TRIES: Final = 7
_LESSER_PLACES: Final = 3
_STEP: Final = 0.004
_MIN_GAIN: Final = 0.02
"""The least that anything must gain to be worth doing."""
_PRIZE: Final = 3.0
"""The value of picking up a flag or the counter."""
HOPELESS: Final = -100.0
"""The rating of what is never to be chosen. An appraisal may rule out a hex with it."""


def _is_plain_vault(action: Ability) -> bool:
    return action.vaults and action.aim == "none" and action.pool.is_empty() and len(action.effects) == 1


def _is_leap(ability: Ability) -> bool:
    """Whether all that it does is to place its user elsewhere."""
    if len(ability.effects) != 1 or ability.aim != "none" or ability.lends or not ability.pool.is_empty():
        return False
    return ability.effects[0].verb == "teleport" and ability.effects[0].who == "self"


def _strikes_an_area(action: Ability) -> bool:
    return action.at_hex and not any(effect.on_tokens for effect in action.effects)


class _Use:
    """What an action gives from some hex, what it costs, and how often it is worth making."""

    def __init__(self, value: float, cost: int, repeats: int) -> None:
        self.value = value
        self.cost = cost
        self.repeats = repeats

    def beats(self, other: "_Use") -> bool:
        if self.value != other.value:
            return self.value > other.value
        return self.cost > other.cost or (self.cost == other.cost and self.repeats > other.repeats)


def _insert(uses: list[_Use], use: _Use) -> None:
    """Keeps the best first."""
    place = 0
    while place < len(uses) and not use.beats(uses[place]):
        place += 1
    uses.insert(place, use)


class Planner:
    """Plans for a character that has `points` action points and `stride` movement points.

    For each number of Moves, it tries the best `tries` hexes for what can be done from them, and a few lesser ones.
    """

    def __init__(
        self, appraisal: Appraisal, fighter: Fighter, points: int, stride: int, tries: int = GREEDY_TRIES
    ) -> None:
        self.appraisal = appraisal
        self.table = table = appraisal.table
        self.fighter = fighter
        self.mobile = not fighter.has(states.IMMOBILIZED)
        self.points = points
        self.stride = stride
        self._tries = tries
        self.here = appraisal.place(fighter, fighter.cell)
        self.escape = self._escape()
        self._actions_at: dict[int, list[_Use]] = {}
        self._places = [0.0] * dome.CELLS
        """For each hex in `reach`, what setting out for it is worth."""
        self._ranks = [0.0] * dome.CELLS
        """Lower is better: a little for each step, less the hex's worth."""
        self._ranked: list[int] = []
        self._farthest = self._range(points, stride)
        self.reach = movement.Reach(table, fighter, self._farthest)
        self._rank_places()
        self.choice = NO_CELL
        self.trips: list[tuple[float, int]] = []
        """After `rate`, the worth of walking to each hex that it tried."""
        self._tried: list[tuple[float, int]] = []
        self.vaults: list[tuple[float, tuple[str, ...]]] = []
        """After `rate`, the worth of each action that vaults, with the actions that lead to its best landing."""

    def rate(self, options: list[str]) -> list[float]:
        going = self._best_trip(self.points, self.stride)
        goal, self.trips = self.choice, self._tried
        first = moves.END
        if goal != NO_CELL:
            first = moves.WALK[goal] if self.reach.steps[goal] <= self.stride else moves.MOVE
        plan = max(going, self.here + self._gain_at(self.fighter.cell, self.points))
        ratings: list[float] = []
        for option in options:
            cell = moves.CELL_OF.get(option, NO_CELL)
            if option == moves.END:
                ratings.append(self.here)
            elif option == first:
                ratings.append(going)
            elif cell != NO_CELL:
                ratings.append(min(self._places[cell], going) - 2 * _MIN_GAIN)
            elif option == moves.MOVE:
                ratings.append(self.here - 2 * _MIN_GAIN)
            elif moves.verb_of(option) == "play":
                tactic = self.table.box.tactic_in(option)
                gain = self._tactic_gain(tactic, plan) - ability_value.CARD - marker_value.price(tactic)
                ratings.append(plan + gain if gain > 0 else HOPELESS)
            else:
                ratings.append(self._act_now(option, plan))
        self.vaults = self._list_vaults()
        for value, line in self.vaults:
            if line[0] in options:
                place = options.index(line[0])
                ratings[place] = max(ratings[place], value)
        return ratings

    def plan_from(self, cell: int, points: int, stride: int) -> float:
        """The most that the activation could give if the character stood on `cell`, with those points left."""
        fighter = self.fighter
        start, fighter.cell = fighter.cell, cell
        onward = Planner(self.appraisal, fighter, points, stride)
        onward._actions_at = self._actions_at
        value = max(onward._best_trip(points, stride), onward.here + self._gain_at(cell, points))
        fighter.cell = start
        return value + ground_value.of_entering(self.table, fighter, cell)

    def rate_landings(self, cells: list[int], points: int) -> list[float]:
        """For being placed on each of those hexes. Only the most promising get a plan of their own."""
        places = [self.appraisal.place(self.fighter, cell) for cell in cells]
        ranked = sorted(range(len(cells)), key=lambda place: -places[place])
        ratings = [HOPELESS] * len(cells)
        for place in ranked[:GREEDY_TRIES] + ranked[GREEDY_TRIES::GREEDY_TRIES][:_LESSER_PLACES]:
            ratings[place] = self.plan_from(cells[place], points, self.stride)
        return ratings

    def worth_of(self, tactic: Ability) -> float:
        """What the card adds to the activation."""
        return self._tactic_gain(tactic, self.best_plan())

    def best_plan(self) -> float:
        staying = self.here + self._gain_at(self.fighter.cell, self.points)
        return max(self._best_trip(self.points, self.stride), staying)

    def _of_leap(self, leap: Ability, points: int) -> float:
        """The most that the activation could give after it, with that many points left."""
        hexes = targeting.amount_of(leap.effects[0], self.fighter, 1)
        return max([HOPELESS, *self.rate_landings(pushes.free_within(self.table, self.fighter.cell, hexes), points)])

    def _list_vaults(self) -> list[tuple[float, tuple[str, ...]]]:
        table, fighter = self.table, self.fighter
        found: list[tuple[float, tuple[str, ...]]] = []
        for action in fighter.character.actions:
            if not _is_plain_vault(action) or not actions.can_use(table, action, fighter):
                continue
            bought, cells = actions.moves_needed(table, action, fighter), targeting.landings(table, fighter)
            if bought is None or not cells:
                continue
            points = self.points - action.cost - bought * table.box.move_cost
            stride = self.stride + bought * fighter.speed() - action.movement_cost
            value, cell = max([(self.plan_from(cell, points, stride), cell) for cell in cells])
            landing = [moves.PLACE[cell]] if len(cells) > 1 else []  # a lone one is not asked for
            found.append((value - 2 * _MIN_GAIN, (*[moves.MOVE] * bought, action.move, *landing)))
        return found

    def _rank_places(self) -> None:
        """Values the hexes that are new in `reach`, and sorts them all."""
        cells, steps = self.reach.cells, self.reach.steps
        for place in range(len(self._ranked), len(cells)):
            cell = cells[place]
            there = self.appraisal.place(self.fighter, cell)
            worth = there if there == HOPELESS else self.here + self.escape * (there - self.here)
            self._places[cell] = worth
            self._ranks[cell] = _STEP * steps[cell] - worth
        self._ranked = sorted(cells, key=self._ranks.__getitem__)

    def _widen(self, points: int, stride: int) -> None:
        """Reaches a little farther than it can pay for, to judge a Tactic that gives points."""
        farthest = min(self._range(points, stride), self._range(self.points + 1, self.stride + 3))
        if farthest > self._farthest:
            self._farthest, self.reach = farthest, movement.Reach(self.table, self.fighter, farthest)
            self._rank_places()

    def _range(self, points: int, stride: int) -> int:
        return stride + points // self.table.box.move_cost * self.fighter.speed() if self.mobile else 0

    def _escape(self) -> float:
        """The chance of getting away from the enemies beside it."""
        chance = 1.0
        for enemy in self.table.enemies_beside(self.fighter):
            roll = pools.agility_roll("leave", self.fighter, enemy.index, self.fighter.cell)
            chance = min(chance, self.appraisal.odds_cache.of_roll(self.table, roll).deals(1))
        return chance

    def _best_trip(self, points: int, stride: int) -> float:
        """The most that walking somewhere and then acting can give. It leaves that hex in `choice`."""
        best, self.choice, self._tried = self.here, NO_CELL, []
        paid, covered = 0, 0
        while paid <= points and self.mobile:
            farthest = self._range(paid, stride)
            for cell in self._worth_trying(covered, farthest):
                value = self.escape * self._gain_at(cell, points - paid) - self._ranks[cell] - _MIN_GAIN
                self._tried.append((value, cell))
                if value > best:
                    best, self.choice = value, cell
            paid, covered = paid + self.table.box.move_cost, farthest
        return best

    def _worth_trying(self, covered: int, farthest: int) -> list[int]:
        """The best hexes that take more steps than `covered`, and a few from farther down the ranking."""
        found: list[int] = []
        steps, place = self.reach.steps, 0
        for cell in self._ranked:
            if self._places[cell] == HOPELESS:
                break
            if covered < steps[cell] <= farthest:
                if place < self._tries or place % self._tries == 0:
                    found.append(cell)
                    if len(found) == self._tries + _LESSER_PLACES:
                        break
                place += 1
        return found

    def _best_place(self, points: int) -> float:
        farthest = self._range(points, self.stride)
        for cell in self._ranked:
            if self.reach.steps[cell] <= farthest:
                return max(self.here, -self._ranks[cell] - _MIN_GAIN)
        return self.here

    def _gain_at(self, cell: int, points: int) -> float:
        """What that many action points could do from there: the best action, and less for any after it."""
        if points <= 0:
            return 0.0
        uses = self._actions_at.get(cell)
        if uses is None:
            uses = self._actions_at[cell] = self._list_actions(cell)
        total, share = 0.0, 1.0
        for use in uses:
            for _ in range(min(use.repeats, points // use.cost)):
                total, points, share = total + share * use.value, points - use.cost, share * 0.6
        return total

    def _list_actions(self, cell: int) -> list[_Use]:
        """The actions that are of use from `cell`, best first."""
        table, fighter = self.table, self.fighter
        start, fighter.cell = fighter.cell, cell
        found: list[_Use] = []
        for action in fighter.character.actions:
            aimed = action.aim != "none" or _strikes_an_area(action)
            if 0 < action.cost <= self.points + 1 and aimed and actions.can_use(table, action, fighter):
                best = self._best_use(action)
                if best > _MIN_GAIN:
                    _insert(found, _Use(best - _MIN_GAIN, action.cost, 2 if action.is_attack else 1))
        if flags.at_flag(table, fighter):
            _insert(found, _Use(_PRIZE, table.box.capture.cost, 1))
        if table.counter != NO_CELL and dome.DISTANCES[cell][table.counter] <= table.box.pick_up.farthest:
            _insert(found, _Use(_PRIZE, table.box.pick_up.cost, 1))
        if table.holder == fighter.index:
            gains = [self._pass_gain(ally) for ally in table.teams[fighter.seat].fighters if self._can_receive(ally)]
            for gain in [gain for gain in gains if gain > 0][:1]:
                _insert(found, _Use(gain, table.box.throw.cost, 1))
        fighter.cell = start
        return found

    def _best_use(self, action: Ability) -> float:
        if action.at_hex:
            return ability_value.of_action(self.appraisal, action, self.fighter, NO_ONE)
        best = 0.0
        for target in targeting.targets(self.table, action, self.fighter):
            best = max(best, ability_value.of_action(self.appraisal, action, self.fighter, target.index))
        return best

    def _act_now(self, option: str, plan: float) -> float:
        table, fighter, verb = self.table, self.fighter, moves.verb_of(option)
        if option == moves.CAPTURE or option == moves.PICK_UP:
            return plan + _PRIZE
        if verb in ("take", "deliver", "pass"):
            ally = table.fighters[table.box.character_in(option)]
            if verb == "pass":
                return self.here + self._pass_gain(ally)
            if verb == "deliver":
                return self.here + self._carried_by(ally) - self._carried(fighter.cell, 0) - _MIN_GAIN
            gain = self._carried(fighter.cell, self._range(self.points - 1, self.stride)) - self._carried_by(ally)
            return plan + gain - 0.3 if gain > 0.3 else HOPELESS
        action, target = actions.read_action(table, fighter, option)
        if _is_plain_vault(action):
            return HOPELESS  # `_list_vaults` rates it, with all that could follow
        if _is_leap(action):
            return self._of_leap(action, self.points - action.cost) - marker_value.price(action) - 2 * _MIN_GAIN
        value = ability_value.of_action(self.appraisal, action, fighter, target) + self._points_gain(action, plan)
        if value <= _MIN_GAIN:
            return HOPELESS
        if not action.cost:
            return plan + value
        left = self.points - action.cost
        return value - _MIN_GAIN / 2 + max(self._best_place(left), self.here + 0.6 * self._gain_at(fighter.cell, left))

    def _points_gain(self, ability: Ability, plan: float) -> float:
        points = sum(effect.amount for effect in ability.effects if effect.verb == "action-points")
        stride = sum(effect.amount for effect in ability.effects if effect.verb == "movement-points")
        if not points and not stride:
            return 0.0
        self._widen(self.points + points, self.stride + stride)
        staying = self.here + self._gain_at(self.fighter.cell, self.points + points)
        return max(staying, self._best_trip(self.points + points, self.stride + stride)) - plan

    def _tactic_gain(self, tactic: Ability, plan: float) -> float:
        if _is_leap(tactic):
            return self._of_leap(tactic, self.points) - plan
        if not tactic.lends:
            value = ability_value.of_tactic(self.appraisal, tactic, self.fighter, NO_ONE)
            return value + self._points_gain(tactic, plan)
        fighter = self.fighter
        if tactic.lasts == "round":
            enemies = self.table.teams[1 - fighter.seat].fighters
            threatened = any(enemy.in_arena() and fighter.range_to(enemy) <= 3 for enemy in enemies)
            return 2 * ability_value.CARD if threatened else 0.0
        before = self._gain_at(fighter.cell, self.points)
        boons, actions_at = fighter.boons, self._actions_at
        fighter.boons, self._actions_at = [*boons, tactic], {}
        after = self._gain_at(fighter.cell, self.points)
        fighter.boons, self._actions_at = boons, actions_at
        return after - before if self.here + after > plan else 0.0

    def _can_receive(self, ally: Fighter) -> bool:
        if ally is self.fighter or not ally.in_arena() or self.fighter.range_to(ally) > self.table.box.throw.farthest:
            return False
        return targeting.sees(self.table, self.fighter, ally)

    def _carried(self, cell: int, steps: int) -> float:
        """What the counter is worth on `cell`, with a holder that can still walk that far this round."""
        goal = goals.carrying_goal(self.table, self.appraisal.distances, self.fighter.seat)
        left = goal.steps[cell] - steps
        if left > 0:
            return goal.value_at(cell) + 0.1 * steps
        return goal.prize - (0.5 if goal.steps[cell] else 0.0)

    def _carried_by(self, ally: Fighter) -> float:
        fresh = ally.index not in self.table.activated and not ally.has(states.IMMOBILIZED)
        return self._carried(ally.cell, ally.energy() // self.table.box.move_cost * ally.speed() if fresh else 0)

    def _pass_gain(self, ally: Fighter) -> float:
        table, odds_cache = self.table, self.appraisal.odds_cache
        chance = odds_cache.of_roll(table, pools.agility_roll("pass", self.fighter, NO_ONE, ally.index)).deals(1)
        for enemy in table.enemies_beside(ally)[:1]:
            chance *= odds_cache.of_roll(table, pools.agility_roll("catch", ally, enemy.index, ally.index)).deals(1)
        held = self._carried(self.fighter.cell, 0)
        won = self._carried_by(ally) - held + 1.2 + table.teams[1 - ally.seat].tokens()
        return chance * won - (1 - chance) * 0.4 * held
