"""Mistakes in The Void's content that its types cannot catch."""

from collections.abc import Iterator

from startable.engine.content import namesakes
from startable.engine.errors import Mistake
from startable.games.void.rules.box import cards_needed
from startable.games.void.schema import Content

_FEWEST_PLAYERS = 2


def mistakes(content: Content) -> Iterator[Mistake]:
    cards = sum(card.count for card in content.cards.values())
    needed = cards_needed(_FEWEST_PLAYERS, content.hand.size)
    if cards < needed:
        yield Mistake("cards", f"too few: the grid, two hands and a pile need {needed} cards, but there are {cards}.")
    if "technology" in content.cards:
        yield Mistake("cards.technology", "that id belongs to the card in the centre. Choose another.")
    if "first_player" in content.artifacts:
        yield Mistake("artifacts.first_player", "that id is the name of a metric. Choose another.")
    yield from namesakes("cards", content.cards)
    yield from namesakes("artifacts", content.artifacts)
    yield from _energy(content)


def _energy(content: Content) -> Iterator[Mistake]:
    energy, costs = content.energy, content.costs
    if energy.start > energy.cap:
        yield Mistake("energy.start", f"expected at most energy.cap, {energy.cap}, not {energy.start}.")
    elif (most := energy.start + max(energy.head_start, default=0)) > energy.cap:
        yield Mistake("energy.head_start", f"with energy.start it makes {most}, above energy.cap, {energy.cap}.")
    for action, cost in (("advance", costs.advance), ("discover", costs.discover)):
        if cost >= energy.cap:
            problem = f"expected less than energy.cap, {energy.cap}, not {cost}: a pawn with no energy goes outside."
            yield Mistake(f"costs.{action}", problem)
