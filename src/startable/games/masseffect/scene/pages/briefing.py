"""Choosing a mission: the campaign map, and a briefing for each mission that is open."""

from collections.abc import Sequence

from markupsafe import Markup

from startable.games.masseffect.rules import missions
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.missions import Mission, Objective
from startable.games.masseffect.scene import (
    art,
    campaign_map,
    cargo_art,
    cargo_words,
    enemy_art,
    portraits,
    standing,
    task_words,
    words,
)
from startable.games.masseffect.scene.pages import backdrop, frame, map_preview, route
from startable.games.masseffect.scene.pages.route import History
from startable.kit.drawing import controls, placement
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import capital
from startable.kit.drawing.pictures import picture

_MAP = "#map"
"""The word of the campaign map's slide. The others have their missions' ids, which hold no such sign."""
_FLIP = h.button(".me-flip", placement.toggle("#ground", 2), type="button", aria_label="Show the map and the enemies")[
    h.span["Objectives"], h.span["Map and enemies"]
]
"""A phone shows a briefing in two halves. Its word is on beside the mission's."""
_AIM = "The arrows lead from a first mission to a final one. Win that, and the campaign is won."


@memoized
def choice(box: Box, history: History, chooser: str | None) -> str:
    """`chooser` is the name of who chooses, unless that is the viewer."""
    offered = route.open_missions(box, history)
    slides = [_overview(box, history, offered, chooser)]
    for mission, following in zip(offered, [*offered[1:], offered[0]], strict=True):
        play = h.button(".primary", type="button", data_act=mission.choose)[f"Play {mission.name}"]
        foot = (
            frame.to_slide("All missions", _MAP),
            len(offered) > 1
            and frame.to_slide(h.span["Next briefing", h.span(".me-wide")[f": {following.name}"]], following.id),
            frame.note(chooser and f"{chooser} chooses."),
            chooser is None and play,
        )
        slides.append(frame.slide(mission.id, "me-briefing", _briefing(box, history, mission), foot, _FLIP))
    return frame.page(frame.MISSIONS, slides, _MAP)


@memoized
def chosen(box: Box, history: History, mission: Mission) -> str:
    foot = (frame.note(None), frame.to_page("To the squad", frame.SQUAD, True))
    slide = frame.slide(None, "me-briefing", _briefing(box, history, mission), foot, _FLIP)
    return frame.page(frame.BRIEFING, slide, arrival="never")


def _overview(box: Box, history: History, offered: Sequence[Mission], chooser: str | None) -> Markup:
    entries = (
        h.button(".me-option.me-entry", placement.go_to(mission.id), type="button")[
            portraits.icon(box.sheet_named[mission.loyalty_of]) if mission.loyalty_of else campaign_map.badge(mission),
            h.b[mission.name, h.i[f" {route.kind(box, mission)}"]],
            h.small[mission.data.summary],
        ]
        for mission in offered
    )
    heading = frame.heading("The campaign", "Where next?" if history else "Choose a way in")
    outset = not history and (h.p(".me-small")[_AIM], backdrop.banner("night"))
    body = (h.div(".me-entries")[heading, entries, outset], campaign_map.draw(box, history, offered))
    foot = (
        bool(history) and frame.to_page("Record and save", frame.RECORD),
        frame.note(
            f"{chooser} chooses, and you can read the briefings." if chooser else "Open a mission for its briefing."
        ),
    )
    return frame.slide(_MAP, "me-overview", body, foot)


def _briefing(box: Box, history: History, mission: Mission) -> h.Node:
    rounds = standing.expected_rounds(box, mission)
    failure = f"It fails if {box.sheets[0].name} is downed, or after about {rounds} rounds."
    return (
        summary(mission, f"Briefing · {route.kind(box, mission)}"),
        map_preview.draw(box, mission),
        h.div(".me-orders")[
            h.h3["Objectives and rewards"],
            (_objective(box, mission, objective) for objective in mission.objectives),
            h.p(".me-small")[f"{failure} {route.stakes(box, history, mission)}"],
        ],
        _enemies(box, mission),
    )


def summary(mission: Mission, kicker: str) -> Markup:
    image = mission.data.image
    return h.div(".me-summary")[
        frame.heading(kicker, mission.name),
        bool(image) and h.svg(".me-scene", viewBox="0 0 3 2", aria_hidden="true")[picture(image, 0, 0, 3, 2)],
        h.p[mission.data.summary],
    ]


def orders(box: Box, mission: Mission) -> h.Node:
    """The objectives, the things to carry and the enemies, as a briefing gives them."""
    objectives = [_objective(box, mission, objective) for objective in mission.objectives]
    return objectives, _enemies(box, mission)


def _objective(box: Box, mission: Mission, objective: Objective) -> Markup:
    points = f"+{objective.readiness} War Readiness" * bool(objective.readiness)
    reward = capital(route.lasting_reward(box, mission, objective.role))
    remark = "Needed before any victory" if objective.role == missions.PRELIMINARY else reward
    is_listed = objective.in_order and bool(objective.text.strip())
    steps = is_listed and h.Tag("ol")[(h.li[capital(step)] for step in task_words.steps(objective))]
    return h.div(class_=["me-goal", objective.role])[
        h.b[route.title(objective)],
        h.strong[points],
        h.p[task_words.text(objective)],
        steps,
        bool(remark) and h.small[remark],
    ]


def _things(mission: Mission) -> h.Node:
    return (
        h.p(".me-small.me-thing")[
            art.symbol_icon(cargo_art.symbol_id(thing.data)),
            h.span[h.b[f"{thing.name}. "], cargo_words.rule(mission, thing)],
        ]
        for thing in cargo_words.kinds(mission)
    )


def _enemies(box: Box, mission: Mission) -> Markup:
    """The elites, and the strongest minion of each type."""
    minions = {box.kinds[index].type: box.kinds[index] for index in mission.bag}
    figures = (
        h.li(class_={"me-elite": kind.elite})[
            h.span(controls.explained(f"{kind.name}: {words.enemy(kind)}."))[
                art.symbol_icon(enemy_art.symbol_id(box, kind)),
                h.b[kind.name],
                h.small[f"{'elite, ' * kind.elite}attack\N{NO-BREAK SPACE}{kind.attack}"],
            ]
        ]
        for kind in [*dict.fromkeys(mission.elites), *minions.values()]
    )
    return h.div(".me-enemies")[_things(mission), h.h3[f"{mission.faction.name} forces"], h.ul[figures]]
