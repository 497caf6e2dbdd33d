"""Small positions with the example expansion. The row r = 8 is open, and (-6, 8) to (-2, 8) lie in no zone."""

from functools import cache
from pathlib import Path

from startable.engine import internal, packs
from startable.engine.registry import assemble, find_title
from startable.games.aristeia.rules import dome
from startable.games.aristeia.rules.token_layout import HexToken, TokenLayout
from tests.games.aristeia import positions
from tests.games.aristeia.positions import name
from tests.packs.writing import pack_of

TITLE = find_title("aristeia")
PACK = Path(__file__).parents[4] / "examples" / "packs" / "aristeia-wildcards.toml"
TEAMS = "cinder,mushashi,lunah,parvati/magpie,wild-bill,maximus,hexx3r"
NO = 'tactics.no = { name = "No", when = "opponent-plays-tactic", count = 2, effects = [{ do = "cancel" }] }'


@cache
def game_with(text="", scenario="assault", teams=TEAMS):
    """`text` is a further pack."""
    content = packs.content_of(TITLE, [packs.read_pack(PACK), *[pack_of("aristeia", text)] * bool(text)])
    return assemble(TITLE, 2, {"scenario": scenario, "teams": teams}, content)


def position(active="cinder", *, text="", scenario="assault", lying=(), charge=None, marked=None, **more):
    """`lying` has each token's id, place and seat. `charge` is Cinder's."""
    game = game_with(text, scenario)
    box = internal.rules(game).box

    def arrange(table, index):
        kinds = dict(zip(box.token_ids, box.token_kinds, strict=True))
        placed = [HexToken(kinds[key], dome.GRID.cell_at(at), seat, kinds[key].rounds) for key, at, seat in lying]
        table.hex_tokens = TokenLayout(placed)
        if charge is not None:
            table.fighters[index("cinder")].counters = [charge]
        for key, held in (marked or {}).items():
            table.fighters[index(key)].impose(1 << box.state_ids.index(held))

    return positions.position(active=active, game=game, arrange=arrange, **more)


def tokens(state):
    return {token["place"]: token["id"] for token in positions.arena(state).get("tokens", [])}


def charge(state):
    return positions.fighter(state, "cinder").get("counters", {}).get("charge", 0)


def place_of(state, key):
    return dome.GRID.places[dome.CELL_NAMED[positions.fighter(state, key)["place"]]]


def told(state, *actions, dice=""):
    """Applies the actions, as `do` does, and returns the log's lines with the seats called P1 and P2."""
    if dice:
        positions.script(state, dice)
    artist, lines = internal.artist(state.game), []
    for action in actions:
        move = action if isinstance(action, str) else f"{action[0]} {name(action[1])}"
        for event in internal.play(state, state.to_act[0], move).events:
            lines.append("".join(word if isinstance(word, str) else f"P{word + 1}" for word in artist.narrate(event)))
    return lines
