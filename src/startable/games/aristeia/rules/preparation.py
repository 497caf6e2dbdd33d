"""Setting up: teams, the Underdog, Tactics decks, homes and deployment."""

from typing import Final

from startable.engine.chance import DEAL
from startable.engine.steps import NOBODY, Step
from startable.engine.world import emit
from startable.games.aristeia import events
from startable.games.aristeia.rules import cards, dome, human_target, moves, rounds, sites
from startable.games.aristeia.rules.box import PLAYERS, TEAM_SIZE
from startable.games.aristeia.rules.table import Question, Table

_DRAFT_ORDER: Final[list[int]] = [0, 1, 1, 0, 0, 1, 1, 0]


def prepare(table: Table) -> None:
    if boxes := list(table.box.lots.values()):
        table.open_box(boxes[table.chance.between(DEAL, 0, len(boxes) - 1)])
    box = table.box
    table.push(BuildDecks(NOBODY))
    if box.drafts:
        first = table.chance.between(DEAL, 0, 1)
        for turn in reversed(_DRAFT_ORDER):
            table.push(Draft(turn ^ first))
        return
    teams = box.teams
    if not teams:
        lots = list(range(len(box.characters)))
        table.chance.shuffle(DEAL, lots)
        teams = [sorted(lots[:TEAM_SIZE]), sorted(lots[TEAM_SIZE : 2 * TEAM_SIZE])]
    for seat, team in enumerate(teams):
        for index in team:
            table.enlist(index, seat)


class Draft(Question):
    def options(self, world: Table) -> list[str]:
        return [world.box.character_moves["draft"][f.index] for f in world.fighters if f.seat == NOBODY]

    def choose(self, world: Table, action: str) -> None:
        emit(world, events.Drafted(self.seat, world.enlist(world.box.character_in(action), self.seat).index))


class BuildDecks(Step[Table]):
    def run(self, world: Table) -> None:
        first, second = [sum(f.character.initiative for f in team.fighters) for team in world.teams]
        world.underdog = world.chance.between(DEAL, 0, 1) if first == second else int(second < first)
        world.first_underdog = world.underdog
        emit(world, events.BecameUnderdog(world.underdog))
        world.push(DealHands(NOBODY))
        for seat, team in enumerate(world.teams):
            team.possible = cards.possible_tactics(world, team)
            if world.box.decks_by_lot:
                cards.keep_by_lot(world, team, TEAM_SIZE * world.box.tactics_kept)
            else:
                world.fork(KeepTactics(seat))


class KeepTactics(Question):
    """In secret, adds one of a character's Tactics to the deck."""

    def options(self, world: Table) -> list[str]:
        return [f"keep {tactic.id}" for tactic in cards.keepable(world, world.teams[self.seat])]

    def always_asks(self) -> bool:
        return True

    def choose(self, world: Table, action: str) -> None:
        team = world.teams[self.seat]
        team.kept = sorted([*team.kept, world.box.tactic_in(action).index])
        world.push(self)


class DealHands(Step[Table]):
    def run(self, world: Table) -> None:
        scenario, underdog = world.scenario, world.underdog
        for seat, team in enumerate(world.teams):
            team.deck = cards.shuffled(world, world.box.standard + team.kept)
            cards.draw(world, seat, world.box.opening_hand)
        world.push(rounds.BeginRound(NOBODY))
        world.push(ChooseDeployer(underdog))
        if scenario.contest == "human-target":
            world.push(human_target.PlaceCounter(underdog))
        if scenario.sites == dome.ZIGGURATS:
            world.push(sites.ChooseSite(underdog))
        elif scenario.sites:
            world.site = dome.CENTRE
        if scenario.rival_chooses_home:
            world.push(ChooseHome(1 - underdog))
        world.push(ChooseHome(underdog))


class ChooseHome(Question):
    def options(self, world: Table) -> list[str]:
        taken = world.teams[1 - self.seat].home
        return [action for action, zones in world.scenario.homes.items() if zones != taken]

    def choose(self, world: Table, action: str) -> None:
        zones = world.scenario.homes[action]
        _set_home(world, self.seat, zones)
        if not world.scenario.rival_chooses_home:
            _set_home(world, 1 - self.seat, sorted(dome.opposite(zone) for zone in zones))


def _set_home(table: Table, seat: int, zones: list[int]) -> None:
    team = table.teams[seat]
    team.home = zones
    if table.scenario.contest == "flags":
        team.flag = zones[0]
    if table.scenario.scorch_homes:
        table.scorched = table.scorched + zones
    emit(table, events.HomeTaken(seat, tuple(zones)))


class ChooseDeployer(Question):
    """The Underdog says whether it deploys first or second. Then the players alternate."""

    def options(self, world: Table) -> list[str]:
        return [moves.FIRST, moves.SECOND]

    def choose(self, world: Table, action: str) -> None:
        first = self.seat if action == moves.FIRST else 1 - self.seat
        for turn in range(PLAYERS * TEAM_SIZE - 1, -1, -1):
            world.push(Deploy((first + turn) % PLAYERS))


class Deploy(Question):
    def options(self, world: Table) -> list[str]:
        waiting = [fighter for fighter in world.teams[self.seat].fighters if fighter.cell == dome.WAITING]
        return [world.box.character_moves["deploy"][fighter.index] for fighter in waiting]

    def choose(self, world: Table, action: str) -> None:
        world.push(sites.Enter(self.seat, world.box.character_in(action)))
