"""Whole characters and their Tactics, laid out to be read: for the draft, for building a deck and in the guide."""

import htpy as h
from markupsafe import Markup

from startable.games.aristeia.rules import dice
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import NO_ONE, Character
from startable.games.aristeia.rules.table import Fighter
from startable.games.aristeia.scene import art, desk, lettering, words
from startable.games.aristeia.scene.outlook import Outlook
from startable.games.aristeia.schema import Content
from startable.kit.drawing.sources import source_badge


def _figures(character: Character) -> str:
    return f"Init {character.initiative} · Speed {character.speed} · HP {character.hp}"


def _candidate(look: Outlook, fighter: Fighter) -> h.Element:
    character = fighter.character
    inside: list[h.Node] = [
        h.span(".title")[look.portrait(fighter), h.span[h.b[character.name], h.small[_figures(character)]]]
    ]
    for line in words.sheet(look.box, character):
        name, _, text = line.partition(": ")
        inside.append(h.span[h.b[name, " "], lettering.pictured(look.content, text)])
    if (action := f"draft {character.id}") in look.legal:
        return h.button(".candidate.choice", type="button", data_act=action)[inside]
    return h.div(class_={"candidate": True, "taken": fighter.seat >= 0})[inside]


def draft(look: Outlook) -> Markup:
    cards = (_candidate(look, fighter) for fighter in look.table.fighters)
    return Markup(h.section(".panel.overlay.draft", aria_label="The characters", tabindex="0")[cards])


def deck_building(look: Outlook) -> Markup:
    box, team = look.box, look.table.teams[look.seat]
    rows = []
    for fighter in team.fighters:
        cards = []
        for tactic in fighter.character.tactics:
            action = f"keep {tactic.id}"
            style = "kept" if tactic.index in team.kept else "left-out"
            cards.append(desk.tactic_card(box, tactic, action if action in look.legal else None, style))
        kept = sum(tactic.index in team.kept for tactic in fighter.character.tactics)
        title = h.h2(".title")[look.portrait(fighter), fighter.character.name, h.small[f"{kept} of {box.tactics_kept}"]]
        rows += [title, h.div(".cards")[cards]]
    return Markup(h.section(".panel.overlay.building", aria_label="Your deck")[rows])


def components(content: Content, box: Box) -> str:
    def entry(name: str, lines: list[str], badges: h.Node, picture: h.Node = None) -> h.Element:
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
    return str(h.fragment[([h.h2[title], h.ul(".gallery")[group]] for title, group in groups.items())])
