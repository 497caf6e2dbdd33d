"""ETHER3D6 Takedown in words: what the cards ask for, and the lines of the log."""

from collections.abc import Iterable

from startable.engine.journal import Event
from startable.engine.scene import Words
from startable.games.ether3d6 import events
from startable.games.ether3d6.rules import cards, clock
from startable.games.ether3d6.rules.box import HOUSING_NAMES, SYMBOL_NAMES, Box, faces_in
from startable.games.ether3d6.rules.moves import EFFICIENCY
from startable.games.ether3d6.rules.table import AWARD_NAMES
from startable.games.ether3d6.schema import Card, Content
from startable.games.ether3d6.view import ClockView
from startable.kit.drawing.phrases import counted, listed

LETTERS = [name.upper() for name in HOUSING_NAMES]


def minutes(seconds: float) -> str:
    whole = max(0, -int(-seconds // 1))
    return f"{whole // 60}:{whole % 60:02}"


def paced_rounds(box: Box, setback: int) -> int:
    """How many rounds of the paced clock come before a setback."""
    return int(clock.setback_time(box, setback) / (box.round_seconds * box.tempo))


def time_left(time: ClockView) -> str:
    """The time or the rounds left, after the round that has begun."""
    return minutes(time.left) if time.rounds_left is None else counted(time.rounds_left, "round")


def span_of(faces: int) -> str:
    """A range of faces, as the sheet prints it."""
    each = faces_in(faces)
    return str(each[0]) if len(each) == 1 else f"{each[0]}–{each[-1]}"


def area_name(area: int) -> str:
    return "efficiency" if area == EFFICIENCY else f"housing {LETTERS[area]}"


def card_of(content: Content, name: str) -> Card:
    card: Card = getattr(content.cards, name)
    return card


def card_title(name: str) -> str:
    """A card's title, such as "Setback 2"."""
    return f"{name[:-1].capitalize()} {name[-1]}"


def card_rule(box: Box, name: str, total: int | None) -> str:
    if name.startswith("setback") and (number := int(name[-1])) < cards.LAST_SETBACK:
        rounds = paced_rounds(box, number + 1) - paced_rounds(box, number)
        wait = minutes(box.timers[number - 1] / box.tempo) if box.real_clock else counted(rounds, "round")
        what = "setback 5 ends production for good" if number + 1 == cards.LAST_SETBACK else "the next setback comes"
        return f"In {wait}, {what}."
    return {
        "stage1": "Alone, you start with the sample already copied."
        if box.players == 1
        else "In secret, put a die on each symbol. The highest marks a box.",
        "stage2": "Each round, mark one die each in efficiency or research, or all join in a stability row.",
        "stage3": "Match a housing's research, then pass its stability check. Ship all four to win.",
        "stage4": f"Bring each symbol's three dice to {total or 'the total on this card'} before the timer runs out.",
        "setback5": "The round is lost, and nothing more can be shipped.",
        "outcome1": "The team wins." + " Most awards is the overall winner." * (box.players > 1),
        "outcome2": "A lesser win, shared by all.",
        "outcome3": "Everyone loses.",
    }[name]


def _names(seats: Iterable[int]) -> Words:
    words: Words = []
    for seat in seats:
        words += [" and ", seat] if words else [seat]
    return words


def narrate(box: Box, content: Content, event: Event) -> Words:
    seat = event.seat
    match event.details:
        case events.CardRevealed(card=card, transfer_total=total):
            name = cards.NAMES[card]
            return [f"{card_title(name)}: {card_of(content, name).name}. {card_rule(box, name, total)}"]
        case events.GameEnded(outcome=name):
            return [f"{card_title(name)}: {card_of(content, name).name}."]
        case events.Replicated(symbol=symbol, face=face, seats=seats):
            each = list(dict.fromkeys(seats))
            twice = ", one of them twice" if len(seats) > len(each) > 1 else " twice" * (len(seats) > len(each))
            verb = "marks" if len(each) == 1 else "mark"
            return [*_names(each), f" {verb} {SYMBOL_NAMES[symbol]} with a {face}{twice}."]
        case events.TieBroken():
            return [seat, " wins a tie with the spare dice."]
        case events.Awarded(award=award, tied=tied):
            return [seat, f" earns the {AWARD_NAMES[award]} award{', after a roll-off' * tied}."]
        case events.StabilityDeclined():
            return [seat, " declines the stability row."]
        case events.Stabilised(face=face):
            return [f"The team completes a stability row. Checks need {face} or more."]
        case events.Passed():
            return [seat, " marks nothing."]
        case events.EfficiencyMarked(symbol=symbol, face=face, rerolls=rerolls):
            gain = f" The team now has {counted(rerolls, 'reroll')}." if rerolls else ""
            return [seat, f" marks {SYMBOL_NAMES[symbol]} efficiency with a {face}.{gain}"]
        case events.Researched(symbol=symbol, face=face, housing=housing, boxes_left=left):
            done = "" if left else f" {LETTERS[housing]} is researched."
            return [seat, f" writes {SYMBOL_NAMES[symbol]} {face} in housing {LETTERS[housing]}.{done}"]
        case events.ProductionDeclined():
            return [seat, " wants another round before production."]
        case events.NothingMatched():
            return ["The dice match no housing."]
        case events.StabilityChecked(housing=housing, value=value, dice=dice, passed=passed):
            check = f"Housing {LETTERS[housing]} rolls {listed(dice)} against {value}"
            return [f"{check}, and ", seat, " ships it."] if passed else [f"{check} and is unstable."]
        case events.Transferred(symbols=symbols):
            sent = listed(SYMBOL_NAMES[symbol] for symbol in symbols)
            return [f"The {sent} data is through." if sent else "No data gets through."]
    raise ValueError(f"No words for the event {event.kind}.")
