"""The roll in progress, for the player who has something to decide in it: its dice, its odds and its Switches."""

from collections.abc import Sequence

from markupsafe import Markup

from startable.games.aristeia.events import SideReport
from startable.games.aristeia.rules import dice, from_view, roll_report, roll_states, rolls
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import Ability
from startable.games.aristeia.rules.roll_sides import Roll
from startable.games.aristeia.scene import dice_text, forecasts, roll_words, sprites, words
from startable.games.aristeia.scene.assets import Assets
from startable.games.aristeia.scene.context import SceneContext
from startable.games.aristeia.scene.roll_words import Note
from startable.kit.drawing import controls, placement
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized

_DOINGS = {"attack": "attacks", "leave": "tries to leave", "pass": "passes to", "catch": "tries to catch beside"}


def draw(ctx: SceneContext) -> Markup:
    table, assets = ctx.table, ctx.assets
    roll, report = table.roll, roll_report.report(table)
    if roll.thrown:
        summary = _result(ctx.box, roll) + _caveat(ctx)
    else:
        focus = f"{odds_with_focus(ctx)} " if ctx.asked == "focus" else ""
        summary = (
            f"{forecasts.of_roll(ctx.judgement.odds_cache, table, roll).text}. {focus}Odds are {forecasts.LEFT_OUT}."
        )
    rerolled = ctx.question.target if ctx.asked == "reroll" and ctx.question else None
    sides = []
    for side in report.sides:
        pickable = rerolled == ctx.box.character_ids[side.character] if rerolled else side.seat != ctx.seat
        picks = ctx.legal if pickable and "die" in ctx.verbs else ()
        pool = roll_words.pool_name(ctx.box, report, side)
        sides.append(_side(assets, side, pool, roll.side(side.seat).picked, picks))
    switches = rolls.usable_switches(table, ctx.seat) if ctx.asked == "switches" else []
    return h.section(".panel.desk.tray", placement.pinned(), aria_label="The roll")[
        h.div(".sides")[sides],
        h.p[summary],
        bool(switches)
        and h.div(".switches")[[_switch(assets, switch) for switch in switches if switch.move in ctx.allowed]],
    ]


def odds_with_focus(ctx: SceneContext) -> str:
    """The odds if the viewer gives up Focused for this roll."""
    table = ctx.table.copy_pieces(ctx.table.chance)
    roll_states.use_focus(table, ctx.seat)
    return f"With Focus: {forecasts.of_roll(ctx.judgement.odds_cache, table, table.roll).figures}."


def _seats(roll: Roll) -> list[int]:
    return [roll.seat, 1 - roll.seat][: 1 + roll.opposed()]


def standing(ctx: SceneContext) -> str:
    """What the thrown dice come to, for the viewer."""
    assert ctx.arena.roll is not None
    return outcome(ctx.box, from_view.read_roll(ctx.box, ctx.arena.roll), ctx.seat) + _caveat(ctx)


def outcome(box: Box, roll: Roll, seat: int) -> str:
    won, lost = rolls.outcome(roll)
    if roll.kind != "attack":
        return f"{box.characters[roll.first.fighter].name} would {'succeed' if won else 'fail'}"
    dealt, taken = (won, lost) if roll.seat == seat else (lost, won)
    return f"You would deal {dealt} and take {taken}"


def _caveat(ctx: SceneContext) -> str:
    """What must still happen before the thrown dice are the result."""
    seen = ctx.arena.roll
    if seen is None or seen.done:
        return ""
    if seen.second is not None and any("CB" in side.symbols for side in (seen.first, seen.second)):
        blocks = [rolls.CriticalBlock(seat).options(ctx.table) for seat in _seats(ctx.table.roll)]
        return ", before a critical block" * any(blocks)
    if seen.kind == "pass" and rolls.outcome(roll := ctx.table.roll)[0]:
        return ", if the Dispute is won" * bool(ctx.table.enemies_beside(ctx.table.fighters[roll.goal]))
    return ", counting Stunned" * any(
        side.stunned and "S" in side.symbols for side in (seen.first, seen.second) if side
    )


def occasion(ctx: SceneContext) -> str:
    """What the roll is for."""
    roll = ctx.arena.roll
    assert roll is not None
    name = ctx.name(roll.first.fighter)
    if roll.kind == "action":
        return f"{name} uses {ctx.assets.abilities[roll.action or ''].name}"
    return f"{name} {_DOINGS[roll.kind]} {ctx.name(roll.second.fighter if roll.second else roll.goal)}"


def _result(box: Box, roll: Roll) -> str:
    won, lost = rolls.outcome(roll)
    result = f"deals {won}, takes {lost}" if roll.kind == "attack" else "succeeds" if won else "fails"
    return f"As it stands, {box.characters[roll.first.fighter].name} {result}"


@memoized
def _side(assets: Assets, side: SideReport, pool: str, picked: list[int], picks: Sequence[str]) -> Markup:
    """`picked` dice are about to be thrown again, and `picks` are the actions that name one of the others."""
    box = assets.box
    character, notes = box.characters[side.character], roll_words.notes(box, side)
    shown = [_unthrown(box, kind) for kind in side.unthrown]
    shown += [_die(box, die, "", box.die_moves[die] in picks) for die in side.dice]
    shown += [_die(box, die, "picked", False) for die in picked]
    shown += [_die(box, die, "cancelled", False) for die in side.cancelled]
    given = sum(note.gained for note in notes)
    return h.div(f".side.seat-{side.seat}")[
        h.div(".who")[
            sprites.icon(sprites.figure(character.id, side.seat), "portrait"), h.b[character.name], " ", h.small[pool]
        ],
        h.div(".dice")[shown, given > 0 and h.span(".bonus")[sprites.symbols(given)]],
        notes and h.div(".changes")[[_note(box, note) for note in notes]],
    ]


def _note(box: Box, note: Note) -> Markup:
    added = [sprites.icon(sprites.unthrown(box.die_ids[kind])) for kind in note.dice]
    named = ", ".join(f"{box.die_ids[kind]} die" for kind in note.dice)
    return h.span[
        f"{note.cause}: {note.remark}" if note.remark else note.cause,
        note.lost > 0 and [" −", sprites.symbols(note.lost)],
        bool(added or note.gained) and " +",
        added and h.span(".pip", role="img", aria_label=named)[added],
        note.gained > 0 and sprites.symbols(note.gained),
    ]


def _unthrown(box: Box, kind: int) -> Markup:
    faces = "; ".join(map(roll_words.symbols, box.faces[kind * dice.SIDES : (kind + 1) * dice.SIDES]))
    label = f"{box.die_ids[kind].title()} die, not yet thrown. Faces: {faces}."
    return h.span(".die", controls.explained(label))[sprites.icon(sprites.unthrown(box.die_ids[kind]))]


def _die(box: Box, die: int, fate: str, pickable: bool) -> Markup:
    label = f"{box.die_ids[die // dice.SIDES].title()} die: {roll_words.symbols(box.faces[die])}"
    picture = sprites.icon(sprites.thrown(box, die))
    if pickable:
        return h.button(".die.choice", type="button", data_act=box.die_moves[die], aria_label=label)[picture]
    return h.span(controls.explained(f"{label} ({fate})" if fate else label), class_=["die", fate])[picture]


@memoized
def _switch(assets: Assets, switch: Ability) -> Markup:
    effects = dice_text.pictured(assets.content, words.effects(assets.box, switch))
    spent = words.counter_price(assets.box, switch)
    also = f"for {spent}: " if spent and (switch.cost or switch.discards) else None
    return h.button(type="button", data_act=switch.move)[
        sprites.symbols(switch.cost)
        if switch.cost
        else h.small["Discard a Tactic" if switch.discards else spent or "Free"],
        h.span[switch.name, " ", h.small[also, effects]],
    ]
