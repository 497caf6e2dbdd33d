"""Choices that the learned value rates without playouts: characters, Tactics and the plan. Ratings are in log-odds."""

from itertools import permutations
from typing import Final

from startable.engine.chance import DEAL
from startable.games.aristeia.judgement import terms
from startable.games.aristeia.judgement.learned_value import Scorer
from startable.games.aristeia.judgement.objective_value import sign_of
from startable.games.aristeia.judgement.outlook import TimeLeft
from startable.games.aristeia.rules.pieces import NO_ONE, Character
from startable.games.aristeia.rules.table import Table
from startable.kit.ratings import best_of

KINDS: Final[list[str]] = ["draft", "keep", "plan", "discard", "forced-discard", "recover"]
_VARIETY: Final[dict[str, float]] = {"draft": 0.04, "keep": 0.04, "plan": 0.005}
"""Choices this near the best are made too, so that a rival cannot count on a team, a deck or a plan."""
_KEPT_CARD_DRAWN: Final = 0.55
"""What a kept Tactic is worth beside one in the hand."""
_LOTS: Final = 1000


def choose(scorer: Scorer, table: Table, left: TimeLeft, seat: int, kind: str, actions: list[str]) -> str:
    box, chance, spread = table.box, table.chance.copy(), _VARIETY.get(kind, 0.0)
    if kind == "plan":
        ratings = [_of_planning(scorer, table, seat, box.character_in(action)) for action in actions]
    elif kind == "draft":
        ratings = [_of_character(scorer, table, left, box.characters[box.character_in(a)]) for a in actions]
    else:
        share = left.scale * (-1.0 if kind.endswith("discard") else _KEPT_CARD_DRAWN)
        ratings = [share * scorer.weight(terms.CARD, box.tactic_in(action).index) for action in actions]
    return best_of(actions, [rating + spread * chance.between(DEAL, 0, _LOTS) / _LOTS for rating in ratings])


def _of_character(scorer: Scorer, table: Table, left: TimeLeft, character: Character) -> float:
    cards = sorted([scorer.weight(terms.CARD, tactic.index) for tactic in character.tactics], reverse=True)
    own = left.span * scorer.weight(terms.TEAM, character.index) + scorer.weight(terms.SET_UP, character.index)
    return left.scale * (own + _KEPT_CARD_DRAWN * sum(cards[: table.box.tactics_kept]))


def _of_planning(scorer: Scorer, table: Table, seat: int, index: int) -> float:
    """The best plan that goes on with that character."""
    team = table.teams[seat]
    planned, values = team.plan, []
    for rest in permutations([f.index for f in team.fighters if f.index != index and f.index not in planned]):
        team.plan = [*planned, index, *rest]
        values.append(sign_of(seat) * scorer.of_board(table, NO_ONE, seat))
    team.plan = planned
    return max(values)
