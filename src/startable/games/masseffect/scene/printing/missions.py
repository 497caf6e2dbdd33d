"""A mission's page, with its set-up, objectives and trackers, and its map."""

import math

from startable.games.masseffect import schema
from startable.games.masseffect.rules import enemies, missions, terrain
from startable.games.masseffect.rules.box import Box, is_final
from startable.games.masseffect.rules.missions import Mission, Objective
from startable.games.masseffect.rules.pieces import EnemyKind
from startable.games.masseffect.scene import art, cargo_art, cargo_words, floor, task_words, words
from startable.games.masseffect.scene.printing import reference, tokens
from startable.games.masseffect.scene.printing.paper_art import LOW_GROUND, edges_for_paper, for_paper
from startable.games.masseffect.schema import descriptions
from startable.kit.drawing import hexes, pictures
from startable.kit.drawing.paper import forms
from startable.kit.drawing.paper.parts import WIDTH, Board, Part, Sheets, Strip
from startable.kit.drawing.paper.shapes import QUIET, beside, line, scaled, stack
from startable.kit.drawing.paper.typesetting import Bold, Para, Span, Typesetter
from startable.kit.drawing.phrases import listed
from startable.kit.hexes import NO_CELL

HEX = 24.0
"""A printed hex's width from side to side, in millimetres."""
_SIZE = 3.3
_ROUNDS = 15
_TASKS = {
    "hack": "Terminals hacked",
    "search": "Points of interest done",
    "free": "Refugees freed",
    "disable": "Turrets disabled",
    "loot": "Loot taken",
    "escort": "Refugees led to an exit",
    "hunt": "Elites defeated",
    "kill": "Minions defeated",
    "clear": "No enemy is left",
    "reach": "Standing squadmates on exits",
    "enter": "Standing squadmates",
    "hold": "Rounds that the zone was held",
    "round": "The round's number",
    "carry": "In hand or delivered",
    "deliver": "Delivered",
}
_IN_ORDER = (
    "Finish an objective's steps in turn; a finished one stays finished. A token or a thing that only later steps ask "
    "for cannot be worked on, picked up or delivered. Minions and rounds held count from the start of their step."
)
_REWARDS = {
    missions.PRELIMINARY: "It comes before the others.",
    missions.PARAGON: "Victory. Add a blue die to the pool from now on.",
    missions.RENEGADE: "Victory, which stands if you play on and time runs out. Each gains a Renegade token.",
    missions.LOYALTY: "Victory. Unlock the loyalty ability.",
    missions.SECONDARY: "Kept even if you fail.",
}


def title(box: Box, mission: Mission) -> str:
    if mission.loyalty_of:
        return f"{box.sheet_named[mission.loyalty_of].name}'s loyalty: {mission.name}"
    return descriptions.title(mission.id, mission.name)


def parts(setter: Typesetter, box: Box, mission: Mission) -> list[Part]:
    picture, view_box = _map(setter, box, mission), hexes.view_box(mission.land.grid.places, floor.SIZE, 3)
    board, size = scaled(picture, view_box, HEX / (floor.SIZE * math.sqrt(3)))
    name, note = title(box, mission), "Each has a page to write on, and a map."
    return [
        Sheets(
            name=name, series="Missions", note=note, sources={mission.data.source}, strips=_page(setter, box, mission)
        ),
        Board(name=name, series="Missions", note=note, art=board, size=size),
    ]


def _map(setter: Typesetter, box: Box, mission: Mission) -> str:
    land, ground = mission.land, floor.floor_of(mission)
    drawn = art.fill(ground.low_ground, LOW_GROUND) * any(land.low) + for_paper(ground.marks)
    drawn += line(hexes.lattice(land.grid.places, floor.SIZE), "#9aa0aa", 0.6)
    drawn += "".join(
        f'<polyline points="{ground.points(cells)}" {reference.TURRET_LINE}/>' for cells in land.turret_lines.values()
    )
    elites = dict(zip(mission.elite_cells, _named_elites(mission), strict=True))
    for cell, (mark, (x, y)) in enumerate(zip(land.marks, ground.centres, strict=True)):
        if mark in words.TOKENS:
            drawn += art.at(x, y, for_paper(art.token(mark, mission.tokens[cell] or 1)))
        elif mark == terrain.MINION:
            drawn += art.at(x, y, reference.START_MINION)
        elif mark == terrain.START:
            drawn += setter.label("START", x, y, 7.5, bold=True, colour="#1463d6")
        elif cell in elites:
            kind, called = elites[cell]
            drawn += art.at(x, y - 3, tokens.picture(box, kind).art, 0.62)
            drawn += setter.label(called, x, y + 18, 6, room=32, bold=True)
    for thing in mission.things:
        if thing.home != NO_CELL:
            x, y = ground.centres[thing.home]
            drawn += art.at(x, y - 3, for_paper(cargo_art.drawing(thing.data)), 0.85)
            drawn += setter.label(thing.name, x, y + 18, 6, room=32, bold=True)
    for letter in ground.areas:
        x, y = ground.centres[_label_hex(mission, letter)]
        name = [
            Para(Bold(letter), scale=2, colour=QUIET, centred=True),
            Para(ground.area_names.get(letter, ""), colour=QUIET, centred=True),
        ]
        drawn += setter.block(name, (x - 19, y - 20, 38, 38), 7, middle=True)
    locked = [number for number, door in enumerate(land.doors) if land.locked_at_start & door.bit]
    return drawn + edges_for_paper(ground.edges + ground.doors(land, locked))


def _named_elites(mission: Mission) -> list[tuple[EnemyKind, str]]:
    """The mission's elites with their names. Two of a kind are numbered, as their tokens are."""
    elites = mission.elites
    return [
        (kind, kind.name + f" {elites[: place + 1].count(kind)}" * (elites.count(kind) > 1))
        for place, kind in enumerate(elites)
    ]


def _label_hex(mission: Mission, letter: str) -> int:
    """The hex for an area's name: a bare one near its middle, if it has one."""
    land = mission.land
    cells = [cell for cell in range(land.size) if land.letters[cell] == letter]
    return min(
        cells, key=lambda cell: (land.marks[cell] != ".", sum(land.grid.distances[cell][other] for other in cells))
    )


def _page(setter: Typesetter, box: Box, mission: Mission) -> list[Strip]:
    def section(name: str, *body: Strip) -> list[Strip]:
        return [Strip("", 4), stack([forms.heading(setter, name), *body[:1]], 1.2), *body[1:]] if body else []

    objectives = [_objective(mission, objective) for objective in mission.objectives]
    elites: list[list[forms.Cell]] = [
        [
            tokens.picture(box, kind),
            [
                Para(Bold(called), f": attack {kind.attack}"),
                *(Para(words.TAGS[tag], scale=0.85) for tag in kind.tags),
                *[Para(kind.text, scale=0.85, colour=QUIET)] * bool(kind.text),
            ],
            Para(*forms.ticked([f"{shield} damage" for shield in kind.shields])),
        ]
        for kind, called in _named_elites(mission)
    ]
    clock = [
        Para(Bold("Round "), *forms.ticked(range(1, _ROUNDS + 1))),
        Para(
            Bold("Time "),
            *forms.circles(enemies.LAST_CIRCLE),
            f" The round in which the last is marked is your last. If {box.sheets[0].name} is downed, you fail.",
        ),
    ]
    return [
        _opening(setter, mission.data),
        *section("Set up", setter.flow(_set_up(box, mission), WIDTH, _SIZE)),
        *section(
            f"Objectives: all the tasks of one{' step' * mission.in_order} must hold at once",
            *forms.table(setter, (), objectives, (26, 108, 56), _SIZE),
        ),
        *section(
            "Elites: one hit breaks at most one shield", *forms.table(setter, (), elites, (16, 74, 100), _SIZE, 14)
        ),
        *section("The clock", setter.flow(clock, WIDTH, 3.3, 0.8)),
        *section("The story", setter.flow(_triggers(box, mission), WIDTH, _SIZE)),
    ]


def _opening(setter: Typesetter, written: schema.Mission) -> Strip:
    summary = [Para(written.summary, scale=1.2)]
    if not written.image:
        return setter.flow(summary, WIDTH, _SIZE)
    shown = Strip(str(pictures.picture(written.image, 0, 0, 45, 30, 1.5)), 30)
    return beside((0, shown), (49, setter.flow(summary, WIDTH - 49, _SIZE)))


def _set_up(box: Box, mission: Mission) -> list[Para]:
    land, data = mission.land, mission.data
    bag = [f"{mission.bag.count(n)} × {box.kinds[n].name} ({box.kinds[n].level})" for n in dict.fromkeys(mission.bag)]
    laid = {
        "loot, shuffled and face down": terrain.LOOT,
        "terminals": terrain.TERMINAL,
        "points of interest": terrain.INTEREST,
        "refugees": terrain.REFUGEE,
        "things to carry": terrain.CARGO,
        "turrets": terrain.TURRETS,
    }
    things = [f"{name} ({len(land.marked(marks))})" for name, marks in laid.items() if land.marked(marks)]
    things += [f"doors ({len(land.doors)})"] * bool(land.doors) + ["elites"] * bool(mission.elites)
    action = [
        f"Each terminal or point of interest takes {data.effort} of them." * (data.effort > 1),
        "One frees a refugee" * bool(land.marked(terrain.REFUGEE))
        + ", who then follows that squadmate" * mission.escorts
        + "." * bool(land.marked(terrain.REFUGEE)),
        "One locks or unlocks a door on your hex." * mission.opens_doors,
        "One disables a turret." * ("turrets" in data.allows),
    ]
    facts = {
        "Squad": f"It must include {box.sheet_named[mission.loyalty_of].name}." if mission.loyalty_of else "",
        "Hazards": f"Shuffle the {mission.faction.name} deck.",
        "The bag": f"{listed(bag) or 'Empty'}. Draw {len(mission.minion_cells)}, for the spawning hexes with a dot.",
        "On the map": f"As it shows: {listed(things)}." * bool(things),
        "Mission actions": " ".join(filter(None, action)),
        "Steps": _IN_ORDER * mission.in_order,
        "Carrying": f"{cargo_words.CARRYING} One who is downed drops it." * bool(mission.things),
    }
    kinds = [(thing.name, cargo_words.rule(mission, thing)) for thing in cargo_words.kinds(mission)]
    return [Para(Bold(f"{name}. "), text) for name, text in [*facts.items(), *kinds] if text]


def area_names(mission: Mission, letters: str) -> str:
    names = floor.floor_of(mission).area_names
    return listed(f"{letter} ({names[letter]})" if letter in names else letter for letter in letters.upper())


def task_in_words(mission: Mission, task: schema.Task) -> str:
    if task.goal in ("carry", "deliver"):
        kind = mission.data.cargo.get(task.cargo or "")
        return f"{_TASKS[task.goal]}, {kind.name if kind else 'of any thing'}: {task.count}"
    counts_anywhere = task.goal in ("hunt", "kill", "round")
    where = f" in {area_names(mission, task.areas)}" if task.areas and not counts_anywhere else ""
    return _TASKS[task.goal] + where + f": {task.count}" * (task.goal != "clear")


def _objective(mission: Mission, objective: Objective) -> list[forms.Cell]:
    written: schema.Objective = getattr(mission.data, objective.role)
    limits = [f"By the end of round {objective.by_round}."] * bool(written.by_round)
    limits += ["Nobody may be downed."] * written.nobody_down
    tasks = (
        Para(
            f"Step {task.step + 1}. " * objective.in_order + f"{task_in_words(mission, task.data)} ",
            *forms.circles(1 if task.goal == missions.ROUND else task.count),
            colour=QUIET,
        )
        for task in objective.tasks
    )
    reward = [Para(Bold(f"+{written.readiness} War Readiness"))] * bool(written.readiness)
    return [
        Para(Bold(objective.role.capitalize())),
        [Para(task_words.text(objective)), *tasks, *(Para(Bold(limit)) for limit in limits)],
        [*reward, Para(_REWARDS[objective.role], scale=0.9)],
    ]


def _triggers(box: Box, mission: Mission) -> list[Para]:
    paras = []
    for paragraph in mission.story:
        told = paragraph.data
        when = "At the start"
        if told.when:
            when = f"The first time that this holds – {task_in_words(mission, told.when)}"
        elif told.after:
            when = "If you fail" if told.after == "failure" else f"After the {told.after.capitalize()} victory"
        paras.append(Para(f"{when}. Read ", Bold(f"§{paragraph.number}"), "."))
    onward: list[Span] = ["Mark the result, the intel and the War Readiness on the campaign sheet. "]
    if is_final(mission):
        onward.append("Then read your epilogue.")
    elif not mission.loyalty_of:
        onward.append(
            f"Go on to {listed((title(box, box.mission_named[key]) for key in mission.data.leads_to), 'or')}."
        )
    return [*paras, Para(Bold("Afterwards. "), *onward)]
