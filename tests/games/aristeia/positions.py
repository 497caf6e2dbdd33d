"""Builds small positions of Aristeia!. Hexes are axial pairs, and keyword names use _ for the - in an id."""

from functools import cache

import startable
from startable.engine import internal
from startable.engine.chance import seeded
from startable.engine.state import State
from startable.games.aristeia.rules import activation, cards, dome, rounds, states
from startable.games.aristeia.rules.scenario import OPEN
from startable.games.aristeia.rules.table import empty_table

TEAMS = [["mushashi", "gata", "lunah", "parvati"], ["eight-ball", "wild-bill", "maximus", "hexx3r"]]
ZONES = {"centre": (0, 0), "1": (0, 7), "2": (-7, 7), "3": (-7, 0), "4": (0, -7), "5": (7, -7), "6": (7, 0)}
FACES = {
    "red": ["CS", "SS!", "S!", "S!", "S", "-"],
    "orange": ["SS!", "SB!", "SB", "S", "B", "-"],
    "yellow": ["SB!", "S!!", "B!", "!", "!", "-"],
    "blue": ["BB!", "SB!", "SB", "B", "S", "-"],
    "green": ["CB", "BB!", "B!", "B", "-", "-"],
    "black": ["B", "B", "B", "-", "-", "-"],
}
ZIGGURAT_A = [(3, 1), (1, 3), (3, 3)]
"""The scoring spaces of the ziggurat on (2,2), (3,2) and (2,3)."""


def name(place):
    return dome.NAMES[dome.GRID.cell_at(place)]


def within(place, radius):
    q, r = place
    return {name(p) for p in dome.GRID.places if max(abs(p[0] - q), abs(p[1] - r), abs(sum(p) - q - r)) <= radius}


def ziggurat(letter):
    places = ZIGGURAT_A
    for _ in range("abcdef".index(letter)):
        places = [(-r, q + r) for q, r in places]
    return places


@cache
def game_of(scenario="assault", pack=None, teams=None):
    return startable.load("aristeia", pack=pack, scenario=scenario, teams=teams or "/".join(map(",".join, TEAMS)))


def position(
    scenario="assault",
    active="mushashi",
    *,
    game=None,
    hands=((), ()),
    homes=((1,), (4,)),
    site=None,
    round=1,
    turn=4,
    underdog=1,
    points=(0, 0),
    frags=(0, 0),
    partner=None,
    damage=None,
    tokens=None,
    marked=None,
    arrange=None,
    **places,
):
    """`active` is starting the last activation of a Turn. A character without a place is in the Infirmary.

    `partner` is the rival's character of this Turn, `marked` gives States, and `arrange` may change the table further.
    """
    game = game or game_of(scenario)
    box = internal.rules(game).box
    index = box.character_ids.index
    table = empty_table(box, seeded(0, "test"))
    table.round, table.turn, table.underdog, table.first_underdog = round, turn, underdog, underdog
    for seat, team in enumerate(table.teams):
        for member in box.teams[seat]:
            fighter, key = table.enlist(member, seat), box.character_ids[member]
            place = places.get(key.replace("-", "_"), dome.INFIRMARY)
            fighter.cell = dome.GRID.cell_at(place) if isinstance(place, tuple) else place
            assert fighter.cell < 0 or box.scenario.floor[fighter.cell] == OPEN, f"{place} is not free"
            fighter.damage, fighter.tokens = (damage or {}).get(key, 0), (tokens or {}).get(key, 0)
            for state in (marked or {}).get(key, []):
                fighter.impose(states.named([state]))
        now = next((m for m in box.teams[seat] if box.character_ids[m] in (active, partner)), box.teams[seat][0])
        plan = [member for member in box.teams[seat] if member != now]
        team.plan = [*plan[: turn - 1], now, *plan[turn - 1 :]]
        team.home, team.points, team.frags = list(homes[seat]), points[seat], frags[seat]
        team.hand = sorted(box.tactic_named[card].index for card in hands[seat])
        team.kept = [card for card in team.hand if card not in box.standard]
        team.deck = [card for card in box.standard if card not in team.hand]
        team.possible = cards.possible_tactics(table, team)
        team.flag = team.home[0] if box.scenario.contest == "flags" else -1
    if box.scenario.sites:
        table.site = dome.SITE_NAMES.index(site) if site else box.scenario.sites[0]
    if arrange:
        arrange(table, index)
    table.push(rounds.EndTurn(-1))
    table.push(activation.Activate(table.fighters[index(active)].seat, index(active)))
    return State(game, table)


def script(state, dice):
    """The next dice to be thrown, the first side's first: "red CS, orange -"."""
    internal.world(state).chance.script = [
        FACES[colour].index(face) for colour, face in map(str.split, dice.split(","))
    ]


def do(state, *actions, dice=""):
    """Applies each action for the seat that is due. A pair is a verb and a hex."""
    if dice:
        script(state, dice)
    for action in actions:
        state.apply(state.to_act[0], action if isinstance(action, str) else f"{action[0]} {name(action[1])}")
    return state


def decline(state):
    """Passes in every window and on every Switch, until some other decision comes."""
    while not state.over and "skip" in legal(state):
        do(state, "skip")
    assert not internal.world(state).chance.script, "fewer dice were thrown than expected"
    return state


def roll(state, *actions, dice):
    return decline(do(state, *actions, dice=dice))


def legal(state):
    return state.legal(state.to_act[0])


def nouns(state, verb):
    return {action.partition(" ")[2] for action in legal(state) if action.startswith(f"{verb} ")}


def arena(state):
    return state.view(None)["arena"]


def asked(state):
    question = state.view(None)["questions"][0]
    return question["kind"], question["seat"]


def fighter(state, key):
    return next(f for team in arena(state)["teams"] for f in team["fighters"] if f["id"] == key)


def each_team(state, key):
    return [team[key] for team in arena(state)["teams"]]


def points(state):
    return each_team(state, "points")


def hit(state, target):
    """Mushashi's attack lands 5 successes on a defender with green and blue dice, and blanks."""
    return roll(state, f"attack {target}", dice="red SS!, orange SS!, blue S, green -, blue -")
