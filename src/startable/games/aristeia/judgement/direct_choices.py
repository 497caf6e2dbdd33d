"""Choices that the value rates without playouts: characters, Tactics, the plan, the order and a hex to enter on.

Ratings are in log-odds. The value reads the secret plan of `viewer` alone.
"""

from itertools import permutations
from typing import Final

from startable.engine.chance import DEAL
from startable.games.aristeia.judgement import terms
from startable.games.aristeia.judgement.learned_value import Scorer
from startable.games.aristeia.judgement.objective_value import sign_of
from startable.games.aristeia.judgement.outlook import TimeLeft
from startable.games.aristeia.rules import moves
from startable.games.aristeia.rules.pieces import NO_ONE, Character
from startable.games.aristeia.rules.table import Table
from startable.kit.ratings import best_of

PIECE_KINDS: Final[list[str]] = ["draft", "keep", "discard", "forced-discard", "recover"]
_VARIETY: Final[dict[str, float]] = {"draft": 0.04, "keep": 0.04, "plan": 0.005}
"""Choices this near the best are made too, so that a rival cannot count on a team, a deck or a plan."""
_KEPT_CARD_DRAWN: Final = 0.55
"""What a kept Tactic is worth beside one in the hand."""
_LOTS: Final = 1000


def piece(scorer: Scorer, table: Table, kind: str, actions: list[str]) -> str:
    """The character or the Tactic to take or to give up."""
    box, left = table.box, scorer.time_left(table, table.active)
    if kind == "draft":
        ratings = [_of_character(scorer, table, left, box.characters[box.character_in(a)]) for a in actions]
    else:
        share = left.scale * (-1.0 if kind.endswith("discard") else _KEPT_CARD_DRAWN)
        ratings = [share * scorer.weight(terms.CARD, box.tactic_in(action).index) for action in actions]
    return best_of(actions, _varied(table, kind, ratings))


def plan(scorer: Scorer, table: Table, seat: int, actions: list[str]) -> str:
    ratings = [_of_planning(scorer, table, seat, table.box.character_in(action)) for action in actions]
    return best_of(actions, _varied(table, "plan", ratings))


def order(scorer: Scorer, table: Table, seat: int, viewer: int) -> str:
    question, values = table.question_for(seat), list[float]()
    for index in [question.subject, question.target]:
        table.active = index
        values.append(sign_of(seat) * scorer.of_board(table, NO_ONE, viewer))
    table.active = NO_ONE
    return best_of([moves.FIRST, moves.SECOND], values)


def entry(scorer: Scorer, table: Table, seat: int, viewer: int, actions: list[str]) -> str:
    """The hex of highest value, for a character that has yet to act."""
    fighter, values = table.fighters[table.question_for(seat).subject], list[float]()
    start = fighter.cell
    for action in actions:
        fighter.cell = moves.CELL_OF[action]
        values.append(sign_of(seat) * scorer.of_board(table, NO_ONE, viewer))
    fighter.cell = start
    return best_of(actions, values)


def _varied(table: Table, kind: str, ratings: list[float]) -> list[float]:
    chance, spread = table.chance.copy(), _VARIETY.get(kind, 0.0)
    return [rating + spread * chance.between(DEAL, 0, _LOTS) / _LOTS for rating in ratings]


def _of_character(scorer: Scorer, table: Table, left: TimeLeft, character: Character) -> float:
    cards = sorted([scorer.weight(terms.CARD, tactic.index) for tactic in character.tactics], reverse=True)
    own = left.span * scorer.weight(terms.TEAM, character.index) + scorer.weight(terms.SET_UP, character.index)
    return left.scale * (own + _KEPT_CARD_DRAWN * sum(cards[: table.box.tactics_kept]))


def _of_planning(scorer: Scorer, table: Table, seat: int, index: int) -> float:
    """The best plan that goes on with that character."""
    team = table.teams[seat]
    planned, values = team.plan, list[float]()
    for rest in permutations([f.index for f in team.fighters if f.index != index and f.index not in planned]):
        team.plan = [*planned, index, *rest]
        values.append(sign_of(seat) * scorer.of_board(table, NO_ONE, seat))
    team.plan = planned
    return max(values)
