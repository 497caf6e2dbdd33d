"""A card for each squadmate: shields, health, XP, and where they are in the round."""

from collections.abc import Sequence

from markupsafe import Markup
from msgspec.structs import replace

from startable.engine.scene import Parts
from startable.games.masseffect.rules import unlocks
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.scene import art, figures, portraits, sheet, widgets, words
from startable.games.masseffect.scene.context import SceneContext
from startable.games.masseffect.scene.figures import Load
from startable.games.masseffect.view import MateView
from startable.kit.drawing import controls, placement
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import counted
from startable.kit.drawing.seats import name_tag


def draw(ctx: SceneContext) -> Parts:
    page = ctx.page
    unplaced = [replace(mate, cell=None, drone=None) for mate in page.squad]  # so that a step changes nothing
    loads = {mate.id: figures.of(ctx.mission, mate).load for mate in page.squad if mate.carrying is not None}
    return _cards(ctx.box, unplaced, loads, ctx.names, page.turn if page.round else None, ctx.view.unlocked)


@memoized
def _cards(
    box: Box,
    squad: list[MateView],
    loads: dict[str, Load | None],
    names: Sequence[str],
    turn: int | None,
    unlocked: list[str],
) -> Parts:
    cards: Parts = {}
    for place, mate in enumerate(squad):
        state = "Ready" if turn is None else _state(mate, place == turn)
        cards[f"squad-{place}"] = _card(
            box, mate, loads.get(mate.id), place, names[mate.seat] if box.players > 1 else None, state, unlocked
        )
    return cards


def _state(mate: MateView, current: bool) -> str:
    if not mate.health:
        return "Down"
    return "Playing" if current else "To play" if mate.due else "Done"


@memoized
def _card(
    box: Box, mate: MateView, load: Load | None, place: int, player: str | None, state: str, unlocked: list[str]
) -> Markup:
    own, foreseen = box.sheet_named[mate.id], box.card_named.get(mate.hazard or "")
    facts = [
        f"{own.name}{f', played by {player}' if player else ''}: {state.lower()}",
        f"Shields {mate.shields} of {mate.full_shields}, health {mate.health} of {own.health}.",
        f"{words.TRACKS[own.core]} {mate.charge} of {own.track}. XP {mate.xp} of {unlocks.XP_TO_UNLOCK}.",
        load and f"Carries the {load[0]}.",
        mate.renegade_tokens and f"{counted(mate.renegade_tokens, 'Renegade token')}.",
        foreseen and f"Foreseen hazard card, {foreseen.name}: {words.card(box, foreseen)}.",
        *(f"{ability.name}: {words.ability(ability)}" for ability in sheet.boxes_of(own, unlocked)),
    ]
    tip = controls.explained("\n".join([str(fact) for fact in facts if fact]))
    style = f"panel mate at-{place}" + " current" * (state == "Playing") + " down" * (not mate.health)
    return h.div(tip, placement.pinned(), class_=style)[
        portraits.icon(own),
        h.b[own.name, art.symbol_icon(load[1]) if load else h.small[f"XP {mate.xp}"]],
        h.p(".life")[
            widgets.pips(mate.health, own.health, "health"),
            h.b[mate.health],
            mate.health < own.health and h.i[f"/{own.health}"],
        ],
        h.p(".guard")[widgets.pips(mate.shields, mate.full_shields, "shields"), h.b[mate.shields]],
        h.p(".status")[
            h.span(".chip.seen")[foreseen.name] if foreseen else h.span(".chip")[state],
            player is not None and name_tag(mate.seat, player),
        ],
    ]
