"""Human Target: the counter, its special actions, Disputes and Victory Point tokens."""

from startable.engine.world import emit
from startable.games.aristeia import events
from startable.games.aristeia.rules import dome, moves, pools, rolls, scoring, targeting
from startable.games.aristeia.rules.box import SpecialAction
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.rules.roll_sides import Roll
from startable.games.aristeia.rules.scenario import OPEN
from startable.games.aristeia.rules.table import CharacterQuestion, Question, Table
from startable.games.aristeia.rules.teams import Fighter
from startable.kit.hexes import NO_CELL


def _reaches(table: Table, action: SpecialAction, user: Fighter, ally: Fighter) -> bool:
    if ally is user or not ally.in_arena() or action.cost > table.action_points:
        return False
    in_range = action.nearest <= user.range_to(ally) <= action.farthest + user.trait("reach")
    return in_range and targeting.sees(table, user, ally)


def add_options(table: Table, user: Fighter, into: list[str]) -> None:
    """Adds the counter's special actions that `user` can take. Silenced bars none of them."""
    box = table.box
    if table.counter != NO_CELL:
        in_range = box.pick_up.nearest <= dome.DISTANCES[user.cell][table.counter] <= box.pick_up.farthest
        if in_range and box.pick_up.cost <= table.action_points:
            into.append(moves.PICK_UP)
        return
    for ally in table.teams[user.seat].fighters:
        if table.holder == ally.index and _reaches(table, box.take, user, ally) and not table.enemies_beside(ally):
            into.append(box.character_moves["take"][ally.index])
        if table.holder != user.index:
            continue
        if _reaches(table, box.deliver, user, ally) and not table.enemies_beside(ally):
            into.append(box.character_moves["deliver"][ally.index])
        if _reaches(table, box.throw, user, ally):
            into.append(box.character_moves["pass"][ally.index])


def act(table: Table, user: Fighter, action: str) -> None:
    box, verb = table.box, moves.verb_of(action)
    if verb == moves.PICK_UP:
        _pay(table, user, verb, box.pick_up)
        _give(table, user)
        return
    ally = table.fighters[box.character_in(action)]
    user.lose_boons("action")
    if verb == "pass":
        table.action_points -= box.throw.cost
        emit(table, events.Passed(user.seat, user.index, user.cell, ally.index, ally.cell))
        rolls.begin(table, pools.agility_roll("pass", user, NO_ONE, ally.index))
    else:
        _pay(table, user, verb, box.take if verb == "take" else box.deliver)
        _give(table, user if verb == "take" else ally)


def _pay(table: Table, user: Fighter, verb: str, action: SpecialAction) -> None:
    table.action_points -= action.cost
    emit(table, events.CounterHandled(user.seat, user.index, verb, action.cost))


def _give(table: Table, fighter: Fighter) -> None:
    table.holder = fighter.index
    table.counter = NO_CELL
    emit(table, events.CounterTaken(fighter.seat, fighter.index, fighter.cell))


def _strip_tokens(table: Table, seat: int) -> None:
    for fighter in table.teams[seat].fighters:
        fighter.tokens = 0


def finish_pass(table: Table, roll: Roll, successes: int) -> None:
    """Resolves the passer's roll, or the receiver's Dispute that may follow it."""
    receiver = table.fighters[roll.goal]
    if not successes:
        emit(table, events.PassFailed(roll.seat, receiver.index, receiver.cell))
        table.holder = NO_ONE
        table.push(PlaceCounter(table.underdog, NO_ONE, receiver.index))
    elif roll.kind == "pass" and table.enemies_beside(receiver):
        table.push(ChooseMarker(1 - roll.seat, receiver.index))
    else:
        table.fighters[table.active].tokens += 1
        _strip_tokens(table, 1 - roll.seat)
        _give(table, receiver)


class ChooseMarker(CharacterQuestion):
    """The rival says which of the enemies beside the receiver disputes the pass."""

    def options(self, world: Table) -> list[str]:
        return world.target_moves(world.enemies_beside(world.fighters[self.subject]))

    def choose(self, world: Table, action: str) -> None:
        receiver, marker = world.fighters[self.subject], world.box.character_in(action)
        emit(world, events.Disputed(self.seat, marker, world.fighters[marker].cell, receiver.index, receiver.cell))
        rolls.begin(world, pools.agility_roll("catch", receiver, marker, receiver.index))


def lose_dispute(table: Table, holder: Fighter, winner: Fighter) -> None:
    _strip_tokens(table, holder.seat)
    _give(table, winner)


def lose_holder(table: Table, victim: Fighter, cell: int, culprit: int) -> None:
    """Moves the counter after its holder fell at `cell`. There is no culprit if a Tactic or a State did it."""
    victim.tokens = 0
    table.holder = NO_ONE
    if culprit == NO_ONE:
        table.counter = cell
        emit(table, events.CounterPlaced(victim.seat, cell))
    elif table.fighters[culprit].in_arena():
        _give(table, table.fighters[culprit])
    else:
        table.push(PlaceCounter(table.underdog))


class PlaceCounter(Question):
    """The Underdog puts the counter beside the target or, with no target, in the central zone."""

    def __init__(self, seat: int, subject: int = NO_ONE, target: int = NO_ONE) -> None:
        super().__init__(seat, *(() if target == NO_ONE else (subject, target)))
        self.target = target

    def options(self, world: Table) -> list[str]:
        cells = dome.SITE_CELLS[dome.CENTRE]
        if self.target != NO_ONE:
            cells = dome.NEIGHBOURS[world.fighters[self.target].cell]
        return [moves.PLACE[cell] for cell in cells if world.scenario.floor[cell] == OPEN]

    def choose(self, world: Table, action: str) -> None:
        world.counter = moves.CELL_OF[action]
        emit(world, events.CounterPlaced(self.seat, world.counter))


class CashToken(CharacterQuestion):
    """The Human Target has ended its activation, so one of its team's tokens becomes a point."""

    def options(self, world: Table) -> list[str]:
        return world.target_moves([ally for ally in world.teams[self.seat].fighters if ally.tokens])

    def choose(self, world: Table, action: str) -> None:
        world.fighters[world.box.character_in(action)].tokens -= 1
        scoring.award(world, self.seat, "target-token", 1, self.subject)


def score_round(table: Table) -> None:
    if table.holder == NO_ONE:
        return
    holder = table.fighters[table.holder]
    team = table.teams[holder.seat]
    if dome.site_at(holder.cell) in team.home:
        scoring.award(table, holder.seat, "target-home", 1, holder.index)
        scoring.award(table, holder.seat, "target-home-tokens", team.tokens(), holder.index)
        _strip_tokens(table, holder.seat)
        table.holder = NO_ONE
        table.push(PlaceCounter(table.underdog))
