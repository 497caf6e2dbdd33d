"""The answers that a person's settings give for them, so that reactions do not stall the game."""

from collections.abc import Mapping

from startable.engine.title import Judgement, Setting
from startable.games.aristeia.rules import catalog, moves, pieces
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import Ability
from startable.games.aristeia.rules.table import Question, Table
from startable.kit.ratings import best_of

ASK, ALWAYS, NEVER = "ask", "always", "never"
SWITCHES = "switches"
CRITICALS = "criticals"
WINDOWS = "windows"
"""With ASK, every window waits for the player, so that a pause never betrays a card."""

_DEFAULTS = {CRITICALS: ALWAYS, WINDOWS: NEVER}


def key_of(ability: Ability) -> str:
    return f"{ability.kind}.{ability.id}"


def is_reaction(ability: Ability) -> bool:
    return (ability.kind == "tactic" and ability.trigger != pieces.TURN) or (ability.kind == "skill" and ability.may)


def settings(box: Box) -> dict[str, Setting]:
    three = Setting((ASK, ALWAYS, NEVER))
    found = {SWITCHES: three, CRITICALS: Setting((ASK, ALWAYS)), WINDOWS: Setting((ASK, NEVER))}
    return found | {key_of(ability): three for ability in box.abilities if is_reaction(ability)}


def value_of(chosen: Mapping[str, str], key: str) -> str:
    return chosen.get(key, _DEFAULTS.get(key, ASK))


def answer(judgement: Judgement, table: Table, seat: int, actions: list[str], chosen: Mapping[str, str]) -> str | None:
    question = table.stack[-1]
    if table.lanes or not isinstance(question, Question):
        return None
    kind = catalog.QUESTIONS[type(question)]

    def best() -> str:
        return best_of(actions, judgement.rate(table, seat, actions, {}))

    if kind == "switches" and (wish := value_of(chosen, SWITCHES)) != ASK:
        return best() if wish == ALWAYS else moves.SKIP
    if kind == "critical-block" and value_of(chosen, CRITICALS) == ALWAYS:
        return best()
    if kind == "skill":
        wish = value_of(chosen, key_of(table.box.abilities[question.ability()]))
        return {ALWAYS: actions[0], NEVER: moves.SKIP}.get(wish)
    if kind in ("window", "roll-window"):
        wishes = [value_of(chosen, key_of(table.box.tactic_in(action))) for action in actions[:-1]]
        if ALWAYS in wishes:
            return actions[wishes.index(ALWAYS)]
        if ASK not in wishes and value_of(chosen, WINDOWS) != ASK:
            return moves.SKIP
    return None
