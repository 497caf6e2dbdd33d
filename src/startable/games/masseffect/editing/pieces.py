"""The squad, its abilities and loot, the enemies and their cards, a mission's briefing, and the story's pages."""

from collections.abc import Sequence

from markupsafe import Markup
from msgspec.structs import replace

from startable.games.masseffect.editing import map_text
from startable.games.masseffect.editing.boxes import box_of
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.pieces import Card, EnemyKind, Sheet
from startable.games.masseffect.scene import art, enemy_art, hazard_art, sheet, symbols, words
from startable.games.masseffect.scene.pages import briefing, frame, sheets, story
from startable.games.masseffect.schema import Content, Mission, Paragraph, Passage, descriptions
from startable.kit.drawing import previews
from startable.kit.drawing import tags as h
from startable.kit.drawing.phrases import capital, counted, listed

_UNLOCKED = {"start": "from the start", "locked": "once it is unlocked", "loyalty": "after the loyalty mission"}


def preview(content: Content, key: str) -> str | None:
    match key.split("."):
        case ["missions", word, *_]:
            box = box_of(content, _readable(content.missions[word]))
        case ["difficulty", level, *_]:
            box = box_of(content, difficulty=level)
        case _:
            box = box_of(content)
    drawn = _piece(box, key.split("."))
    return drawn and previews.with_symbols(symbols.draw(box), h.div(".me-page")[h.div(".preview-column")[drawn]])


def _piece(box: Box, key: list[str]) -> Markup | None:
    content = box.content
    match key:
        case ["squadmates", word, *_]:
            mate = box.sheet_named[word]
            later = sum(ability.box != "start" for ability in mate.abilities)
            drawn = sheets.card(mate, [ability.id for ability in mate.abilities], _head(mate))
            return drawn + h.p(".me-small")[f"Abilities that are unlocked later, in green: {later}."]
        case ["abilities", word, *_]:
            return _ability(box, word)
        case ["loot", word, *_]:
            loot = box.ability_named[word]
            return h.fragment[
                previews.card(previews.centred(art.use(symbols.loot_id(box, word), 18), 18), loot.name),
                _large(sheet.blank_box(loot, box.sheets[0], 1)),
                h.p[f"{capital(counted(content.loot[word].count, 'token'))} in the supply."],
            ]
        case ["factions", word, *inner]:
            return _faction(box, word, inner)
        case ["missions", _, "story", number, *_]:
            return _paragraph(box, box.first_mission.data.story[int(number)])
        case ["missions", *_]:
            mission = box.first_mission
            return h.fragment[briefing.summary(mission, "Briefing"), briefing.orders(box, mission)]
        case ["difficulty", level, *_]:
            handicap = content.difficulty[box.options.difficulty]
            about = descriptions.difficulty(level, handicap.shields, handicap.health, handicap.rounds)
            heads = (h.div(class_=["me-card", f"me-{mate.core}"])[_head(mate)] for mate in box.sheets)
            return h.fragment[frame.heading("Difficulty", level.capitalize()), h.p[about], heads]
        case ["epilogues", word, *_]:
            epilogue = content.epilogues[word]
            kicker = f"{'Won' if epilogue.won else 'Lost'} · War Readiness {epilogue.readiness} or more"
            return h.fragment[frame.heading(kicker, "The end of the campaign"), story.told(box, None, epilogue.text)]
        case ["facts", word, *_]:
            return story.remembered(box, [word])
        case ["afterwords", word, *_]:
            page = content.afterwords[word]
            return h.fragment[
                frame.heading("Only the passages that fit are read", page.name), _told(box, page.passages)
            ]
    return None


def _told(box: Box, passages: Sequence[Passage]) -> h.Node:
    return [story.told(box, each.speaker if each.speaker in box.sheet_named else None, each.text) for each in passages]


def _paragraph(box: Box, paragraph: Paragraph) -> Markup:
    choices = (previews.entry(None, each.text, capital(words.consequences(box, each))) for each in paragraph.choices)
    heading = frame.heading("The story", box.first_mission.name)
    return h.fragment[heading, story.told(box, None, paragraph.text), _told(box, paragraph.passages), choices]


def _readable(mission: Mission) -> Mission:
    hexes = {place: map_text.readable(word) for place, word in map_text.read(mission.map).items()}
    return replace(mission, map=map_text.write(hexes or {(0, 0): "A."}))


def _large(drawn: h.Node) -> Markup:
    return h.div(".preview-large")[drawn]


def _head(mate: Sheet) -> Markup:
    return h.div(".me-head")[sheets.identity(mate)]


def _ability(box: Box, word: str) -> Markup:
    ability, written = box.ability_named[word], box.content.abilities[word]
    mate = box.sheet_named[written.owner]
    after = f", which takes {listed(box.ability_named[key].name for key in written.requires)}" * bool(written.requires)
    where = f"On {mate.name}'s sheet {_UNLOCKED[written.box]}{after}."
    return h.fragment[_large(sheet.blank_box(ability, mate)), h.p[capital(sheet.terms(mate, ability)), "."], h.p[where]]


def _faction(box: Box, word: str, inner: list[str]) -> Markup:
    """With `inner`, only that table of it, or that one piece."""
    faction = box.factions[word]
    cards = (card for card in box.cards if card.id.partition(".")[0] == word)
    tables = {
        "minions": [(kind.type, _enemy(box, kind)) for kind in faction.minions],
        "elites": [(key, _enemy(box, kind)) for key, kind in faction.elites.items()],
        "hazards": [(card.id.partition(".")[2], _hazard(box, card, faction.deck.count(card.index))) for card in cards],
    }
    wanted = inner[:2] if inner[:1] and inner[0] in tables else []
    entries = (
        drawn for table, pieces in tables.items() for key, drawn in pieces if [table, key][: len(wanted)] == wanted
    )
    return h.fragment[frame.heading("Faction", faction.name), entries]


def _enemy(box: Box, kind: EnemyKind) -> Markup:
    return previews.entry(previews.centred(enemy_art.token(box, kind), 29), kind.name, f"{capital(words.enemy(kind))}.")


def _hazard(box: Box, card: Card, copies: int) -> Markup:
    picture = previews.centred(hazard_art.drawing(card), hazard_art.HALF)
    return previews.entry(picture, f"{card.name} × {copies}", f"{capital(words.card(box, card))}.")
