"""Mistakes in The Void's content that its types cannot catch, and keys that the rules would ignore."""

from collections.abc import Iterator
from typing import get_args

from startable.engine.content import duplicate_names
from startable.engine.errors import Mistake
from startable.engine.idle import IdleKey, unread
from startable.games.void.rules.box import cards_needed
from startable.games.void.schema import CardKind, Content, Effect

_MIN_PLAYERS = 2
_TAKE_AN_AMOUNT = ("drain", "refresh")
_SUMS_OF_DOUBLES = {2, 4, 6, 8, 10, 12}

KEYS_BY_CHOICE = {
    CardKind: ("effect", {effect: ("amount",) * (effect in _TAKE_AN_AMOUNT) for effect in get_args(Effect)})
}
"""For the workshop's forms: the keys that go with each effect."""


def mistakes(content: Content) -> Iterator[Mistake]:
    cards = sum(card.count for card in content.cards.values())
    needed = cards_needed(_MIN_PLAYERS, content.hand.size)
    if cards < needed:
        yield Mistake("cards", f"too few: the grid, two hands and a pile need {needed} cards, but there are {cards}.")
    if "technology" in content.cards:
        yield Mistake("cards.technology", "that id belongs to the card in the centre. Choose another.")
    if "first_player" in content.artifacts:
        yield Mistake("artifacts.first_player", "that id is the name of a metric. Choose another.")
    yield from duplicate_names("cards", content.cards)
    yield from duplicate_names("artifacts", content.artifacts)
    energy, costs = content.energy, content.costs
    if energy.start > energy.cap:
        yield Mistake("energy.start", f"expected at most energy.cap, {energy.cap}, not {energy.start}.")
    elif (most := energy.start + max(energy.head_start, default=0)) > energy.cap:
        yield Mistake("energy.head_start", f"with energy.start it makes {most}, above energy.cap, {energy.cap}.")
    for action, cost in (("advance", costs.advance), ("discover", costs.discover)):
        if cost >= energy.cap:
            problem = f"expected less than energy.cap, {energy.cap}, not {cost}: a pawn with no energy goes outside."
            yield Mistake(f"costs.{action}", problem)


def idle_keys(content: Content) -> Iterator[IdleKey]:
    for word, card in content.cards.items():
        if card.effect not in _TAKE_AN_AMOUNT:
            yield unread(f"cards.{word}.amount", f'only drain and refresh take an amount, not "{card.effect}".')
        elif not card.amount:
            problem = f'with no amount, {card.effect} does nothing. Give one, or write effect = "none".'
            yield IdleKey(f"cards.{word}.effect", problem, only_if_written=True)
    for word, artifact in content.artifacts.items():
        key = f"artifacts.{word}"
        if not artifact.sums and not artifact.doubles:
            yield IdleKey(f"{key}.power", "no roll wakes it. Give it `sums`, or doubles = true.", only_if_written=True)
        if artifact.doubles and _SUMS_OF_DOUBLES.issubset(artifact.sums):
            yield unread(f"{key}.doubles", "`sums` already has the sum of every double.")
        for index, total in enumerate(artifact.sums):
            if total in artifact.sums[:index]:
                yield unread(f"{key}.sums.{index}", f"{total} is listed twice, but wakes it only once.")
