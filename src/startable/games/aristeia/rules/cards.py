"""Tactics as cards: decks, hands and discards."""

from startable.engine.chance import DEAL
from startable.engine.world import emit
from startable.games.aristeia import events
from startable.games.aristeia.rules import pieces
from startable.games.aristeia.rules.pieces import NOTHING, Ability, Character, holds
from startable.games.aristeia.rules.table import AbilityQuestion, Table
from startable.games.aristeia.rules.teams import Team


def without_one(cards: list[int], card: int) -> list[int]:
    rest = cards.copy()
    rest.remove(card)
    return rest


def shuffled(table: Table, cards: list[int]) -> list[int]:
    deck = sorted(cards)
    table.chance.shuffle(DEAL, deck)
    return deck


def possible_tactics(table: Table, team: Team) -> list[list[Ability]]:
    """The Tactics that this team might hold and play, by trigger, judged from public facts."""
    box = table.box
    tactics = [box.tactics[card] for card in sorted(set(box.standard))]
    for fighter in team.fighters:
        tactics += fighter.character.tactics
    possible: list[list[Ability]] = [[] for _ in pieces.TRIGGERS]
    for tactic in tactics:
        if tactic.name.casefold() not in table.scenario.bans:
            possible[tactic.trigger].append(tactic)
    return possible


def _kept_of(character: Character, kept: list[int]) -> int:
    return sum(holds(kept, tactic.index) for tactic in character.tactics)


def keepable(table: Table, team: Team) -> list[Ability]:
    """The Tactics that can still go into a deck that is being built."""
    found: list[Ability] = []
    for fighter in team.fighters:
        if _kept_of(fighter.character, team.kept) < table.box.tactics_kept:
            for tactic in fighter.character.tactics:
                if not holds(team.kept, tactic.index):
                    found.append(tactic)
    return found


def keep_by_lot(table: Table, team: Team, most: int) -> None:
    """Adds Tactics by lot to those kept, until there are `most` or no more can be kept."""
    choices, kept = keepable(table, team), team.kept.copy()
    while choices and len(kept) < most:
        tactic = choices.pop(table.chance.between(DEAL, 0, len(choices) - 1))
        kept.append(tactic.index)
        if _kept_of(table.box.characters[tactic.owner], kept) >= table.box.tactics_kept:
            choices = [other for other in choices if other.owner != tactic.owner]
    team.kept = sorted(kept)


def _gains_cards(tactic: Ability) -> bool:
    return any(effect.verb in ("draw", "recover") for effect in tactic.effects)


def _reshuffled(table: Table, team: Team, by_tactic: bool) -> list[int]:
    """The discards that would make a new deck.

    A Tactic's draw leaves out the cards that draw or take cards back, or they could bring each other back for ever.
    """
    if not table.scenario.reshuffle:
        return NOTHING
    return [card for card in team.discards if not (by_tactic and _gains_cards(table.box.tactics[card]))]


def can_draw(table: Table, team: Team, by_tactic: bool) -> bool:
    return bool(team.deck or _reshuffled(table, team, by_tactic))


def draw(table: Table, seat: int, wanted: int, by_tactic: bool = False) -> None:
    team = table.teams[seat]
    drawn: list[int] = []
    while len(drawn) < wanted and can_draw(table, team, by_tactic):
        if not team.deck:
            team.deck = shuffled(table, _reshuffled(table, team, by_tactic))
            team.discards = [card for card in team.discards if card not in team.deck]
            emit(table, events.Reshuffled(seat))
        drawn.append(team.deck[-1])
        team.deck = team.deck[:-1]
    if drawn:
        team.hand = sorted(team.hand + drawn)
        table.revealed()
        emit(table, events.Drew(seat, len(drawn)))


def discard(table: Table, seat: int, tactic: Ability) -> None:
    team, card = table.teams[seat], tactic.index
    team.hand = without_one(team.hand, card)
    team.discards = [*team.discards, card]
    if card in team.shown:
        team.shown = without_one(team.shown, card)
    if tactic.owner != pieces.NO_ONE and card not in team.seen:
        team.seen = sorted([*team.seen, card])
    table.revealed()


def recoverable(table: Table, seat: int) -> list[int]:
    """The discards that can be taken back. A card that itself takes cards back cannot, or two would loop for ever."""
    tactics = table.box.tactics
    cards = sorted(set(table.teams[seat].discards))
    return [card for card in cards if not any(effect.verb == "recover" for effect in tactics[card].effects)]


class Discard(AbilityQuestion):
    """Pays for a Switch with a card."""

    def options(self, world: Table) -> list[str]:
        return [f"card {world.box.tactics[card].id}" for card in sorted(set(world.teams[self.seat].hand))]

    def always_asks(self) -> bool:
        return True

    def choose(self, world: Table, action: str) -> None:
        tactic = world.box.tactic_in(action)
        discard(world, self.seat, tactic)
        emit(world, events.Discarded(self.seat, tactic.index))


def force_discards(table: Table, seat: int, cause: Ability, amount: int, by_lot: bool) -> None:
    team = table.teams[seat]
    for _ in range(min(amount, len(team.hand))):
        if by_lot:
            card = team.hand[table.chance.between(DEAL, 0, len(team.hand) - 1)]
            discard(table, seat, table.box.tactics[card])
            emit(table, events.ForcedToDiscard(seat, card, cause.index, True))
        else:
            table.push(ForcedDiscard(seat, pieces.NO_ONE, pieces.NO_ONE, cause.index))


class ForcedDiscard(Discard):
    """Gives up a card because an effect says so. Being asked shows only that the hand is not empty."""

    def choose(self, world: Table, action: str) -> None:
        tactic = world.box.tactic_in(action)
        discard(world, self.seat, tactic)
        emit(world, events.ForcedToDiscard(self.seat, tactic.index, self.ability, False))


class Recover(AbilityQuestion):
    """Takes a discarded card back into the hand."""

    def options(self, world: Table) -> list[str]:
        return [f"card {world.box.tactics[card].id}" for card in recoverable(world, self.seat)]

    def choose(self, world: Table, action: str) -> None:
        team, card = world.teams[self.seat], world.box.tactic_in(action).index
        team.discards = without_one(team.discards, card)
        team.hand = sorted([*team.hand, card])
        team.shown = sorted([*team.shown, card])
        emit(world, events.Recovered(self.seat, card))
