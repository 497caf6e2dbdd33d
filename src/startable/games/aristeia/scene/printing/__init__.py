"""Aristeia! on paper: the boards, a summary of each scenario, the tracks, the dice, the tokens and the cards."""

import math

from startable.games.aristeia.rules import dice
from startable.games.aristeia.rules.box import PLAYERS, TEAM_SIZE, Box
from startable.games.aristeia.rules.scenario import Scenario
from startable.games.aristeia.scene import art, glossary, words
from startable.games.aristeia.scene.printing import arena, cards, tokens
from startable.games.aristeia.schema import Content, Options
from startable.kit.drawing.paper import forms
from startable.kit.drawing.paper.parts import WIDTH, Board, PrintSet, Sheets, Strip
from startable.kit.drawing.paper.shapes import beside, scaled, stack
from startable.kit.drawing.paper.typesetting import Bold, Icon, Para, Typesetter
from startable.kit.drawing.phrases import listed

_GAP = Strip("", 5)


def print_set(content: Content, setter: Typesetter) -> PrintSet:
    boxes = [Box(Options(scenario=key), content) for key in content.scenarios]
    box, scenarios = boxes[0], [each.scenario for each in boxes]
    sides = {content.scenarios[scenario.id].board: scenario for scenario in scenarios}
    faces = {
        key: [Icon(cards.die(die.colour, dice.read_symbols(face)), 36) for face in die.faces]
        for key, die in content.dice.items()
    }
    needed = _dice_needed(box)
    dice_sources = {die.source for die in content.dice.values()}
    return PrintSet(
        parts=[
            Sheets(name="Tracks", note="Lay it beside the board.", strips=_tracks(setter, scenarios)),
            Sheets(
                name="Dice and States",
                note="To look things up. A copy each helps.",
                sources={*dice_sources, content.core.source, "stand-in"},
                strips=_reference(setter, content, box, faces),
            ),
            *_added_pieces(setter, content, box),
            Sheets(
                name="Scenarios",
                note="Print the one that you play. Its page in the guide has the fine print.",
                sources={
                    s for written in content.scenarios.values() for s in (written.source, written.obstacles_source)
                },
                strips=[arena.summary(setter, content, each) for each in boxes],
            ),
            *(_board(setter, content, key, scenario) for key, scenario in sides.items()),
            *tokens.parts(setter, content, box, scenarios),
            forms.stickers([(faces[key], count) for key, count in needed.items()], dice_sources),
            *cards.parts(setter, content, box),
        ],
        bring=[
            f"Ordinary dice: {listed(f'{count} {key}' for key, count in needed.items())}, or a few of any colour, "
            "rolled one kind at a time. A thread or a ruler, for lines of sight. A table at least 80 cm each way."
        ],
        at_the_table=[
            "Choose a scenario. Lay out its board, and put an obstacle on each hex that its summary lists.",
            f"Draft {TEAM_SIZE} characters each, in picks of 1, 2, 2, 2 and 1. Take their character cards, their "
            "Initiative cards, and their standees in your colour.",
            f"Your deck is your {len(box.standard)} standard Tactics and {box.tactics_kept} of each of your "
            f"characters', chosen in secret. Shuffle it and draw {box.opening_hand}.",
            "To plan, lay your Initiative cards face down in a row, and turn one over in each Turn. Put damage and "
            "State tokens on a character's card, each State with its pink side up.",
        ],
    )


def _added_pieces(setter: Typesetter, content: Content, box: Box) -> list[Sheets]:
    paras = [
        Para(Bold(f"{name}. "), *cards.pictured(content, words.sentence(text)))
        for name, text in glossary.everything(box).values()
    ]
    if not paras:
        return []
    strips = [stack([setter.flow([para], WIDTH), Strip("", 1)]) for para in paras]
    return [Sheets(name="New States, tokens and counters", note="To look things up.", strips=strips)]


def _dice_needed(box: Box) -> dict[str, int]:
    """Enough of each for the largest roll in the content, and one more for what adds to it."""
    pools = [pool for one in box.characters for pool in (one.defense, one.brawn, one.agility)]
    pools += [pool for ability in box.abilities for pool in (ability.pool, *(e.pool for e in ability.effects))]
    return {key: 1 + max(pool.dice.count(die) for pool in pools) for die, key in enumerate(box.die_ids)}


def _board(setter: Typesetter, content: Content, key: str, scenario: Scenario) -> Board:
    picture, size = scaled(arena.board(setter, scenario), arena.VIEW_BOX, arena.HEX / (art.SIZE * math.sqrt(3)))
    played = [written.name for written in content.scenarios.values() if written.board == key]
    return Board(
        name=f"Board {key.upper()}",
        note=f"For {listed(played)}.",
        sources={content.boards[key].source},
        art=picture,
        size=size,
    )


def _tracks(setter: Typesetter, scenarios: list[Scenario]) -> list[Strip]:
    def titled(name: str, body: Strip, width: float = WIDTH) -> Strip:
        return stack([forms.heading(setter, name, width), body])

    points = range(math.ceil((max(scenario.goal for scenario in scenarios) + 4) / 12) * 12)
    rounds = range(1, max(scenario.rounds for scenario in scenarios) + 1)
    cell, half = WIDTH / 12, WIDTH / 2 - 4
    benches = forms.table(setter, ("Infirmary", "Bench"), [("", "")], [WIDTH / 2] * 2, 4, 40, boxed=True)
    recovery = "In Recovery, those in the Infirmary move to the Bench, and take a −2 Energy token."
    return [
        *(
            strip
            for seat in range(PLAYERS)
            for strip in (titled(f"Points of team {seat + 1}", forms.track(setter, points, WIDTH, cell)), _GAP)
        ),
        beside(
            (0, titled("Round", forms.track(setter, rounds, half, cell), half)),
            (WIDTH - half, titled("Turn", forms.track(setter, range(1, TEAM_SIZE + 1), half, cell), half)),
        ),
        _GAP,
        titled("Action points left", forms.track(setter, range(12), WIDTH, cell)),
        _GAP,
        titled("Movement points left", forms.track(setter, range(12), WIDTH, cell)),
        _GAP,
        stack([*benches, setter.flow([recovery], WIDTH)]),
    ]


def _reference(setter: Typesetter, content: Content, box: Box, faces: dict[str, list[Icon]]) -> list[Strip]:
    def rule(name: str, text: str) -> Para:
        return Para(Bold(f"{name}. "), *cards.pictured(content, text))

    meanings = {
        "S": "A success: in combat, 1 damage unless blocked",
        "B": "Blocks a success",
        "!": "Only pays for Switches",
        "CS": "A success that cannot be blocked",
        "CB": "Cancels one opposing die",
    }
    key = setter.flow([Para(*cards.pictured(content, name), f" {text}") for name, text in meanings.items()], 58, gap=1)
    cover = words.pool(box, box.cover)
    core = [
        Para(
            Bold("The board. "),
            "Grey blocks are walls, and stop movement and sight. Obstacles stop only movement. The zones are the "
            "seven clusters of seven. A ziggurat is only light, and scores on the three shaded hexes around it.",
        ),
        rule("Move", f"{box.move_cost} AP for the character's Speed in movement points."),
        rule(box.basic_attack.name, f"Anyone can make it: {words.rule(box, box.basic_attack)}."),
        rule("Leaving an enemy", f"Agility against its Brawn, with {words.pool(box, box.crowd)} for each further one."),
        rule("Sight", "From your best corner to the target's corners: 6 is clear, 2 to 5 limited, fewer none."),
        rule("Cover", f"An attacker or defender right behind an obstacle, blocked hex or character adds {cover}."),
        rule("Tactics", "“Any turn” is the activation of any of your characters. To displace is to shift by one hex."),
        rule("A roll", "Tactics, the throw, Tactics, critical blocks, Switches, Tactics, the result."),
    ]
    effects = {words.state_name(box, name): words.sentence(text) for name, text in words.STATE_RULES.items()}
    effects["Focused"] = f"May be given up before one roll, to add {words.pool(box, box.focus)}."
    effects["±2 Speed, Energy or Initiative"] = "±1 on the blue side."
    effects["After a character's activation"] = "Remove its tokens that show the blue side, and flip the others."
    states = [Para(Bold(f"{name}. "), text) for name, text in effects.items()]
    named = [(name.capitalize(), six) for name, six in faces.items()]
    return [
        beside((0, stack(forms.dice_table(setter, named, 126), 0)), (132, key)),
        _GAP,
        stack([forms.heading(setter, "In the arena"), setter.flow(core, WIDTH)]),
        _GAP,
        stack([forms.heading(setter, "States"), setter.flow(states, WIDTH)]),
    ]
