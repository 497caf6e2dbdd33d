"""What places, wounds and States are worth in one position, roughly in Victory Points."""

from typing import Final

from startable.games.aristeia.judgement import goals, ground_value, marker_value
from startable.games.aristeia.judgement.goals import Distances, Goal
from startable.games.aristeia.judgement.marker_value import CORE_STATES
from startable.games.aristeia.rules import dome, scoring, states, targeting
from startable.games.aristeia.rules.odds import Odds, OddsCache
from startable.games.aristeia.rules.pieces import holds
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.teams import Fighter
from startable.games.aristeia.rules.token_layout import NO_TOKENS

_FRAG: Final = 1.2
_WOUND_SHARE: Final = 0.7
"""What all of a character's health is worth, as a share of its fall."""


def _wound(victim: Fighter, fall: float, damage: int) -> float:
    return fall if damage >= victim.health() else fall * _WOUND_SHARE * damage / victim.character.hp


class Appraisal:
    def __init__(self, table: Table, distances: Distances, odds_cache: OddsCache) -> None:
        self.table = table
        self.distances = distances
        self.odds_cache = odds_cache
        self._goals: list[list[Goal] | None] = [None] * len(table.fighters)
        self._falls: list[float | None] = [None] * len(table.fighters)
        self._shots: dict[tuple[int, int], list[tuple[float, int]]] = {}
        ways = table.scenario.scoring
        self._aggression = 0.07 if "frag" in ways or "frag-medium" in ways else 0.02

    def objective(self, fighter: Fighter, cell: int) -> float:
        wanted = self._goals[fighter.index]
        if wanted is None:
            wanted = self._goals[fighter.index] = goals.goals_of(self.table, self.distances, fighter)
        best = 0.0
        for goal in wanted:
            best = max(best, goal.value_at(cell))
        return best

    def place(self, fighter: Fighter, cell: int) -> float:
        """What standing on `cell` is worth: its objective, less a little for being out of range of every enemy."""
        weapon = fighter.character.actions[0]
        ranges = dome.DISTANCES[cell]
        gap = 12
        for enemy in self.table.teams[1 - fighter.seat].fighters:
            if enemy.cell >= 0:
                away = ranges[enemy.cell]
                short = away - weapon.farthest if away >= weapon.nearest else weapon.nearest - away
                if short <= 0:
                    gap = 0
                    break
                if short < gap:
                    gap = short
        value = self.objective(fighter, cell) - self._aggression * gap
        return value + self.ground(fighter, cell) if self.table.box.has_terrain else value

    def ground(self, fighter: Fighter, cell: int) -> float:
        """What tokens and neighbours' skills add to going there and standing there."""
        return ground_value.of_standing(self.table, fighter, cell) + ground_value.of_entering(self.table, fighter, cell)

    def shift(self, seat: int, fighter: Fighter, cell: int) -> float:
        """What `seat` gains if that character is put on `cell`."""
        if fighter.seat == seat:
            return self.place(fighter, cell) - self.place(fighter, fighter.cell)
        lost = self.objective(fighter, fighter.cell) - self.objective(fighter, cell)
        if not holds(self.table.activated, fighter.index):
            lost *= 0.3  # it can still walk back
        if self.table.box.has_terrain:
            lost += self.ground(fighter, fighter.cell) - self.ground(fighter, cell)
        return lost

    def best_shift(self, seat: int, fighter: Fighter, around: int) -> float:
        best, found = 0.0, False
        for cell in dome.NEIGHBOURS[around]:
            if self.table.is_free(cell):
                gain = self.shift(seat, fighter, cell)
                best, found = max(best, gain) if found else gain, True
        return best

    def fall(self, victim: Fighter) -> float:
        """What the victim's rival gains by sending it to the Infirmary."""
        fall = self._falls[victim.index]
        if fall is None:
            ground = self.objective(victim, victim.cell) if victim.in_arena() else 0.0
            fall = self._falls[victim.index] = _FRAG + scoring.frag_points(self.table, victim) + 0.35 * ground
        return fall

    def wound(self, victim: Fighter, damage: int) -> float:
        return _wound(victim, self.fall(victim), damage)

    def combat(self, odds: Odds, attacker: Fighter, defender: Fighter) -> float:
        """What the attacker can expect from a combat roll."""
        value, fall = 0.0, self.fall(defender)
        for damage in range(1, defender.health() + 1):
            value += odds.deals(damage) * (_wound(defender, fall, damage) - _wound(defender, fall, damage - 1))
        fall = self.fall(attacker)
        for damage in range(1, attacker.health() + 1):
            value -= 0.8 * odds.takes(damage) * (_wound(attacker, fall, damage) - _wound(attacker, fall, damage - 1))
        return value

    def shots(self, shooter: Fighter) -> list[tuple[float, int]]:
        """What its main attack could gain from where it stands, were there no tokens, with each victim's hex."""
        key, table = (shooter.index, shooter.cell), self.table
        if key not in self._shots:
            weapon = shooter.character.attack()
            lying, table.hex_tokens = table.hex_tokens, NO_TOKENS
            victims = targeting.targets(table, weapon, shooter)
            table.hex_tokens = lying
            self._shots[key] = [
                (self.combat(self.odds_cache.of_pools(weapon.pool, v.character.defense, True), shooter, v), v.cell)
                for v in victims
            ]
        return self._shots[key]

    def state(self, fighter: Fighter, state: int) -> float:
        """What that State is worth to the character's own team."""
        if state >= states.FIRST_ADDED:
            return marker_value.of_state(self.table.box, self.table.box.added_states.among(state)[0])
        size = CORE_STATES[state]
        if state in (states.IMMOBILIZED, states.LESS_SPEED) and fighter.in_arena():
            # It matters to a character that has somewhere to go.
            size *= 0.4 if dome.site_at(fighter.cell) == self.table.site != dome.NO_SITE else self.fall(fighter) / 2
        return size if state & states.BENEFICIAL else -size

    def cleansing(self, fighter: Fighter) -> float:
        """What its team gains if all of its States go."""
        if not fighter.fresh | fighter.fading:
            return 0.0
        added = [state.bit for state in self.table.box.added_states.each]
        return -sum(self.state(fighter, state) for state in [*CORE_STATES, *added] if fighter.has(state))
