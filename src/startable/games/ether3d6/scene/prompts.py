"""The headline and its buttons."""

from collections.abc import Iterator

from startable.games.ether3d6.judgement.odds import check_chance
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import HOUSING_NAMES, HOUSINGS, PRODUCTION, REPLICATION, TRANSFER
from startable.games.ether3d6.scene import words
from startable.games.ether3d6.scene.context import SceneContext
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
_POOR_ODDS = 0.3
_AMPLE_ROUNDS = 8


def _odds(ctx: SceneContext) -> float:
    return check_chance(ctx.sheet.stability_value(), ctx.sheet.rerolls())


def headline(ctx: SceneContext) -> str:
    view, sheet = ctx.view, ctx.sheet
    if view.phase == "over":
        return words.result_heading(view.ending, ctx.box.players)
    if not ctx.legal or view.seat is None:
        return f"Waiting for {listed([ctx.names[seat] for seat in view.waiting])} {_WAITING_FOR[view.phase]}."
    dice = "\N{NO-BREAK SPACE}".join(map(str, ctx.pool.hands[view.seat].dice()))
    if view.phase == "read":
        card = words.card_title(view.cards[0] if view.stage == TRANSFER else view.cards[-1])
        return f"{card}. Read, then continue." + " The clock is stopped." * (view.stage != REPLICATION)
    if view.phase == "roll":
        return f"Hold dice and reroll, or keep all. You have {dice}."
    if view.phase == "place":
        return f"Pick a die, then its row{', in secret' * (view.stage == REPLICATION)}. You have {dice}."
    if view.phase == "mark":
        who = f"Technician {(view.technician or 0) + 1}" if view.owners.count(view.seat) > 1 else "Your turn"
        return f"{who}: pick one of your dice, then a yellow box to mark."
    if view.phase == "stabilise":
        return f"A {sheet.next_stability()} on every symbol! Spend this round on the stability row?"
    if view.phase == "review":
        left = words.time_left(view.clock) if view.clock.rounds_left is not None else ""
        return f"Start production{left and f', with {left} left'}? Checks would pass {percent(_odds(ctx))} of the time."
    return "The dice fit several housings. Choose one to produce."


def buttons(ctx: SceneContext) -> Iterator[tuple[Choice, bool]]:
    """The viewer's buttons, each with whether it is the likely choice."""
    if not ctx.legal or ctx.view.seat is None:
        return
    phase, if_legal = ctx.view.phase, ctx.if_legal
    if phase == "read":
        yield Choice("Continue", if_legal(moves.CONTINUE), hotkey="c"), True
    elif phase == "roll":
        note = "Roll every die that is not held." if if_legal(moves.REROLL) else "Every die is held."
        yield Choice("Reroll", if_legal(moves.REROLL), note, hotkey="x"), True
        yield Choice("Keep all", if_legal(moves.KEEP), hotkey="c"), False
    elif phase == "place":
        yield _fill(ctx), False
    elif phase == "mark":
        wasteful = any(offer.actions for housing in range(HOUSINGS) for offer in ctx.offers[housing])
        warning = "You could fill a research box, and production needs them all." * wasteful
        yield Choice("Pass", if_legal(moves.PASS), "Mark nothing this round.", warning, hotkey="n"), False
    elif phase == "stabilise":
        late = ctx.row_costs_the_win
        warning = "Too few rounds would be left to finish research and ship four housings." * late
        note = "Everyone must agree."
        yield Choice("Stabilise", if_legal(moves.STABILISE), note, warning, hotkey=ctx.key("y")), not late
        yield Choice("Decline", if_legal(moves.DECLINE), "Each technician marks a box instead.", hotkey="n"), late
    elif phase == "review":
        yield from _review(ctx)
    elif phase == "produce":
        for name, action in zip(HOUSING_NAMES, moves.PRODUCE, strict=True):
            if if_legal(action):
                label, note = f"Housing {name.upper()}", f"Produce housing {name.upper()}."
                yield Choice(label, (action,), note, hotkey=ctx.key(name)), False


def _fill(ctx: SceneContext) -> Choice:
    """The button that places the remaining dice. In stages 3 and 4 it waits until the starred dice are placed."""
    if ctx.view.stage in (PRODUCTION, TRANSFER) and any(ctx.stars):
        return Choice("Auto-place", (), "Place your starred dice first.", hotkey="v")
    return Choice("Auto-place", ctx.fill_actions(), "Put your highest dice in your empty spaces.", hotkey="v")


def _review(ctx: SceneContext) -> Iterator[tuple[Choice, bool]]:
    time, odds = ctx.view.clock, _odds(ctx)
    rounds = time.left * ctx.box.tempo // ctx.box.round_seconds if time.rounds_left is None else time.rounds_left
    early = odds < _POOR_ODDS and rounds > _AMPLE_ROUNDS
    rash = f"Only {percent(odds)} of checks would pass, and there is time to improve that." * early
    late = "Four housings take four rounds, so after another it will be too late." * (time.rounds_left == HOUSINGS)
    note = "Everyone must agree. Efficiency and stability are then locked."
    yield Choice("Produce", ctx.if_legal(moves.START_PRODUCTION), note, rash, hotkey=ctx.key("y")), not early
    yield Choice("Not yet", ctx.if_legal(moves.KEEP_IMPROVING), "Improve for another round.", late, hotkey="n"), early
