"""Aristeia!'s pieces in plain lines, for `pack check`."""

from collections.abc import Iterator, Sequence

from startable.games.aristeia.rules import dome
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.rules.scenario import Scenario
from startable.games.aristeia.scene import glossary, words
from startable.games.aristeia.schema import Board, Content, Options, descriptions
from startable.kit.drawing import text_maps
from startable.kit.drawing.phrases import counted, listed


def lines(content: Content, key: str) -> Iterator[str]:
    match key.split("."):
        case ["characters", word]:
            yield from _character(_box(content), word)
        case ["tactics", word]:
            yield from _tactic(_box(content), word)
        case ["states" | "tokens" | "counters", _]:
            yield words.sentence(glossary.everything(_box(content))[key][1])
        case ["core"]:
            box = _box(content)
            yield f"{box.basic_attack.name}: {words.rule(box, box.basic_attack)}."
            cover, crowd, focus = (words.pool(box, pool) for pool in (box.cover, box.crowd, box.focus))
            yield f"Cover: {cover}. Each further enemy: {crowd}. Focused: {focus}."
        case ["dice", word]:
            yield f"Faces: {', '.join(face or 'blank' for face in content.dice[word].faces)}."
        case ["boards", word]:
            yield from _arena(content.boards[word], [])
        case ["scenarios", word]:
            yield from _scenario(content, word)


def _box(content: Content) -> Box:
    return Box(Options(scenario=next(iter(content.scenarios))), content)


def _character(box: Box, word: str) -> Iterator[str]:
    who = box.characters[box.character_ids.index(word)]
    yield f"Initiative {who.initiative}, Speed {who.speed}, Energy {who.energy}, HP {who.hp}."
    yield from (f"{line}." for line in words.sheet(box, who))
    yield f"Tactics: {listed(tactic.name for tactic in who.tactics) or 'none'}."


def _tactic(box: Box, word: str) -> Iterator[str]:
    tactic = box.tactic_named[word]
    if not tactic.copies:
        yield "It is out of the game."
    elif tactic.owner == NO_ONE:
        yield f"A standard Tactic: {counted(tactic.copies, 'copy')} in every deck."
    else:
        yield f"One of {box.characters[tactic.owner].name}'s Tactics."
    yield words.sentence(words.rule(box, tactic))


def _scenario(content: Content, word: str) -> Iterator[str]:
    written, scenario = content.scenarios[word], Scenario(word, content)
    yield descriptions.of_scenario(written)
    yield from (f"+{points}: {words.way(scenario, way)}." for way, points in scenario.scoring.items())
    obstacles = listed(dome.NAMES[cell] for cell in scenario.obstacles) or "none"
    yield f"Board {written.board.upper()}. Obstacles: {obstacles}."
    yield from _arena(content.boards[written.board], scenario.obstacles)


def _arena(board: Board, obstacles: Sequence[int]) -> Iterator[str]:
    marks = dict.fromkeys(range(dome.CELLS), "")
    for zone in dome.ZONES:
        marks |= dict.fromkeys(dome.SITE_CELLS[zone], dome.SITE_NAMES[zone][0])
    marks |= {dome.GRID.cell_at(place): "##" for place in board.blocked} | dict.fromkeys(obstacles, "()")
    yield from text_maps.drawing(dome.GRID, list(marks.values()))
    yield "## is blocked, () an obstacle, and c and 1 to 6 are the zones." + " It has the ziggurats." * board.ziggurats
