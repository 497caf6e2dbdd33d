"""Whole characters and their Tactics, laid out to be read: at the table, for a deck, in a form and in the guide."""

from collections.abc import Sequence

from markupsafe import Markup

from startable.engine.scene import Parts
from startable.engine.steps import NOBODY
from startable.games.aristeia.rules import dice
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import NO_ONE, Character
from startable.games.aristeia.rules.scenario import Scenario
from startable.games.aristeia.scene import (
    art,
    dice_text,
    glossary,
    ground,
    hand,
    marker_art,
    portraits,
    sprites,
    tactic_art,
    words,
)
from startable.games.aristeia.scene.assets import Assets
from startable.games.aristeia.scene.context import SceneContext
from startable.games.aristeia.schema import USUAL_SMOKE, Content, descriptions
from startable.kit.drawing import pictures, placement
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.seats import name_tag
from startable.kit.drawing.sources import source_badge


def _figures(character: Character) -> str:
    return f"Initiative {character.initiative} · Speed {character.speed} · HP {character.hp}"


def _scenario(assets: Assets) -> Markup:
    scenario = assets.content.scenarios[assets.box.scenario.id]
    return h.p(".scenario")[h.b[scenario.name, ". "], descriptions.of_scenario(scenario)]


def _face(character: Character, seat: int) -> Markup:
    """`seat` has it, unless that is NOBODY."""
    sprite = sprites.face(character.id) if seat == NOBODY else sprites.figure(character.id, seat)
    return sprites.icon(sprite, "portrait")


def _legend(content: Content) -> Markup:
    """What the letters and symbols on a sheet stand for."""
    kinds = [h.span[dice_text.pictured(content, die), f" {die} die"] for die in content.dice]
    marks = [h.span[dice_text.pictured(content, mark), f" {name}"] for mark, name in art.SYMBOL_NAMES.items()]
    return h.small(".legend", aria_hidden="true")[kinds, marks, h.span["AP: action points"]]


def sheet(assets: Assets, character: Character, seat: int) -> list[h.Node]:
    heading = [h.b[character.name], h.small[_figures(character)]]
    lines = [
        h.span[h.b[name, ": "], dice_text.pictured(assets.content, text)]
        for name, _, text in (line.partition(": ") for line in words.sheet(assets.box, character))
    ]
    brought = glossary.of_pack_pieces(assets.box, words.abilities_of(character))
    lines += [h.span[h.i[name, ": "], dice_text.pictured(assets.content, text)] for name, text in brought.items()]
    rolls = len(words.pools(character))
    return [
        h.span(".title")[_face(character, seat), h.span[heading]],
        h.i[descriptions.of_character(assets.content.characters[character.id])],
        h.span(".rolls")[lines[:rolls]],
        lines[rolls:],
        _legend(assets.content),
    ]


def key_of(character: Character) -> str:
    """Of the popover with its sheet."""
    return f"sheet-{character.index}"


@memoized
def popovers(assets: Assets, cast: list[tuple[str, int]]) -> Parts:
    """A sheet for each character's id and seat."""
    parts: Parts = {}
    for key, seat in cast:
        character = assets.characters[key]
        name = key_of(character)
        close = h.button(".small", type="button", popovertarget=name, popovertargetaction="hide")["Close"]
        box = h.div(".dossier", id=name, popover=True, role="dialog", aria_label=character.name)
        parts[name] = box[h.div(".candidate")[sheet(assets, character, seat), close]]
    return parts


@memoized
def _candidate(assets: Assets, character: Character, seat: int, player: str, action: tuple[str, ...]) -> Markup:
    """Enough to choose by. The whole sheet is behind a button."""
    figures = {"Health": character.hp, "Speed": character.speed, "Initiative": character.initiative}
    bars = [[h.span[name], h.b[value], h.span(".pips")[[h.i] * value]] for name, value in figures.items()]
    opener = h.button(type="button", popovertarget=key_of(character), aria_label=f"Sheet of {character.name}")["Sheet"]
    pick = action and h.button(".choice", type="button", data_act=action[0], aria_label=f"Draft {character.name}")
    return h.div(class_={"candidate": True, f"taken seat-{seat}": seat != NOBODY})[
        h.span(".title")[_face(character, seat), h.b[character.name]],
        h.i[descriptions.of_character(assets.content.characters[character.id])],
        h.div(".bars")[bars],
        h.div(".picks")[opener, pick["Draft"] if pick else player and name_tag(seat, player)],
    ]


def draft(ctx: SceneContext) -> Parts:
    seats, cards = {member.id: member.seat for member in ctx.members}, []
    for key, character in ctx.assets.characters.items():
        player = ctx.names[seats[key]] if key in seats else ""
        cards.append(_candidate(ctx.assets, character, seats.get(key, NOBODY), player, ctx.if_legal(f"draft {key}")))
    page = h.section(".panel.draft", placement.page("Draft"), aria_label="The characters", tabindex="0")
    sheets = popovers(ctx.assets, [(key, NOBODY) for key in ctx.assets.characters])
    return {"draft": page[_scenario(ctx.assets), cards]} | sheets


def deck_building(ctx: SceneContext, kept: list[str]) -> Markup:
    rows = []
    for fighter in ctx.arena.teams[ctx.seat].fighters:
        character = ctx.assets.characters[fighter.id]
        cards = [(tactic.id in kept, ctx.if_legal(f"keep {tactic.id}")) for tactic in character.tactics]
        rows.append(_tactics_of(ctx.assets, character, ctx.seat, cards))
    page = h.section(".panel.building", placement.page("Deck"), aria_label="Your deck")
    return page[_scenario(ctx.assets), _first_underdog(ctx), rows]


def _first_underdog(ctx: SceneContext) -> Markup:
    seat, characters = ctx.arena.underdog, ctx.assets.characters
    assert seat is not None
    less, more = sorted(sum(characters[each.id].initiative for each in team.fighters) for team in ctx.arena.teams)
    why = "by lot" if less == more else f"with less Initiative in all ({less} to {more})"
    return h.p(".scenario")[
        name_tag(seat, ctx.names[seat]), f" is the Underdog, {why}, and so makes the scenario's choices."
    ]


@memoized
def _tactics_of(assets: Assets, character: Character, seat: int, cards: list[tuple[bool, tuple[str, ...]]]) -> Markup:
    """For each of its Tactics, `cards` has whether it is kept and the action that would keep it."""
    box = assets.box
    drawn = (
        hand.tactic_card(assets, tactic, next(iter(action), None), "kept" if kept else "left-out")
        for tactic, (kept, action) in zip(character.tactics, cards, strict=True)
    )
    count = h.small[f"{sum(kept for kept, _ in cards)} of {box.tactics_kept}"]
    return h.div[h.h2(".title")[_face(character, seat), character.name, count], h.div(".cards")[drawn]]


def _picture(view_box: str, drawing: str) -> Markup:
    """For a page that has no sprites."""
    return h.svg(viewBox=view_box, aria_hidden="true")[Markup(drawing)]


def _portrait(content: Content, key: str) -> Markup:
    return _picture(art.FIGURE_BOX, art.figure(portraits.face(key, content.characters[key]), NOBODY))


def _every_face(colour: str, faces: Sequence[str]) -> Markup:
    cubes = (art.cube(colour, art.die_marks(dice.read_symbols(face))) for face in faces)
    row = "".join(f'<g transform="translate({40 * place} 0)">{cube}</g>' for place, cube in enumerate(cubes))
    return _picture(f"-20 -20 {40 * len(faces)} 40", row)


def choice_pictures(content: Content) -> dict[str, dict[str, str]]:
    return {
        "scenario": {key: ground.plan(Scenario(key, content)) for key in content.scenarios},
        "teams": {key: _portrait(content, key) for key in content.characters},
    }


def components(content: Content, box: Box) -> str:
    def entry(name: str, lines: Sequence[h.Node], badges: h.Node, picture: h.Node, large: bool = False) -> Markup:
        return h.li(class_={"large": large})[picture, h.div[h.b[name], (h.p[line] for line in lines), badges]]

    groups: dict[str, list[Markup]] = {"Characters": [], "Tactics": [], "Dice": [], "Scenarios": []}
    for character, written in zip(box.characters, content.characters.values(), strict=True):
        abilities = (line.partition(": ") for line in words.sheet(box, character))
        lines: list[h.Node] = [descriptions.of_character(written), h.b[_figures(character)]]
        lines += [[h.b[name, ": "], dice_text.spelled(text)] for name, _, text in abilities]
        portrait = _portrait(content, character.id)
        groups["Characters"].append(entry(character.name, lines, source_badge(written.source), portrait))
    for tactic, card in zip(box.tactics, content.tactics.values(), strict=True):
        name = f"{tactic.name} ({'standard' if tactic.owner == NO_ONE else box.characters[tactic.owner].name})"
        own = card.image and pictures.picture(card.image, -26, -26, 52, 52, 4)
        picture = _picture("-26 -26 52 52", own or tactic_art.drawing(tactic_art.picture_of(tactic)))
        lines = [words.sentence(dice_text.spelled(words.rule(box, tactic)))]
        groups["Tactics"].append(entry(name, lines, source_badge(card.source), picture))
    for key, die in content.dice.items():
        faces = ", ".join(face or "blank" for face in die.faces)
        picture = _every_face(die.colour, die.faces)
        groups["Dice"].append(entry(key.title(), [faces], source_badge(die.source), picture, large=True))
    for key, scenario in content.scenarios.items():
        board = content.boards[scenario.board]
        sources = {"rules:": scenario.source, "board:": board.source, "obstacles:": scenario.obstacles_source}
        badges, plan = [source_badge(sources[part], part) for part in sources], ground.plan(Scenario(key, content))
        about = descriptions.of_scenario(scenario)
        groups["Scenarios"].append(entry(scenario.name, [about], badges, Markup(plan), large=True))
    for key, (name, text) in glossary.everything(box).items():
        table, _, word = key.partition(".")
        piece = getattr(content, table).get(word, USUAL_SMOKE)
        picture = _picture(marker_art.BOX, marker_art.of_piece(box, key))
        drawn = entry(name, [words.sentence(dice_text.spelled(text))], source_badge(piece.source), picture)
        groups.setdefault(table.title(), []).append(drawn)
    return h.fragment[([h.h2[title], h.ul(".gallery")[group]] for title, group in groups.items())]
