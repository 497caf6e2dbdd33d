"""A Round: planning, four Turns, objectives and recovery."""

from startable.engine.steps import NOBODY, Step
from startable.engine.world import emit
from startable.games.aristeia import events
from startable.games.aristeia.rules import (
    activation,
    cards,
    dome,
    human_target,
    moves,
    reactions,
    scoring,
    sites,
    tokens,
)
from startable.games.aristeia.rules.box import PLAYERS, TEAM_SIZE
from startable.games.aristeia.rules.pieces import INITIATIVE, NO_ONE, NOTHING
from startable.games.aristeia.rules.states import LESS_ENERGY
from startable.games.aristeia.rules.table import UNCONQUERED, PairQuestion, Question, Table
from startable.games.aristeia.rules.teams import Fighter


class BeginRound(Step[Table]):
    def run(self, world: Table) -> None:
        world.round += 1
        world.turn = 0
        world.activated = NOTHING
        for team in world.teams:
            team.plan = NOTHING
            team.round_points = team.round_frags = 0
        emit(world, events.RoundBegan(NOBODY, world.round))
        world.push(BeginPlanning(NOBODY))
        if world.round > 1 and not world.scenario.by_turn:
            sites.offer_new_site(world)


class BeginPlanning(Step[Table]):
    def run(self, world: Table) -> None:
        world.push(BeginTurn(NOBODY))
        for seat in range(PLAYERS):
            world.fork(Plan(seat))


class Plan(Question):
    """In secret, picks the character that goes next."""

    def options(self, world: Table) -> list[str]:
        team, plan = world.teams[self.seat], world.box.character_moves["plan"]
        return [plan[fighter.index] for fighter in team.fighters if fighter.index not in team.plan]

    def choose(self, world: Table, action: str) -> None:
        team = world.teams[self.seat]
        team.plan = [*team.plan, world.box.character_in(action)]
        world.push(self)


class BeginTurn(Step[Table]):
    def run(self, world: Table) -> None:
        world.push(Reveal(NOBODY))
        if world.scenario.by_turn and (world.round > 1 or world.turn > 0):
            sites.offer_new_site(world)


def revealed(table: Table, seat: int) -> Fighter:
    """That seat's character for this Turn."""
    return table.fighters[table.teams[seat].plan[table.turn - 1]]


def initiative(table: Table, seat: int) -> int:
    return revealed(table, seat).initiative() + table.teams[seat].boost


def leader(table: Table) -> int:
    lead = initiative(table, 0) - initiative(table, 1)
    return table.underdog if lead == 0 else int(lead < 0)


def _activate_both(table: Table, first: int) -> None:
    for seat in (1 - first, first):
        table.push(activation.Activate(seat, revealed(table, seat).index))


class Reveal(Step[Table]):
    def run(self, world: Table) -> None:
        world.turn += 1
        world.revealed()
        one, other = revealed(world, 0), revealed(world, 1)
        initiatives = one.initiative(), other.initiative()
        emit(world, events.TurnRevealed(NOBODY, world.turn, (one.index, other.index), initiatives))
        world.push(EndTurn(NOBODY))
        if one.cell == dome.INFIRMARY or other.cell == dome.INFIRMARY:
            _activate_both(world, leader(world))  # the order can change nothing
            return
        world.push(CompareInitiative(NOBODY))
        ahead = leader(world)
        for seat in (ahead, 1 - ahead):
            fighter, rival = revealed(world, seat), revealed(world, 1 - seat)
            reactions.open_window(world, INITIATIVE, fighter, rival.index)
            reactions.trigger_skills(world, INITIATIVE, fighter, rival.index, 1)


class CompareInitiative(Step[Table]):
    def run(self, world: Table) -> None:
        seat = leader(world)
        world.push(ChooseOrder(seat, revealed(world, seat).index, revealed(world, 1 - seat).index))


class ChooseOrder(PairQuestion):
    def options(self, world: Table) -> list[str]:
        return [moves.FIRST, moves.SECOND]

    def choose(self, world: Table, action: str) -> None:
        _activate_both(world, self.seat if action == moves.FIRST else 1 - self.seat)


def _pass_underdog(table: Table) -> None:
    lead = table.teams[0].points - table.teams[1].points
    underdog = 1 - table.underdog if lead == 0 else int(lead > 0)
    if underdog != table.underdog:
        table.underdog = underdog
        emit(table, events.BecameUnderdog(underdog))


class EndTurn(Step[Table]):
    def run(self, world: Table) -> None:
        for team in world.teams:
            team.boost = 0
        if world.scenario.by_turn:
            scoring.score_runners(world)
        if scoring.check_goal(world, "turn"):
            return
        if world.scenario.by_turn:
            _pass_underdog(world)
        world.push(BeginTurn(NOBODY) if world.turn < TEAM_SIZE else Objectives(NOBODY))


class Objectives(Step[Table]):
    def run(self, world: Table) -> None:
        world.push(Recovery(NOBODY))
        sites.scorch(world)
        if world.site != dome.NO_SITE:
            scoring.score_site(world)
        if world.scenario.contest == "zones":
            scoring.score_conquest(world)
        for seat in range(PLAYERS):
            scoring.award(world, seat, "ziggurat", world.owners.count(seat))
            bearer = world.teams[seat].bearer
            scoring.award(world, seat, "flag-held", int(bearer != NO_ONE), bearer)
        human_target.score_round(world)
        if not scoring.check_goal(world, "round") and world.round >= world.scenario.rounds:
            scoring.finish(world, scoring.ROUNDS)


class Recovery(Step[Table]):
    def run(self, world: Table) -> None:
        fixed = world.scenario.recovery_draw
        for seat, team in enumerate(world.teams):
            cards.draw(world, seat, 1 + int(team.round_points > 0) + team.round_frags if fixed is None else fixed)
        for fighter in world.cast:
            fighter.lose_boons("round")
            if fighter.cell == dome.INFIRMARY:
                fighter.cell = dome.BENCH
                fighter.impose(LESS_ENERGY)
                emit(world, events.Benched(fighter.seat, fighter.index))
        tokens.end_round(world)
        if world.scenario.contest == "ziggurats":
            world.owners = UNCONQUERED
        if not world.scenario.by_turn:
            _pass_underdog(world)
        world.push(BeginRound(NOBODY))
