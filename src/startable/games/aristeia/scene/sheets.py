"""Whole characters and their Tactics, laid out to be read: for the draft, for building a deck and in the guide."""

from markupsafe import Markup

from startable.engine.steps import NOBODY
from startable.games.aristeia.rules import dice
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import NO_ONE, Character
from startable.games.aristeia.scene import art, dice_text, hand, words
from startable.games.aristeia.scene.assets import Assets
from startable.games.aristeia.scene.context import SceneContext
from startable.games.aristeia.schema import Content
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.sources import source_badge


def _figures(character: Character) -> str:
    return f"Init {character.initiative} · Speed {character.speed} · HP {character.hp}"


@memoized
def _candidate(assets: Assets, character: Character, seat: int, action: tuple[str, ...]) -> Markup:
    inside: list[h.Node] = [
        h.span(".title")[assets.portrait(character, seat), h.span[h.b[character.name], h.small[_figures(character)]]]
    ]
    for line in words.sheet(assets.box, character):
        name, _, text = line.partition(": ")
        inside.append(h.span[h.b[name, " "], dice_text.pictured(assets.content, text)])
    if action:
        return h.button(".candidate.choice", type="button", data_act=action[0])[inside]
    return h.div(class_={"candidate": True, "taken": seat != NOBODY})[inside]


def draft(ctx: SceneContext) -> Markup:
    seats = {member.id: member.seat for member in ctx.members}
    cards = [
        _candidate(ctx.assets, character, seats.get(key, NOBODY), ctx.if_legal(f"draft {key}"))
        for key, character in ctx.assets.characters.items()
    ]
    return h.section(".panel.overlay.draft", aria_label="The characters", tabindex="0")[cards]


def deck_building(ctx: SceneContext, kept: list[str]) -> Markup:
    rows = []
    for fighter in ctx.arena.teams[ctx.seat].fighters:
        character = ctx.assets.characters[fighter.id]
        cards = [(tactic.id in kept, ctx.if_legal(f"keep {tactic.id}")) for tactic in character.tactics]
        rows.append(_tactics_of(ctx.assets, character, ctx.seat, cards))
    return h.section(".panel.overlay.building", aria_label="Your deck")[rows]


@memoized
def _tactics_of(assets: Assets, character: Character, seat: int, cards: list[tuple[bool, tuple[str, ...]]]) -> Markup:
    """For each of its Tactics, `cards` has whether it is kept and the action that would keep it."""
    box = assets.box
    drawn = (
        hand.tactic_card(assets, tactic, next(iter(action), None), "kept" if kept else "left-out")
        for tactic, (kept, action) in zip(character.tactics, cards, strict=True)
    )
    count = h.small[f"{sum(kept for kept, _ in cards)} of {box.tactics_kept}"]
    return h.fragment[h.h2(".title")[assets.portrait(character, seat), character.name, count], h.div(".cards")[drawn]]


def components(content: Content, box: Box) -> str:
    def entry(name: str, lines: list[str], badges: h.Node, picture: h.Node = None) -> Markup:
        return h.li[picture, h.div[h.b[name], (h.p[line] for line in lines), badges]]

    groups: dict[str, list[Markup]] = {"Characters": [], "Tactics": [], "Dice": [], "Scenarios": []}
    for character, written in zip(box.characters, content.characters.values(), strict=True):
        lines, portrait = [_figures(character), *words.sheet(box, character)], art.portrait(written.emblem, NOBODY)
        groups["Characters"].append(entry(character.name, lines, source_badge(written.source), portrait))
    for tactic, card in zip(box.tactics, content.tactics.values(), strict=True):
        name = f"{tactic.name} ({'standard' if tactic.owner == NO_ONE else box.characters[tactic.owner].name})"
        groups["Tactics"].append(entry(name, [words.sentence(words.rule(box, tactic))], source_badge(card.source)))
    for key, die in content.dice.items():
        faces, picture = [face or "blank" for face in die.faces], art.die(die.colour, dice.read_symbols(die.faces[0]))
        groups["Dice"].append(entry(key.title(), [", ".join(faces)], source_badge(die.source), picture))
    for scenario in content.scenarios.values():
        board = content.boards[scenario.board]
        sources = {"rules:": scenario.source, "board:": board.source, "obstacles:": scenario.obstacles_source}
        groups["Scenarios"].append(entry(scenario.name, [], [source_badge(sources[part], part) for part in sources]))
    return h.fragment[([h.h2[title], h.ul(".gallery")[group]] for title, group in groups.items())]
