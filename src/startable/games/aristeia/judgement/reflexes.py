"""The answers that a person's settings give for them, so that reactions do not stall the game."""

from collections.abc import Mapping

from startable.engine.title import ReactionWindow, Setting
from startable.games.aristeia.judgement import orders, relevance
from startable.games.aristeia.judgement.greedy import GreedyJudgement
from startable.games.aristeia.rules import catalog, moves, pieces
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import Ability
from startable.games.aristeia.rules.table import Question, Table
from startable.kit.ratings import best_of

ASK, ALWAYS, NEVER = "ask", "always", "never"
SWITCHES = "switches"
CRITICALS = "criticals"
WINDOWS = "windows"
"""The setting for reaction windows: close after SECONDS, wait (ASK) or skip (OFF), whatever the hand holds.

With NEVER it waits only for a card that could matter, which a person would learn from the wait.
"""
OFF = "off"
SECONDS = ("2", "3", "6")
USUAL_SECONDS = "3"
BETWEEN_PEOPLE = "between-people"
"""Among the settings in force where the rival is a person. No player can set it."""
SLOW = "slow"
"""Likewise, where a move may also take hours or days. Only there do standing orders apply."""

_DEFAULTS = {CRITICALS: ALWAYS, WINDOWS: NEVER} | dict.fromkeys(orders.KEYS, orders.ASK)
_WINDOW_KINDS = ("window", "roll-window")
_ANSWERED_KINDS = ("switches", "critical-block", "skill", *_WINDOW_KINDS)


def key_of(ability: Ability) -> str:
    return f"{ability.kind}.{ability.id}"


def is_reaction(ability: Ability) -> bool:
    return (ability.kind == "tactic" and ability.trigger != pieces.TURN) or (ability.kind == "skill" and ability.may)


def settings(box: Box) -> dict[str, Setting]:
    three = Setting((ASK, ALWAYS, NEVER))
    found = {SWITCHES: three, CRITICALS: Setting((ASK, ALWAYS)), WINDOWS: Setting((*SECONDS, ASK, OFF, NEVER))}
    found |= {key_of(ability): three for ability in box.abilities if is_reaction(ability)}
    return found | dict.fromkeys(orders.KEYS, Setting(orders.VALUES))


def value_of(chosen: Mapping[str, str], key: str) -> str:
    return chosen.get(key, _DEFAULTS.get(key, ASK))


def in_force(chosen: Mapping[str, str], between_people: bool, slow: bool) -> Mapping[str, str]:
    if between_people and not slow:
        return {WINDOWS: USUAL_SECONDS, **chosen, BETWEEN_PEOPLE: ALWAYS}
    untimed = {key: value for key, value in chosen.items() if key != WINDOWS or value not in SECONDS}
    return {WINDOWS: ASK, **untimed, BETWEEN_PEOPLE: ALWAYS, SLOW: ALWAYS} if between_people else untimed


def timed_window(table: Table, chosen: Mapping[str, str]) -> ReactionWindow | None:
    seconds = value_of(chosen, WINDOWS)
    if seconds in SECONDS and _kind_of_question(table) in _WINDOW_KINDS:
        return ReactionWindow(float(seconds), moves.SKIP)
    return None


def _kind_of_question(table: Table) -> str:
    return "" if table.lanes or not table.stack else catalog.QUESTIONS.get(type(table.stack[-1]), "")


def can_answer(table: Table) -> bool:
    """Whether some setting answers decisions of the pending kind."""
    kind = _kind_of_question(table)
    return kind in _ANSWERED_KINDS or orders.pending(table, kind) is not None


def answer(
    judgement: GreedyJudgement, table: Table, seat: int, actions: list[str], chosen: Mapping[str, str]
) -> str | None:
    """A setting for the very card, skill or Switches comes before a standing order."""
    question, kind = table.stack[-1], _kind_of_question(table)
    key = orders.pending(table, kind) if SLOW in chosen else None
    order = None if key is None else value_of(chosen, key)

    if kind in _WINDOW_KINDS:
        return _answer_window(judgement, table, seat, actions, chosen, order)
    wish = ASK
    if kind == "switches":
        wish = value_of(chosen, SWITCHES)
    elif kind == "critical-block":
        wish = value_of(chosen, CRITICALS)
    elif kind == "skill" and isinstance(question, Question):
        wish = value_of(chosen, key_of(table.box.abilities[question.ability]))
    if wish == ALWAYS:
        return actions[0] if kind == "skill" else _best(judgement, table, seat, actions)
    if wish == NEVER or (order == orders.PASS and kind in orders.OFFERS):
        return moves.SKIP
    return None if order in (None, orders.ASK) else _best(judgement, table, seat, actions)


def _best(judgement: GreedyJudgement, table: Table, seat: int, actions: list[str]) -> str:
    return best_of(actions, judgement.rate(table, seat, actions, {}))


def _answer_window(
    judgement: GreedyJudgement,
    table: Table,
    seat: int,
    actions: list[str],
    chosen: Mapping[str, str],
    order: str | None,
) -> str | None:
    tactics = [table.box.tactic_in(action) for action in actions[:-1]]
    wishes = [value_of(chosen, key_of(tactic)) for tactic in tactics]
    if ALWAYS in wishes:
        return actions[wishes.index(ALWAYS)]
    wanted = [tactic for tactic, wish in zip(tactics, wishes, strict=True) if wish == ASK]
    if order == orders.AUTO:
        return _best(judgement, table, seat, [moves.SKIP, *(tactic.move for tactic in wanted)])
    if order is not None:
        return moves.SKIP if order == orders.PASS else None
    stops = value_of(chosen, WINDOWS)
    if stops != NEVER:
        return moves.SKIP if stops == OFF else None
    matters = any(relevance.could_matter(judgement.odds_cache, table, seat, tactic) for tactic in wanted)
    return None if matters else moves.SKIP
