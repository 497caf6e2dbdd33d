"""Characters, Tactics, States, tokens, counters, dice, the core game's numbers, and what a scenario scores."""

from markupsafe import Markup
from msgspec.structs import asdict

from startable.engine.steps import NOBODY
from startable.games.aristeia.editing.arenas import laid_out
from startable.games.aristeia.rules import dice
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.scene import art, dice_text, glossary, hand, marker_art, sheets, sprites, words
from startable.games.aristeia.scene.assets import Assets
from startable.games.aristeia.schema import Content, Options, descriptions
from startable.kit.drawing import previews
from startable.kit.drawing import tags as h
from startable.kit.drawing.phrases import counted, listed

_ARENA_KEY = (
    "Starred hexes score at the start. Where teams deploy at home, their colours show the first choice of homes."
)


def preview(content: Content, key: str) -> str | None:
    match key.split("."):
        case ["dice", word, *_]:
            return _die(content, word)
        case ["boards", word, *_]:
            played = [scenario.name for scenario in content.scenarios.values() if scenario.board == word]
            return h.p[f"It is the board of {listed(played)}." if played else "No scenario is played on it yet."]
        case ["scenarios", word, *_]:
            return _scenario(content, word)
        case ["special_actions", *_]:
            return _special_actions(content)
    box = Box(Options(scenario=next(iter(content.scenarios))), content)
    drawn = _with_sprites(Assets(content, box), key)
    return drawn and previews.with_symbols(sprites.sheet(content, box), drawn)


def _with_sprites(assets: Assets, key: str) -> Markup | None:
    match key.split("."):
        case ["characters", word, *_]:
            character = assets.characters[word]
            cards = [hand.tactic_card(assets, tactic, None, "shown") for tactic in character.tactics]
            sheet = h.div(".dossier")[h.div(".candidate")[sheets.sheet(assets, character, NOBODY)]]
            return h.fragment[sheet, bool(cards) and h.div(".cards")[cards]]
        case ["tactics", word, *_]:
            return _tactic(assets, word)
        case ["states" | "tokens" | "counters" as table, word, *_]:
            return _marker(assets, f"{table}.{word}")
        case ["core", *_]:
            return _core(assets)
    return None


def _tactic(assets: Assets, word: str) -> Markup:
    box = assets.box
    tactic = box.tactic_named[word]
    if not tactic.copies:
        whose = "It is out of the game."
    elif tactic.owner == NO_ONE:
        whose = f"A standard Tactic: {counted(tactic.copies, 'copy')} in every deck."
    else:
        whose = f"One of {box.characters[tactic.owner].name}'s Tactics."
    card = h.div(".preview-large.narrow")[hand.tactic_card(assets, tactic, None, "shown")]
    return h.fragment[card, [h.p[line] for line in (whose, *glossary.of_ability(box, tactic))]]


def _marker(assets: Assets, key: str) -> Markup:
    name, text = glossary.everything(assets.box)[key]
    picture = previews.picture(marker_art.of_piece(assets.box, key), marker_art.BOX)
    return previews.card(picture, name, dice_text.pictured(assets.content, words.sentence(text)))


def _die(content: Content, word: str) -> Markup:
    die = content.dice[word]
    faces = [
        previews.picture(art.cube(die.colour, art.die_marks(dice.read_symbols(f))), sprites.DIE_BOX) for f in die.faces
    ]
    return previews.card(faces, f"The {word} die")


def _core(assets: Assets) -> Markup:
    box = assets.box
    numbers: dict[str, object] = {
        "AP to move": box.move_cost,
        "Opening hand": box.opening_hand,
        "Tactics kept": box.tactics_kept,
    }
    rules = {
        box.basic_attack.name: words.rule(box, box.basic_attack),
        "Cover": words.pool(box, box.cover),
        "Each further enemy": words.pool(box, box.crowd),
        "Focused": words.pool(box, box.focus),
    }
    lines = [[h.b[name, ": "], dice_text.pictured(assets.content, text)] for name, text in rules.items()]
    return previews.card(previews.figures(numbers), "The core game", *lines)


def _special_actions(content: Content) -> Markup:
    entries = (
        previews.entry(
            previews.centred(art.FLAG.format(art.PALE) if name == "capture" else art.COUNTER, 12),
            "Pass" if name == "throw" else name.replace("_", " ").capitalize(),
            f"{action.cost} AP" + f", range {words.span(*action.range)}" * bool(action.range[1]),
        )
        for name, action in asdict(content.special_actions).items()
    )
    return h.fragment[entries]


def _scenario(content: Content, word: str) -> Markup:
    written = content.scenarios[word]
    scenario = laid_out(content, written)
    ways = [[h.b[f"+{points} "], words.way(scenario, way)] for way, points in scenario.scoring.items()]
    return previews.card(None, written.name, descriptions.of_scenario(written), *ways) + h.p[_ARENA_KEY]
