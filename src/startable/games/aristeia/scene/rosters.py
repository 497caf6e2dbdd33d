"""Each team's character cards."""

from markupsafe import Markup
from msgspec import Struct

from startable.games.aristeia.rules import dome
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import Character
from startable.games.aristeia.scene import dice_text, members, words
from startable.games.aristeia.scene.assets import Assets
from startable.games.aristeia.scene.context import SceneContext
from startable.games.aristeia.scene.members import Member
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import counted
from startable.kit.drawing.seats import name_tag

_AWAY: dict[int | None, str] = {dome.BENCH: "Bench", dome.INFIRMARY: "Infirmary"}


class _Tally(Struct, frozen=True, array_like=True):
    underdog: bool
    frags: int
    hand_size: int
    deck_size: int
    discards: list[str]


def draw(ctx: SceneContext) -> str:
    arena, own, assets = ctx.arena, ctx.view.own, ctx.assets
    teams = []
    for seat, team in enumerate(arena.teams):
        plan = own.plan if own is not None and seat == ctx.seat else team.revealed
        tally = _Tally(arena.underdog == seat, team.frags, team.hand_size, team.deck_size, team.discards)
        turns = {key: turn for turn, key in enumerate(plan, start=1)}
        cards = [
            _card(assets, member, turns.get(member.id, 0), member.id in arena.activated)
            for member in ctx.members
            if member.seat == seat
        ]
        header = _header(assets.box, seat, ctx.names[seat], tally)
        teams.append(h.section(f".panel.team.seat-{seat}")[header, cards])
    return h.div(".teams")[teams]


@memoized
def _header(box: Box, seat: int, name: str, tally: _Tally) -> Markup:
    discards = ", ".join(box.tactic_named[key].name for key in tally.discards) or "none"
    cards = f"{counted(tally.hand_size, 'Tactic')} in hand, {tally.deck_size} in the deck.\nDiscards: {discards}."
    frags = f"{counted(tally.frags, 'Frag')}: one for each enemy knocked out. They break a tie on points."
    underdog = controls.explained("Underdog: wins ties of Initiative, and makes the scenario's choices.")
    return h.header[
        h.h2[name_tag(seat, name)],
        tally.underdog and h.span(".badge", underdog)["Underdog"],
        h.small(controls.explained(frags))[counted(tally.frags, "Frag")],
        h.small(controls.explained(cards))[counted(tally.hand_size, "card")],
    ]


@memoized
def _sheet(box: Box, character: Character) -> str:
    return dice_text.spelled("\n".join(words.sheet(box, character)))


@memoized
def _card(assets: Assets, member: Member, order: int, done: bool) -> Markup:
    fighter, character = members.fighter_of(assets, member), assets.characters[member.id]
    left, marks = fighter.health(), members.conditions(assets.box, member, fighter)
    if away := _AWAY.get(member.away):
        marks.insert(0, ("away", away, "comes back " + ("when it is activated" if away == "Bench" else "next Round")))
    numbers = f"Init {fighter.initiative()} · Speed {fighter.speed()} · AP {fighter.energy()}"
    notes = "".join(f"{name}: {text}.\n" for _, name, text in marks)
    if order:
        notes = f"{'Acted' if done and not member.active else 'Acts'} in Turn {order}.\n{notes}"
    label = f"{character.name}: {left} of {character.hp} HP\n{numbers}\n{notes}{_sheet(assets.box, character)}"
    style = "active" if member.active else "done" if done else "ready"
    return h.div(f".fighter.{style}", controls.explained(label))[
        assets.portrait(character, member.seat),
        h.div[
            h.div(".line")[
                h.b[character.name],
                h.span(".pips", data_flash=str(fighter.damage))[[h.i] * left, [h.i(".lost")] * fighter.damage],
            ],
            h.div(".line")[[h.span(f".mark.{kind}")[name] for kind, name, _ in marks] or h.small[numbers]],
        ],
        h.span(".order")[order or ""],
    ]
