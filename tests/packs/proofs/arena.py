"""A small Aristeia! whose eight characters are alike, and a crowded start in which everything soon happens."""

import random

import msgspec

from startable.engine import internal
from startable.engine.chance import seeded
from startable.engine.game import Game
from startable.engine.packs.layers import built_in_tree
from startable.engine.registry import find_title
from startable.games.aristeia import schema
from startable.games.aristeia.rules import dome
from startable.games.aristeia.rules.scenario import OPEN
from startable.games.aristeia.rules.token_layout import HexToken, TokenLayout
from tests.games.aristeia.positions import position

TITLE = find_title("aristeia")
CAST = list("abcdefgh")
MARK = "-initiative"
"""The State that some characters start with, for `against`."""
OPTIONS = {"scenario": "yard", "teams": "a,b,c,d/e,f,g,h"}

_BUILT_IN = built_in_tree(TITLE)
CHARACTER = {
    "initiative": 4,
    "speed": 3,
    "hp": 20,
    "energy": 6,
    "defense": "orange yellow",
    "brawn": "orange yellow",
    "agility": "orange yellow",
    "actions": {
        "attack": {
            "name": "Attack",
            "attack": True,
            "cost": 2,
            "range": [1, 3],
            "roll": "red orange yellow",
            "effects": [{"do": "damage", "who": "beside"}],
        },
        "shove": {
            "name": "Shove",
            "cost": 2,
            "target": "other",
            "range": [1, 4],
            "roll": "red orange",
            "effects": [{"do": "displace", "who": "target"}],
        },
        "wave": {"name": "Wave", "cost": 2, "target": "other", "range": [1, 4]},
        "rest": {"name": "Rest", "cost": 2, "target": "none", "roll": "red orange", "effects": [{"do": "heal"}]},
    },
    "skills": {"start": {"name": "Start", "when": "ally-attacked", "range": [1, 1], "effects": [{"do": "displace"}]}},
}
YARD = {
    "name": "Yard",
    "board": "a",
    "obstacles": [[2, 0], [-2, 1], [0, -2]],
    "ends": "round",
    "scoring": {},
    "deploy": {"zones": "any"},
    "bench": {"zones": "any"},
}
TREE = {
    **{section: _BUILT_IN[section] for section in ("dice", "special_actions", "boards")},
    "core": _BUILT_IN["core"] | {"tactics_kept": 0},
    "characters": {word: {"name": word, **CHARACTER} for word in CAST},
    "tactics": {word: {"name": word, "when": "turn", "count": 10} for word in ("blank", "spare")},
    "scenarios": {"yard": YARD},
}
_MARKERS = {
    "counters": {"pip": {"name": "Pip", "most": 20}, "dot": {"name": "Dot"}},
    "tokens": {"peg": {"name": "Peg"}, "pin": {"name": "Pin"}},
}
_CONTENT = msgspec.convert(TREE | _MARKERS, schema.Content)
_CROWD = [place for place in dome.GRID.places if max(map(abs, (*place, sum(place)))) <= 2]


def content_with(changes):
    """Each character but one is given `changes["character"]`, and the Tactics `changes["tactics"]`."""
    extra = changes.get("character", {})
    written = CHARACTER | {table: CHARACTER.get(table, {}) | more for table, more in extra.items()} | {"name": "a"}
    character = msgspec.convert(written, schema.Character)
    cast = {word: msgspec.structs.replace(character, name=word) for word in CAST} | {"e": _CONTENT.characters["e"]}
    tactics = msgspec.convert(TREE["tactics"] | changes.get("tactics", {}), dict[str, schema.Tactic])
    return msgspec.structs.replace(_CONTENT, characters=cast, tactics=tactics)


def game_with(content):
    return Game(TITLE, 2, schema.Options(**OPTIONS), content)


def crowd(game, seed):
    """Three of each team stand near the centre and one is on the Bench. Each may be hurt, marked or Hidden.

    If the content has tokens and counters, some of both lie about.
    """
    chooser, box = random.Random(seed), internal.rules(game).box
    free = [place for place in _CROWD if box.scenario.floor[dome.GRID.cell_at(place)] == OPEN]
    places = dict(zip(CAST, chooser.sample(free, len(CAST)), strict=True)) | {"d": dome.BENCH, "h": dome.BENCH}
    marked = {word: chooser.sample([MARK, "hidden", "+speed"], chooser.randint(1, 2)) for word in CAST}
    damage = {word: chooser.randint(3, 8) % box.characters[0].hp for word in CAST if places[word] != dome.BENCH}

    def deal(table, _):
        table.chance = seeded(seed, "test")
        for team in table.teams:
            own = [card.index for fighter in team.fighters for card in fighter.character.tactics]
            cards = own + box.standard[::-1]
            team.kept, team.hand, team.deck, team.discards = own, sorted(cards[:5]), cards[5:-3], cards[-3:]
        if box.token_kinds:
            cells = [dome.GRID.cell_at(place) for place in chooser.sample(free, len(free) // 3)]
            table.hex_tokens = TokenLayout([HexToken(box.token_kinds[0], cell, 0, 1) for cell in cells])
            for fighter in table.cast:
                fighter.counters = [chooser.randint(0, 3), chooser.randint(0, 3), *fighter.counters[2:]]

    return position(
        game=game, active=chooser.choice("abcefg"), turn=1, marked=marked, damage=damage, arrange=deal, **places
    )


def outcomes(state):
    """What has become of characters and cards. Dice count only by what they bring about."""
    table = internal.world(state)
    fighters = [(f.cell, f.damage, f.fresh, f.fading, f.poison, f.counters) for f in table.cast]
    teams = [(team.hand, len(team.deck), team.boost) for team in table.teams]
    tokens = [(token.kind.id, token.cell) for token in table.hex_tokens.placed]
    return fighters, teams, tokens, table.action_points, table.points_by_move
