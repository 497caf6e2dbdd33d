"""The objectives, the mission's clock and the squad, always in view."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from startable.engine.scene import Company, Parts
from startable.games.masseffect.rules import enemies, growth, missions
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.missions import Objective
from startable.games.masseffect.rules.pieces import Card
from startable.games.masseffect.scene import sheet, words
from startable.games.masseffect.scene.outlook import Outlook
from startable.games.masseffect.view import MateView
from startable.kit.drawing import controls
from startable.kit.drawing.seats import name_tag

_CLOCK = (
    "Every third Escalation card, or an empty deck, marks a circle. The mission fails at the end of the round "
    "in which the third is marked, or at once if Shepard is downed."
)


def draw(look: Outlook, company: Company) -> Parts:
    page, box = look.page, look.box
    mates = (
        _mate(
            box,
            mate,
            look.names[mate.seat] if box.players > 1 else None,
            (place == page.turn and page.round > 0, place == page.on_point),
            look.cards.get(mate.hazard or ""),
            tuple(look.view.unlocked),
        )
        for place, mate in enumerate(page.squad)
    )
    return {
        "sheet": sheet.draw(look),
        "goals": _goals(look, company),
        "squad": str(h.section(".squad", aria_label="The squad")[mates]),
    }


def _goals(look: Outlook, company: Company) -> str:
    page = look.page
    last = look.cards.get(page.last_hazard or "")
    goals = (
        _objective(objective, seen.status, tuple(seen.progress))
        for objective, seen in zip(look.mission.objectives, page.objectives, strict=True)
    )
    clock = f"{page.circles} circles, {page.escalations} escalations, {page.deck_size} cards in the deck. {_CLOCK}"
    return str(
        h.section(".panel.goals", aria_label="Objectives")[
            h.h2[look.mission.name, h.small[f"Round {page.round}" if page.round else ""]],
            list(goals),
            h.p(".clock", controls.explained(clock))[
                "Last round!" if page.circles == enemies.LAST_CIRCLE else "Time",
                sheet.pips(page.circles, enemies.LAST_CIRCLE, "circles", "Failure circles"),
                "Escalation",
                sheet.pips(page.escalations, enemies.ESCALATIONS_TO_RESHUFFLE, "charge", "Escalations"),
            ],
            h.p(".hazard", data_flash=str(len(page.discards)))[
                [h.b[last.name], f": {words.card(last)}"] if last else None
            ],
            look.view.seat is not None
            and _settings(company.settings.get("ties") == "ask", company.wishes.get("aim"), look.box.players > 1),
        ]
    )


@lru_cache(maxsize=2048)
def _objective(objective: Objective, status: str, progress: tuple[int, ...]) -> Markup:
    counts = (
        h.span(class_={"done": done >= task.count})[f"{words.GOALS[task.goal]} {min(done, task.count)}/{task.count}"]
        for task, done in zip(objective.tasks, progress, strict=True)
    )
    heading = "First" if objective.role == missions.PRELIMINARY else objective.role.capitalize()
    reward = {"achieved": " ✓", "forfeited": " ✗"}.get(status, f" +{objective.readiness}" * bool(objective.readiness))
    return Markup(
        h.p(class_=["goal", objective.role, status])[
            h.b[heading, reward], " ", objective.text, status == "open" and h.span(".counts")[counts]
        ]
    )


@lru_cache(maxsize=16)
def _settings(asks: bool, aim: str | None, bots: bool) -> Markup:
    following = {None: missions.PARAGON, missions.PARAGON: missions.RENEGADE}.get(aim)
    return Markup(
        h.div(".wishes")[
            h.button(
                controls.setting("ties", None if asks else "ask"),
                type="button",
                data_tip="Who chooses when enemies are equally near, or their targets equally hurt.",
            )[f"Enemy ties: {'I choose' if asks else 'auto'}"],
            bots
            and h.button(controls.setting("aim", following), type="button", data_tip="The victory that bots play for.")[
                f"Bots: {aim or 'either'}"
            ],
        ]
    )


@lru_cache(maxsize=4096)
def _mate(
    box: Box,
    mate: MateView,
    player: str | None,
    turn: tuple[bool, bool],
    foreseen: Card | None,
    unlocked: tuple[str, ...],
) -> Markup:
    own = box.sheet_named[mate.id]
    current, on_point = turn
    track = words.TRACKS[own.core]
    boxes = (f"{a.name}: {sheet.terms(own, a)}" for a in own.abilities if a.box == "start" or a.id in unlocked)
    if foreseen:
        card = h.span(".chip.seen", controls.explained(f"Foreseen: {words.card(foreseen)}."))[foreseen.name]
    else:
        card = h.span(".chip")["Down" if not mate.health else "Hazard ?" if mate.has_hazard else "Done"]
    return Markup(
        h.div(class_=["panel", "mate", {"current": current, "down": not mate.health}])[
            h.p(".who", controls.explained("\n".join([f"{own.name}. {words.CORES[own.core]}", *boxes])))[
                sheet.portrait(box, own), h.b[own.name], on_point and h.span(".chip.point")["On Point"]
            ],
            h.p(data_flash=f"{mate.shields} {mate.health}")[
                sheet.pips(mate.shields, mate.full_shields, "shields", "Shields"),
                sheet.pips(mate.health, own.health, "health", "Health"),
                h.b[mate.health],
            ],
            h.p[
                track.split()[0],
                sheet.pips(mate.charge, own.track, "charge", track),
                "XP",
                sheet.pips(mate.xp, growth.XP_TO_UNLOCK, "xp", "Experience"),
            ],
            h.p[
                card,
                bool(mate.renegade_tokens)
                and h.span(
                    ".chip.token",
                    controls.explained(f"Renegade tokens: {mate.renegade_tokens}. Each turns a die to any face."),
                )[f"R{mate.renegade_tokens}"],
                player is not None and name_tag(mate.seat, player),
            ],
        ]
    )
