"""Objectives, victory and the paragraphs of the story."""

from startable.engine.steps import NOBODY, Decision, Step
from startable.engine.world import emit
from startable.games.masseffect import events, schema
from startable.games.masseffect.rules import cargo, enemies, missions, order, pieces, story, terrain, unlocks
from startable.games.masseffect.rules.box import CHOICES, PLAY_ON, SHEPARD, TAKE_VICTORY
from startable.games.masseffect.rules.missions import Objective, Paragraph, Task
from startable.games.masseffect.rules.table import DELIVERED, DESTROYED, NOT_BEGUN, Table
from startable.kit.hexes import NO_CELL


def progress(table: Table, task: Task) -> int:
    """A finished step stays finished, and a later one has no progress yet."""
    if task.objective == missions.UNORDERED:
        return tally(table, task)
    if order.is_passed(table, task):
        return task.count
    return 0 if order.is_waiting(table, task) else tally(table, task) - order.counted_before(table, task)


def tally(table: Table, task: Task) -> int:
    """What a task counts on the table, whatever its step."""
    goal = task.goal
    done = 0
    if goal <= missions.LOOT:
        for cell in task.cells:
            done += table.tokens[cell] == 0
    elif goal == missions.REACH or goal == missions.ENTER:
        for mate in table.mates:
            if mate.health and mate.cell != NO_CELL and table.land.area[mate.cell] & task.areas:
                done += goal == missions.ENTER or mate.cell in task.cells
    elif goal == missions.CLEAR:
        done = int(not any(table.land.area[enemy.cell] & task.areas for enemy in table.enemies))
    elif goal == missions.ESCORT:
        done = table.delivered
    elif goal == missions.HUNT:
        done = table.elites_defeated
    elif goal == missions.KILL:
        done = table.kills
    elif goal == missions.CARRY or goal == missions.DELIVER:
        for thing in task.things:
            holder = cargo.holder_of(table, thing)
            done += holder == DELIVERED or (holder >= 0 and goal == missions.CARRY)
    else:
        done = table.held if goal == missions.HOLD else table.round
    return done


def is_done(table: Table, task: Task) -> bool:
    return progress(table, task) >= task.count


def preliminary_done(table: Table) -> bool:
    first = table.mission.preliminary
    return first is None or table.achieved & first.bit != 0


def _lacks_things(table: Table, task: Task) -> bool:
    whole = len([thing for thing in task.things if cargo.holder_of(table, thing) != DESTROYED])
    return len(task.things) > 0 and whole < task.count and not order.is_passed(table, task)


def _is_impossible(table: Table, objective: Objective) -> bool:
    if 0 < objective.by_round < table.round or (objective.nobody_down and table.downs > 0):
        return True
    if objective.by_round:
        to_hold = 0
        for step in objective.steps:
            to_hold += max([0] + [task.count - progress(table, task) for task in step if task.goal == missions.HOLD])
        if to_hold > objective.by_round - table.round + 1:
            return True
    if table.cargo and any(_lacks_things(table, task) for task in objective.tasks):
        return True
    if table.refugees_lost:
        alive = len(table.land.marked(terrain.REFUGEE)) - table.refugees_lost
        return any(task.goal == missions.ESCORT and task.count > alive for task in objective.tasks)
    return False


class Check(Step[Table]):
    """Reads the paragraphs that are due, then checks the objectives. It follows every action and hazard card."""

    def run(self, table: Table) -> None:
        if table.stages and _follow_steps(table):
            table.then(self)
            return
        for paragraph in table.mission.story:
            if not paragraph.after and not any(paragraph.index == index for index in table.read):
                when = paragraph.when
                if when is None or is_done(table, when):
                    table.then(self)
                    read(table, paragraph)
                    return
        for objective in table.mission.objectives:
            if table.is_open(objective) and not table.outcome and _check_objective(table, objective):
                return
        if table.forfeited and _cannot_be_won(table):
            fall_short(table, missions.OBJECTIVE_FAILED)
        elif table.stages and _follow_steps(table):  # an objective that is met or lost may have held others back
            table.then(self)


def _follow_steps(table: Table) -> bool:
    """Begins each step that is due, and makes the deliveries that waited for it. True if anything changed."""
    stages, whereabouts = table.stages, table.cargo
    for objective in table.mission.objectives:
        while objective.in_order and table.is_open(objective) and _may_go_on(table, objective):
            step = order.step_of(table, objective)
            if step != NOT_BEGUN:
                emit(table, events.StepFinished(NOBODY, table.mission.index, objective.index, step))
            order.begin_next_step(table, objective)
    for mate in table.mates:
        cargo.deliver(table, mate)
    return table.stages is not stages or table.cargo is not whereabouts


def _may_go_on(table: Table, objective: Objective) -> bool:
    step = order.step_of(table, objective)
    if step == NOT_BEGUN:
        return preliminary_done(table)
    return step + 1 < len(objective.steps) and all(is_done(table, task) for task in objective.steps[step])


def _check_objective(table: Table, objective: Objective) -> bool:
    """Marks an objective as met or lost. True if that gives the squad a victory to claim."""
    if _is_impossible(table, objective):
        table.forfeited |= objective.bit
        emit(table, events.ObjectiveLost(NOBODY, table.mission.index, objective.role))
        return False
    for task in objective.tasks:
        if not is_done(table, task):
            return False
    if objective.role not in missions.VICTORIES:
        _achieve(table, objective)
    elif preliminary_done(table):
        table.then(Check(NOBODY))
        table.then(Claim(table.mates[SHEPARD].seat, table.mission.objectives.index(objective)))
        _check_secondary(table)
        return True
    return False


def _check_secondary(table: Table) -> None:
    """Checks the secondary objective before a victory ends the mission, since one action may finish both."""
    secondary = table.mission.secondary
    if secondary is not None and table.is_open(secondary):
        _check_objective(table, secondary)


def _achieve(table: Table, objective: Objective) -> None:
    table.achieved |= objective.bit
    emit(table, events.ObjectiveMet(NOBODY, table.mission.index, objective.role))
    table.gain_readiness(objective.readiness)


def _cannot_be_won(table: Table) -> bool:
    first = table.mission.preliminary
    if first is not None and table.forfeited & first.bit:
        return True
    return not any(table.is_open(objective) for objective in table.mission.victories)


def victory_in_hand(table: Table) -> Objective | None:
    """The Renegade objective, if the squad has met it and is playing on. It is scored only when the mission ends."""
    renegade = table.mission.renegade
    return renegade if renegade is not None and table.achieved & renegade.bit else None


def fall_short(table: Table, failure: str) -> None:
    """Ends a mission that is out of time, or has no victory left to play for. A victory in hand stands."""
    victory = victory_in_hand(table)
    if victory is None:
        table.end_mission(failure)
    else:
        _win(table, victory)


def _win(table: Table, victory: Objective) -> None:
    _achieve(table, victory)
    table.end_mission(victory.role)


def keep_victory_in_hand(table: Table) -> None:
    """States of format 1 mark a Renegade objective as lost when the squad plays on. This marks it as met."""
    renegade = table.mission.renegade
    if renegade is None or table.outcome:
        return
    held = all(is_done(table, task) for task in renegade.tasks if task.goal == missions.HOLD)
    if table.forfeited & renegade.bit and held and not _is_impossible(table, renegade):
        table.forfeited ^= renegade.bit
        table.achieved |= renegade.bit


class Claim(Decision[Table]):
    """Takes a victory, or keeps a Renegade one in hand and plays on for Paragon."""

    def __init__(self, seat: int, objective: int) -> None:
        super().__init__(seat, objective)
        self.objective = objective

    def options(self, table: Table) -> list[str]:
        paragon = table.mission.paragon
        renegade = table.mission.objectives[self.objective].role == missions.RENEGADE
        return [TAKE_VICTORY, PLAY_ON] if renegade and paragon and table.is_open(paragon) else [TAKE_VICTORY]

    def choose(self, table: Table, action: str) -> None:
        objective = table.mission.objectives[self.objective]
        if action == PLAY_ON:
            table.achieved |= objective.bit
            emit(table, events.PlayedOn(self.seat))
        else:
            _win(table, objective)


def read(table: Table, paragraph: Paragraph) -> None:
    passages = story.passages_of(table.box.content, paragraph.data)
    squad = [mate.sheet.id for mate in table.mates]
    places = story.fitting(
        passages, table.progress.facts, squad, lambda task: is_done(table, Task(task, table.land, table.mission.things))
    )
    table.read.append(paragraph.index)
    table.passages_read = table.passages_read + [(paragraph.index, place) for place in places]
    table.revealed()
    emit(table, events.ParagraphRead(NOBODY, table.mission.index, paragraph.index, tuple(places)))
    if paragraph.data.choices:
        table.then(Story(table.mates[SHEPARD].seat, paragraph.index))
    _apply_consequences(table, paragraph.data)
    for place in places:
        _apply_consequences(table, passages[place])


def _apply_consequences(table: Table, effects: schema.Consequences) -> None:
    table.progress.remember(effects.remember)
    table.gain_readiness(effects.readiness)
    for token in table.box.loot:
        table.inventory[token.loot] += (token.id == effects.loot) + effects.intel * (token.effect == pieces.INTEL)
    for mate in table.mates:
        if mate.health:
            health = mate.health
            mate.health = max(1, min(mate.sheet.health, health + effects.heal) - effects.wound)
            table.report_vitals(mate, mate.shields, health)
            mate.charge = min(mate.sheet.track, mate.charge + effects.charge)
    if effects.unlock:
        areas = missions.areas_of(effects.unlock)
        doors = [door for door in table.land.doors if areas & (table.land.area[door.one] | table.land.area[door.other])]
        table.set_locks(table.locked & ~sum([door.bit for door in doors]))
    if effects.turrets_off:
        for cell in table.land.turrets:
            table.tokens[cell] = 0
    if effects.stun:
        for enemy in table.enemies:
            enemy.stunned = enemy.stunned or table.is_visible(enemy.cell)
    for _ in range(effects.spawn):
        enemies.spawn(table)
    if effects.ability:
        table.push(unlocks.Unlock(table.mates[SHEPARD].seat, unlocks.ANYONE))


class Story(Decision[Table]):
    def __init__(self, seat: int, paragraph: int) -> None:
        super().__init__(seat, paragraph)
        self.paragraph = paragraph

    def options(self, table: Table) -> list[str]:
        return CHOICES[: len(table.mission.story[self.paragraph].data.choices)]

    def choose(self, table: Table, action: str) -> None:
        choice = CHOICES.index(action)
        emit(table, events.StoryChosen(self.seat, table.mission.index, self.paragraph, choice))
        _apply_consequences(table, table.mission.story[self.paragraph].data.choices[choice])
