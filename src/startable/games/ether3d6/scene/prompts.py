"""The headline and its buttons."""

from collections.abc import Iterator

from startable.games.ether3d6.judgement.plan import check_chance
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import HOUSING_NAMES, PRODUCTION, REPLICATION, TRANSFER
from startable.games.ether3d6.scene import words
from startable.games.ether3d6.scene.outlook import Outlook
from startable.kit.drawing.controls import Choice
from startable.kit.drawing.phrases import listed, percent

_WAITING_FOR = {
    "read": "to finish reading",
    "roll": "to settle on their dice",
    "place": "to place their dice",
    "stabilise": "to answer about the stability row",
    "mark": "to mark the sheet",
    "review": "to answer about starting production",
    "produce": "to choose a housing",
}


def headline(look: Outlook) -> str:
    view, sheet = look.view, look.sheet
    if view.phase == "over":
        return "The game is over."
    if not look.legal or view.seat is None:
        return f"Waiting for {listed(look.names[seat] for seat in view.waiting)} {_WAITING_FOR[view.phase]}."
    dice = " ".join(map(str, look.bench.hands[view.seat].dice()))
    if view.phase == "read":
        card = words.card_title(view.cards[0] if view.stage == TRANSFER else view.cards[-1])
        return f"{card}. Read, then continue." + " The clock is stopped." * (view.stage != REPLICATION)
    if view.phase == "roll":
        return f"You rolled {dice}. Hold dice and reroll the rest, or keep them all."
    if view.phase == "place":
        return f"Put a die on each symbol{', in secret' * (view.stage == REPLICATION)}. You have {dice}."
    if view.phase == "mark":
        who = f"Technician {(view.technician or 0) + 1}" if view.owners.count(view.seat) > 1 else "Your turn"
        return f"{who}: mark one lit box, in efficiency or research."
    if view.phase == "stabilise":
        return f"A {sheet.next_stability()} on every symbol! Spend this round on the stability row?"
    if view.phase == "review":
        chance = check_chance(sheet.stability_value(), sheet.rerolls())
        return f"Start production? Each check would pass {percent(chance)} of the time."
    return "The dice fit several housings. Choose one to produce."


def buttons(look: Outlook) -> Iterator[tuple[Choice, bool]]:
    """Each with whether it is the likely one."""
    if not look.legal or look.view.seat is None:
        return
    phase, offer = look.view.phase, look.offer
    if phase == "read":
        yield Choice("Continue", offer(moves.CONTINUE), hotkey="c"), True
    elif phase == "roll":
        note = "Roll every die that is not held." if offer(moves.REROLL) else "Every die is held."
        yield Choice("Reroll", offer(moves.REROLL), note, hotkey="x"), True
        yield Choice("Keep all", offer(moves.KEEP), hotkey="c"), False
    elif phase == "place" and look.view.stage not in (PRODUCTION, TRANSFER):
        note = "Put your highest dice in your empty spaces, from the top."
        yield Choice("Fill the rest", look.the_rest(), note, hotkey="v"), False
    elif phase == "mark":
        yield Choice("Pass", offer(moves.PASS), hotkey="n"), False
    elif phase == "stabilise":
        yield Choice("Stabilise", offer(moves.STABILISE), "Everyone must agree.", hotkey="y"), True
        yield Choice("Decline", offer(moves.DECLINE), "Each technician marks a box instead.", hotkey="n"), False
    elif phase == "review":
        note = "Everyone must agree. Efficiency and stability are then locked."
        yield Choice("Produce", offer(moves.START_PRODUCTION), note, hotkey="y"), True
        yield Choice("Not yet", offer(moves.KEEP_IMPROVING), hotkey="n"), False
    elif phase == "produce":
        for name, action in zip(HOUSING_NAMES, moves.PRODUCE, strict=True):
            if offer(action):
                yield Choice(name.upper(), (action,), f"Produce housing {name.upper()}.", hotkey=name), False
