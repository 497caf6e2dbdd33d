"""A side of the board, and each scenario's summary with a small map."""

from startable.games.aristeia import schema
from startable.games.aristeia.rules import dome
from startable.games.aristeia.rules.box import Box, SpecialAction
from startable.games.aristeia.rules.scenario import Scenario
from startable.games.aristeia.scene import art, ground, words
from startable.kit.drawing import hexes
from startable.kit.drawing.paper import forms
from startable.kit.drawing.paper.parts import WIDTH, Strip
from startable.kit.drawing.paper.shapes import QUIET, Palette, beside, fitted, line, stack
from startable.kit.drawing.paper.typesetting import Bold, Para, Typesetter
from startable.kit.drawing.phrases import counted, listed
from startable.kit.drawing.sources import SOURCE_WORDS

HEX = 24.0
"""A printed hex's width from side to side, in millimetres."""
VIEW_BOX = hexes.view_box(dome.GRID.places, art.SIZE, 2)
_MAP = 66.0

PAPER = Palette(
    {
        **dict.fromkeys(("#34376e", "#8d86e0", "#5cb5cc", "#0b0b1c", "#ff4f6d"), "none"),
        "#4a4796": "#e6ebff",
        "#dcd9ff": "#3b4aa0",
        "#07070f": "#8f93a3",
        "#181923": "#c9ccd8",
        "#33354a": "#a4a8b8",
        "#3d3f52": "#8f93a3",
        "#63667e": "#a4a8b8",
        "#22232f": "#7b7f90",
        "#2a5a72": "#c8eee2",
        "#27596b": "#f3f0e4",
        "#b5f0ff": "#146b58",
        "#c9cde0": "#555b66",
    }
)
_GRID = line(hexes.lattice(dome.GRID.places, art.SIZE), "#7b818c", 0.45)
_ZONES = {
    "home": "your home",
    "either-home": "either team's home",
    "any": "any zone",
    "not-home": "any zone but your home",
    "not-rival-home": "any zone but the rival's home",
    "not-scoring": "any zone but the one that scores",
}
_SITE_MOVES = {
    "never": "It never moves.",
    "after-points": "After points are scored, the Underdog picks an empty one.",
    "always": "The Underdog picks an empty one each Round.",
}
_CONTESTS = {
    "zones": "After a Round, whoever has more characters in a zone that is no home holds it. A tie frees it.",
    "ziggurats": "End an activation alone on a ziggurat's shaded spaces to hold it for this Round.",
    "flags": "Each team's flag starts in its home.",
    "human-target": "The counter starts in the central zone.",
    "trophies": "A character gains a Trophy for each Frag, and loses them all when it falls.",
}


def board(setter: Typesetter, scenario: Scenario) -> str:
    """The board, with each hex's name and without the obstacles, which differ by scenario."""
    names = "".join(
        setter.label(name, x, y + 13.2, 3.4, colour=QUIET)
        for cell, (name, (x, y)) in enumerate(zip(dome.NAMES, art.CENTRES, strict=True))
        if cell not in scenario.walls.blocked
    )
    return PAPER(ground.floor(scenario)) + _GRID + PAPER(ground.solids(scenario, obstacles=False)) + names


def summary(setter: Typesetter, content: schema.Content, box: Box) -> Strip:
    scenario, written = box.scenario, content.scenarios[box.scenario.id]
    obstacles = listed(dome.NAMES[cell] for cell in scenario.obstacles) or "none"
    period = "Turn" if written.by_turn else "Round"
    facts = {
        f"Board {written.board.upper()}": f"Obstacles ({SOURCE_WORDS[written.obstacles_source]}): {obstacles}.",
        "Homes": _homes(written),
        "Deploy": _entry(written.deploy),
        "From the Bench": _entry(written.bench),
        "What scores": _site(written).replace("Round", period),
        "Special": " ".join(filter(None, _special(box, written))),
    }
    paras = [Para(written.text, colour=QUIET)] * bool(written.text)
    paras += [Para(Bold(f"{name}. "), text) for name, text in facts.items() if text]
    paras += [
        Para(Bold(f"+{points} "), f"{_moment(way, period)}: {words.way(scenario, way)}.")
        for way, points in scenario.scoring.items()
    ]
    ending = f"At {written.goal} points, {words.ENDS[written.ends]}; or after Round {written.rounds}."
    text = setter.flow([*paras, Para(Bold("The end. "), ending)], WIDTH - _MAP - 4, 3, 0.3)
    plan = PAPER(ground.floor(scenario)) + _GRID + PAPER(ground.solids(scenario))
    picture = Strip(fitted(plan, VIEW_BOX, _MAP, 72), 72)
    whole = stack([forms.heading(setter, written.name), beside((0, picture), (_MAP + 4, text))], 1.5)
    return Strip(whole.art, whole.height + 3, opens_entry=True)


def _moment(way: str, period: str) -> str:
    if way.startswith("frag"):
        return "At once"
    return "After an activation" if way in ("flag-home", "target-token") else f"After a {period}"


def _homes(written: schema.Scenario) -> str:
    if not written.homes:
        return ""
    choices = listed(("+".join(map(str, zones)) for zones in written.homes), "or")
    rival = "picks another" if written.rival_home == "chosen" else "gets what lies opposite"
    return f"The Underdog picks {choices}, and the rival {rival}."


def _entry(entry: schema.Entry) -> str:
    where = f"In {'or beside ' * entry.beside}{_ZONES[entry.zones]}"
    where += "" if entry.centre else ", and never the centre"
    return where + (f", at most {entry.most} to a zone." if entry.most < 4 else ".")


def _site(written: schema.Scenario) -> str:
    if written.site == "none":
        return ""
    zone, ziggurat = "One zone, at first the centre.", "The shaded spaces of one ziggurat, which the Underdog picks."
    first = zone if written.site == "zone" else ziggurat
    scorch = {
        "never": "",
        "occupied": " If anyone ends a Round in it, it is scorched.",
        "always": " Once used, it is scorched.",
    }
    homes = " The homes start scorched." * written.scorch_homes
    barred = " A scorched one is never picked." * bool(homes or written.scorch != "never")
    return f"{first} {_SITE_MOVES[written.site_moves]}{scorch[written.scorch]}{homes}{barred}"


def _special(box: Box, written: schema.Scenario) -> list[str]:
    def action(name: str, terms: SpecialAction) -> str:
        reach = f", range {words.span(terms.nearest, terms.farthest)}" * bool(terms.farthest)
        return f"{name}: {terms.cost} AP{reach}."

    by_contest = {
        "flags": {"Capture": box.capture},
        "human-target": {"Pick up": box.pick_up, "Take": box.take, "Deliver": box.deliver, "Pass": box.throw},
    }
    recovery = written.recovery_draw
    return [
        _CONTESTS.get(written.contest, ""),
        *(action(name, terms) for name, terms in by_contest.get(written.contest, {}).items()),
        "Objectives and the Underdog go by the Turn." * written.by_turn,
        f"A character of the Turn that scores draws {counted(written.runner_draw, 'Tactic')}."
        * bool(written.runner_draw),
        "" if recovery is None else f"In Recovery, draw {counted(recovery, 'Tactic')}.",
        "An empty deck is reshuffled." * written.reshuffle,
        f"Banned: {listed(written.bans)}." * bool(written.bans),
    ]
