"""The greedy bot's judgement: rates each action of each kind of decision."""

from collections.abc import Mapping
from typing import Final

from startable.games.aristeia.judgement import ability_value, marker_value, roll_choices, round_choices
from startable.games.aristeia.judgement.activation_plan import Planner
from startable.games.aristeia.judgement.appraisal import Appraisal
from startable.games.aristeia.judgement.goals import Distances
from startable.games.aristeia.rules import catalog, dome, moves, pieces, pools, reactions
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.odds import odds_of
from startable.games.aristeia.rules.pieces import Ability
from startable.games.aristeia.rules.pushes import Push
from startable.games.aristeia.rules.table import Question, Table
from startable.games.aristeia.rules.teams import Fighter

_ANSWER_KEPT: Final = 0.2
"""What a card that answers Tactics is worth in the hand, where it waits for a strong one."""
_MAX_GUESSED: Final = 0.5
"""Cards that lend skills or Initiative are rated only as yes or no. This is the most that a yes is worth."""


class GreedyJudgement:
    def __init__(self, box: Box) -> None:
        self.distances = Distances(box.scenario)
        self.odds_cache = odds_of(tuple(box.faces))

    def appraise(self, table: Table) -> Appraisal:
        return Appraisal(table, self.distances, self.odds_cache)

    def rate(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> list[float]:
        return [0.0] if len(actions) == 1 else self.answers(self.appraise(world), seat, actions)

    def answers(self, appraisal: Appraisal, seat: int, actions: list[str]) -> list[float]:
        table = appraisal.table
        question = table.question_for(seat)
        kind = catalog.QUESTIONS[type(question)]
        if kind == "act" or kind == "vault":
            planner = _planner(appraisal)
            if kind == "act":
                return planner.rate(actions)
            return [planner.plan_from(moves.CELL_OF[action], planner.points, planner.stride) for action in actions]
        if kind == "teleport" and question.target == table.active and _is_acting(table):
            return _rate_leaps(_planner(appraisal), actions)
        if kind == "switches":
            return roll_choices.rate_switches(appraisal, seat)
        return [0.0 if action == moves.SKIP else _rate(appraisal, kind, question, action) for action in actions]


def _planner(appraisal: Appraisal) -> Planner:
    table = appraisal.table
    return Planner(appraisal, table.fighters[table.active], table.action_points, table.movement_points())


def _is_acting(table: Table) -> bool:
    return any(catalog.QUESTIONS.get(type(step)) == "act" and step.seat == table.stack[-1].seat for step in table.stack)


def _rate_leaps(planner: Planner, actions: list[str]) -> list[float]:
    cells = [moves.CELL_OF[action] for action in actions if action != moves.SKIP]
    ratings = planner.rate_landings(cells, planner.points)
    return ratings + [planner.best_plan()] * (len(actions) - len(cells))


def _rate(appraisal: Appraisal, kind: str, question: Question, action: str) -> float:
    table, seat, verb = appraisal.table, question.seat, moves.verb_of(action)
    if verb == "place":
        return _rate_place(appraisal, kind, question, moves.CELL_OF[action])
    if verb == "die":
        die = table.box.die_moves.index(action)
        if kind == "reroll":
            return roll_choices.reroll_gain(appraisal, seat, table.fighters[question.target].seat, die) - 0.001
        return roll_choices.without_die(appraisal, seat, die)
    if verb in moves.TACTIC_VERBS:
        return _rate_card(appraisal, kind, question, action)
    if kind == "focus":
        return roll_choices.focus_gain(appraisal, seat)
    if kind == "site":
        return round_choices.site(appraisal, seat, moves.SITE.index(action))
    if kind == "order":
        first = round_choices.wants_first(appraisal, table.fighters[question.subject], table.fighters[question.target])
        return float(first == (action == moves.FIRST))
    if kind == "skill":
        skill = table.box.abilities[question.ability]
        gain = ability_value.of_effects(appraisal, skill, table.fighters[question.subject], question.target)
        return gain - marker_value.price(skill)
    if kind == "deployer":
        return float(action == moves.SECOND)
    return 0.0 if kind == "home" else _rate_character(appraisal, kind, question, table.box.character_in(action))


def _rate_place(appraisal: Appraisal, kind: str, question: Question, cell: int) -> float:
    table, seat = appraisal.table, question.seat
    if kind == "enter":
        return appraisal.place(table.fighters[question.subject], cell)
    if kind == "hex":
        user = table.fighters[question.subject]
        return ability_value.at_hex(appraisal, table.box.abilities[question.ability], user, cell)
    if isinstance(question, Push):
        pushed, towards = table.fighters[question.target], question.towards > 0
        return ability_value.of_push_from(appraisal, seat, pushed, cell, question.origin, question.hexes - 1, towards)
    if kind != "counter":
        return appraisal.shift(seat, table.fighters[question.target], cell)
    home = table.teams[seat].home
    value = -0.1 * appraisal.distances.to_site(home[0])[cell]
    for team, sign in ((table.teams[seat], -1), (table.teams[1 - seat], 1)):
        value += sign * min([20] + [dome.DISTANCES[cell][f.cell] for f in team.fighters if f.in_arena()])
    return value


def _rate_card(appraisal: Appraisal, kind: str, question: Question, action: str) -> float:
    table = appraisal.table
    tactic = table.box.tactic_in(action)
    if kind == "roll-window":
        return roll_choices.tactic_gain(appraisal, question.seat, tactic)
    if kind != "window":
        return -round_choices.tactic(tactic) if kind.endswith("discard") else round_choices.tactic(tactic)
    user = reactions.played_for(table, tactic, table.fighters[question.subject])
    if tactic.trigger == pieces.TACTIC_PLAYED:
        gain = _of_answer(appraisal, tactic, user, question.target, reactions.waiting_tactics(table))
        return gain - _ANSWER_KEPT - marker_value.price(tactic)
    return _rate_reaction(appraisal, tactic, user, question.target)


def _of_answer(
    appraisal: Appraisal, answer: Ability, user: Fighter, target: int, waiting: list[reactions.TakeEffect]
) -> float:
    """`waiting` ends in the Tactic that it answers."""
    value = ability_value.of_effects(appraisal, answer, user, target)
    if any(effect.verb == pieces.CANCEL_TACTIC for effect in answer.effects):
        value += _of_waiting(appraisal, waiting)
    return value


def _of_waiting(appraisal: Appraisal, waiting: list[reactions.TakeEffect]) -> float:
    """What the last of them would give its player."""
    table, played = appraisal.table, waiting[-1]
    tactic, user = table.box.tactics[played.tactic], table.fighters[played.user]
    if tactic.trigger == pieces.TACTIC_PLAYED:
        return _of_answer(appraisal, tactic, user, played.target, waiting[:-1])
    if tactic.trigger == pieces.TURN:
        return _planner(appraisal).worth_of(tactic)
    paid = ability_value.CARD + marker_value.price(tactic)
    if tactic.trigger in pieces.ROLL_TRIGGERS:
        return roll_choices.tactic_gain(appraisal, user.seat, tactic) + paid
    return min(_MAX_GUESSED, _rate_reaction(appraisal, tactic, user, played.target) + paid)


def _rate_reaction(appraisal: Appraisal, tactic: Ability, user: Fighter, target: int) -> float:
    table = appraisal.table
    if any(effect.verb == "initiative" for effect in tactic.effects):
        rival = table.fighters[target]
        behind = user.initiative() + table.teams[user.seat].boost < rival.initiative()
        return 1.0 if behind and round_choices.wants_first(appraisal, user, rival) else -1.0
    if tactic.lends:
        enemies = table.teams[1 - user.seat].fighters
        return 1.0 if user.in_arena() and any(e.in_arena() and user.range_to(e) <= 4 for e in enemies) else -1.0
    return ability_value.of_tactic(appraisal, tactic, user, target) - ability_value.CARD - marker_value.price(tactic)


def _rate_character(appraisal: Appraisal, kind: str, question: Question, index: int) -> float:
    table = appraisal.table
    chosen = table.fighters[index]
    if kind == "draft":
        strength = round_choices.character(appraisal.odds_cache, chosen.character)
        return float(round(strength))  # near ties give varied teams
    if kind == "deploy":
        return -float(chosen.speed())  # the slow get the nearest hexes
    if kind == "plan":
        return round_choices.urgency(appraisal, chosen)
    if kind == "trophy":
        return -float(chosen.health())
    if kind == "cash":
        return float(index == table.holder)
    user = table.fighters[question.subject]
    if kind == "blocker" or kind == "marker":
        return -appraisal.odds_cache.of_roll(table, pools.agility_roll("leave", user, index, user.cell)).deals(1)
    if kind == "swap":
        return ability_value.of_swap(appraisal, question.seat, table.fighters[question.target], chosen)
    ability = table.box.abilities[question.ability]
    if kind == "free-attack":
        return ability_value.of_action(appraisal, ability, user, index)
    return ability_value.of_effects(appraisal, ability, user, index)
