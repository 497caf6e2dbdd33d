"""The headline and its buttons."""

from collections.abc import Iterator, Sequence

from startable.games.masseffect.rules import dice, harm, pieces, terrain
from startable.games.masseffect.rules.box import END_TURN, KEEP_NONE, STOP
from startable.games.masseffect.scene.context import SceneContext
from startable.games.masseffect.view import View
from startable.kit.drawing.controls import Choice
from startable.kit.drawing.phrases import CLICK, CLICK_CAPITAL, counted

_ASKS = {
    "react": f"The enemy reacts: {CLICK} the hex that it steps to.",
    "activate": f"These are equally near: {CLICK} the one that acts first.",
    "strike": f"They are equally hurt: {CLICK} the squadmate who takes the hit.",
    "unlock": "Choose an ability to unlock.",
    "story": "Read the story, and choose what the squad does.",
    "claim": "Take the Renegade victory, or play on for Paragon?",
    "change": f"{CLICK_CAPITAL} the face that the die turns to.",
}
_WAITS = {
    "deploy": "is placing the squad",
    **dict.fromkeys(("react", "activate", "strike"), "is resolving the enemies' turn"),
    "unlock": "is unlocking an ability",
    "story": "is making a choice",
    "claim": "is deciding whether to play on",
}


def headline(view: View, ctx: SceneContext, names: Sequence[str]) -> str:
    assert view.deciding is not None
    name, left = ctx.sheet.name, ctx.page.whites_to_place
    if not ctx.legal:
        return f"{names[view.deciding]} {_WAITS.get(view.phase, f'is playing {name}')}."
    if view.phase in _ASKS:
        return _ASKS[view.phase]
    if view.phase == "deploy":
        opening = ctx.page.story and not any(mate.cell for mate in ctx.page.squad if mate.seat == view.seat)
        verb = f"Read the story, then {CLICK}" if opening else CLICK_CAPITAL
        return f"{verb} the hex where {ctx.name_of(view.subject)} starts."
    if view.phase == "keep":
        return f"{name} may keep one die as it lies: {CLICK} it, or roll them all."
    if view.phase == "walk":
        far = counted(view.offers["walk"].points, "hex")
        return f"{CLICK_CAPITAL} where {ctx.name_of(view.subject)} goes: up to {far}."
    if view.phase == "aim":
        ability = ctx.box.ability_named[str(view.subject)]
        return f"{ability.name}: {CLICK} {_TARGETS.get(ability.effect, 'a marked hex')}."
    if left:
        return f"{name} has {counted(left, 'die')} to spend: {CLICK} a lit hex or a Sheet box."
    return f"{name}'s dice are spent. " + ("Use what is left, or end the turn." if ctx.uses else "End the turn.")


_TARGETS = {
    pieces.ATTACK: "a marked enemy",
    pieces.ORDER: "the squadmate who moves",
    pieces.HAND_OVER: "the squadmate who takes it",
    pieces.PUT_DOWN: "your own hex",
    pieces.FLY: "where the drone goes",
    pieces.AVOID: "the squadmate whose hazard card is discarded",
    **dict.fromkeys((pieces.HEAL, pieces.SHIELD, pieces.REVIVE), "a marked squadmate"),
}


def buttons(ctx: SceneContext) -> Iterator[tuple[Choice, bool]]:
    """The buttons beside the headline, each with whether it is the likely choice."""
    if KEEP_NONE in ctx.legal:
        yield Choice("Roll them all", (KEEP_NONE,), hotkey="r"), True
    elif STOP in ctx.legal:
        yield Choice("Stop here", (STOP,), hotkey="s"), True
    elif ctx.legal and ctx.view.phase == "act":
        yield _end_turn(ctx), END_TURN in ctx.legal


def _end_turn(ctx: SceneContext) -> Choice:
    """The End turn button. It first places any unspent dice for no effect, the least valuable first."""
    page, discard = ctx.page, ctx.box.ability_named["discard"]
    whites = [die for die in discard.fits if die < dice.BLUE for _ in range(page.pool.get(dice.NAMES[die], 0))]
    wasted = [discard.place[die] for die in whites[: page.whites_to_place]]
    blue = any(die >= dice.BLUE for uses in ctx.uses.values() for die in uses)
    leak = ctx.land.marks[ctx.land.cells[str(ctx.mate.cell)]] == terrain.COOLANT
    warnings = [
        f"{ctx.sheet.name} still has {counted(len(wasted), 'die')} to spend." * bool(wasted),
        f"The coolant leak here will deal {harm.COOLANT_DAMAGE} damage." * leak,
    ]
    note = "Reveals your hazard card." + " A Paragon die is unused, and goes to the next squadmate." * blue
    return Choice("End turn", (*wasted, END_TURN), note, " ".join(filter(None, warnings)), hotkey="e")
