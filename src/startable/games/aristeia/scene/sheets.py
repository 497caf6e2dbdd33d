"""Whole characters and their Tactics, laid out to be read: for the draft, for building a deck and in the guide."""

from markupsafe import Markup

from startable.engine.steps import NOBODY
from startable.games.aristeia.rules import dice
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import NO_ONE, Character
from startable.games.aristeia.scene import art, hand, lettering, words
from startable.games.aristeia.scene.catalogue import Catalogue
from startable.games.aristeia.scene.context import SceneContext
from startable.games.aristeia.schema import Content
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.sources import source_badge


def _figures(character: Character) -> str:
    return f"Init {character.initiative} · Speed {character.speed} · HP {character.hp}"


@memoized
def _candidate(catalogue: Catalogue, character: Character, seat: int, action: tuple[str, ...]) -> Markup:
    inside: list[h.Node] = [
        h.span(".title")[catalogue.portrait(character, seat), h.span[h.b[character.name], h.small[_figures(character)]]]
    ]
    for line in words.sheet(catalogue.box, character):
        name, _, text = line.partition(": ")
        inside.append(h.span[h.b[name, " "], lettering.pictured(catalogue.content, text)])
    if action:
        return h.button(".candidate.choice", type="button", data_act=action[0])[inside]
    return h.div(class_={"candidate": True, "taken": seat != NOBODY})[inside]


def draft(look: SceneContext) -> Markup:
    seats = {member.id: member.seat for member in look.members}
    cards = [
        _candidate(look.catalogue, character, seats.get(key, NOBODY), look.if_legal(f"draft {key}"))
        for key, character in look.catalogue.characters.items()
    ]
    return h.section(".panel.overlay.draft", aria_label="The characters", tabindex="0")[cards]


def deck_building(look: SceneContext, kept: list[str]) -> Markup:
    rows = []
    for fighter in look.arena.teams[look.seat].fighters:
        character = look.catalogue.characters[fighter.id]
        cards = [(tactic.id in kept, look.if_legal(f"keep {tactic.id}")) for tactic in character.tactics]
        rows.append(_tactics_of(look.catalogue, character, look.seat, cards))
    return h.section(".panel.overlay.building", aria_label="Your deck")[rows]


@memoized
def _tactics_of(
    catalogue: Catalogue, character: Character, seat: int, cards: list[tuple[bool, tuple[str, ...]]]
) -> Markup:
    """For each of its Tactics, `cards` has whether it is kept and the action that would keep it."""
    box = catalogue.box
    drawn = (
        hand.tactic_card(catalogue, tactic, next(iter(action), None), "kept" if kept else "left-out")
        for tactic, (kept, action) in zip(character.tactics, cards, strict=True)
    )
    count = h.small[f"{sum(kept for kept, _ in cards)} of {box.tactics_kept}"]
    return h.fragment[
        h.h2(".title")[catalogue.portrait(character, seat), character.name, count], h.div(".cards")[drawn]
    ]


def components(content: Content, box: Box) -> str:
    def entry(name: str, lines: list[str], badges: h.Node, picture: h.Node = None) -> Markup:
        return h.li[picture, h.div[h.b[name], (h.p[line] for line in lines), badges]]

    characters = (
        entry(c.name, [_figures(c), *words.sheet(box, c)], source_badge(piece.source), art.portrait(piece.emblem, -1))
        for c, piece in zip(box.characters, content.characters.values(), strict=True)
    )
    tactics = (
        entry(
            f"{t.name} ({'standard' if t.owner == NO_ONE else box.characters[t.owner].name})",
            [words.sentence(words.rule(box, t))],
            source_badge(piece.source),
        )
        for t, piece in zip(box.tactics, content.tactics.values(), strict=True)
    )
    all_dice = (
        entry(
            key.title(),
            [", ".join(face or "blank" for face in piece.faces)],
            source_badge(piece.source),
            art.die(piece.colour, dice.read_symbols(piece.faces[0])),
        )
        for key, piece in content.dice.items()
    )
    scenarios = (
        entry(
            piece.name,
            [],
            [
                source_badge(piece.source, "rules:"),
                source_badge(content.boards[piece.board].source, "board:"),
                source_badge(piece.obstacles_source, "obstacles:"),
            ],
        )
        for piece in content.scenarios.values()
    )
    groups = {"Characters": characters, "Tactics": tactics, "Dice": all_dice, "Scenarios": scenarios}
    return h.fragment[([h.h2[title], h.ul(".gallery")[group]] for title, group in groups.items())]
