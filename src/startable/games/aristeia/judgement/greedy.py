"""Rates each action of each kind of decision."""

from collections.abc import Mapping

from startable.games.aristeia.judgement import dicing, setting_up, worth
from startable.games.aristeia.judgement.appraisal import Appraisal
from startable.games.aristeia.judgement.goals import Atlas
from startable.games.aristeia.judgement.turn import Planner
from startable.games.aristeia.rules import catalog, dome, moves, pools
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.odds import Bookmaker
from startable.games.aristeia.rules.table import Question, Table


class GreedyJudgement:
    def __init__(self, box: Box) -> None:
        self.atlas = Atlas(box.scenario)
        self.bookmaker = Bookmaker(box)

    def appraise(self, table: Table) -> Appraisal:
        return Appraisal(table, self.atlas, self.bookmaker)

    def rate(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> list[float]:
        return self.answers(self.appraise(world), seat, actions)

    def answers(self, look: Appraisal, seat: int, actions: list[str]) -> list[float]:
        table = look.table
        question = table.question_for(seat)
        kind = catalog.QUESTIONS[type(question)]
        if kind == "act":
            return Planner(look, table.fighters[table.active]).rate(actions)
        if kind == "switches":
            return dicing.rate_switches(look, seat)
        return [0.0 if action == moves.SKIP else _rate(look, kind, question, action) for action in actions]


def _rate(look: Appraisal, kind: str, question: Question, action: str) -> float:
    table, seat, verb = look.table, question.seat, moves.verb_of(action)
    if verb == "place":
        return _rate_place(look, kind, question, moves.CELL_OF[action])
    if verb == "die":
        die = table.box.die_moves.index(action)
        if kind == "reroll":
            return dicing.reroll_gain(look, seat, table.fighters[question.target].seat, die) - 0.001
        return dicing.without_die(look, seat, die)
    if verb in moves.TACTIC_VERBS:
        return _rate_card(look, kind, question, action)
    if kind == "site":
        return setting_up.site(look, seat, moves.SITE.index(action))
    if kind == "order":
        first = setting_up.wants_first(look, table.fighters[question.subject], table.fighters[question.target])
        return float(first == (action == moves.FIRST))
    if kind == "skill":
        skill = table.box.abilities[question.ability]
        return worth.of_effects(look, skill, table.fighters[question.subject], question.target)
    if kind == "deployer":
        return float(action == moves.SECOND)
    return 0.0 if kind == "home" else _rate_character(look, kind, question, table.box.character_in(action))


def _rate_place(look: Appraisal, kind: str, question: Question, cell: int) -> float:
    table, seat = look.table, question.seat
    if kind == "enter":
        return look.place(table.fighters[question.subject], cell)
    if kind != "counter":
        return look.shift(seat, table.fighters[question.target], cell)
    home = table.teams[seat].home
    value = -0.1 * look.atlas.to_site(home[0])[cell]
    for team, sign in ((table.teams[seat], -1), (table.teams[1 - seat], 1)):
        value += sign * min([20] + [dome.DISTANCES[cell][f.cell] for f in team.fighters if f.in_arena()])
    return value


def _rate_card(look: Appraisal, kind: str, question: Question, action: str) -> float:
    table = look.table
    tactic = table.box.tactic_in(action)
    if kind == "roll-window":
        return dicing.tactic_gain(look, question.seat, tactic)
    if kind != "window":
        return -setting_up.tactic(tactic) if kind == "discard" else setting_up.tactic(tactic)
    user = table.fighters[question.subject]
    if any(effect.verb == "initiative" for effect in tactic.effects):
        rival = table.fighters[question.target]
        behind = user.initiative() + table.teams[user.seat].boost < rival.initiative()
        return 1.0 if behind and setting_up.wants_first(look, user, rival) else -1.0
    if tactic.lends:
        enemies = table.teams[1 - user.seat].fighters
        return 1.0 if user.in_arena() and any(e.in_arena() and user.range_to(e) <= 4 for e in enemies) else -1.0
    return worth.of_tactic(look, tactic, user, question.target) - worth.CARD


def _rate_character(look: Appraisal, kind: str, question: Question, index: int) -> float:
    table = look.table
    chosen = table.fighters[index]
    if kind == "draft":
        return float(round(setting_up.character(look.bookmaker, chosen.character)))  # near ties give varied teams
    if kind == "deploy":
        return -float(chosen.speed())  # the slow get the nearest hexes
    if kind == "plan":
        return setting_up.urgency(look, chosen)
    if kind == "trophy":
        return -float(chosen.health())
    if kind == "cash":
        return float(index == table.holder)
    user = table.fighters[question.subject]
    if kind == "blocker" or kind == "marker":
        return -look.bookmaker.of_roll(table, pools.agility_roll("leave", user, index, user.cell)).deals(1)
    if kind == "swap":
        return worth.of_swap(look, question.seat, table.fighters[question.target], chosen)
    ability = table.box.abilities[question.ability]
    if kind == "free-attack":
        return worth.of_action(look, ability, user, index)
    return worth.of_effects(look, ability, user, index)
