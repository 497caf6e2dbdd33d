"""Dealing afresh what a seat cannot know: decks, the rival's hand and kept Tactics, and the rival's plan."""

from startable.engine.chance import DEAL
from startable.games.aristeia.rules import cards
from startable.games.aristeia.rules.table import Table, Team


def redeal(table: Table, seat: int | None) -> None:
    for other, team in enumerate(table.teams):
        if other == seat:
            team.deck = cards.shuffled(table, team.deck)
        else:
            _guess_cards(table, team)
            _guess_plan(table, team)


def _guess_cards(table: Table, team: Team) -> None:
    kept = len(team.kept)
    team.kept = team.seen
    while len(team.kept) < kept:
        choices = cards.keepable(table, team)
        team.kept = sorted([*team.kept, choices[table.chance.between(DEAL, 0, len(choices) - 1)].index])
    if not team.deck and not team.hand:
        return
    unseen = table.box.standard + team.kept
    for card in team.discards + team.shown:
        unseen.remove(card)
    unseen = cards.shuffled(table, unseen)
    in_deck = len(team.deck)
    team.deck = unseen[:in_deck]
    team.hand = sorted(team.shown + unseen[in_deck:])


def _guess_plan(table: Table, team: Team) -> None:
    known = team.plan[: table.turn]
    rest = cards.shuffled(table, [fighter.index for fighter in team.fighters if fighter.index not in known])
    team.plan = (known + rest)[: len(team.plan)]
