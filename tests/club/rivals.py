"""Rated tables between programs, and what the model's paper says of their results."""

import math

from tests.serving import eventually

TIMER = 60
MU, SIGMA, BETA, TAU = 1500, 250, 125, 2.5


def rated(host, *guests, free=0, **more):
    """Returns the table's path. The host has seat 0, and the guests the next."""
    seats = ["human"] + ["open"] * (len(guests) + free)
    table, _ = host.create(seats, **{"seed": None, "rated": True, "timer": TIMER} | more)
    for seat, guest in enumerate(guests, 1):
        guest.claim(table, seat)
    return table


def id_of(table):
    return table.rpartition("/")[2]


def command(sender, table, name, **fields):
    return sender.post(f"{table}/commands", {"command": name, **fields})


def beat(winner, loser):
    table = rated(winner, loser)
    command(loser, table, "resign").raise_for_status()
    return table


def rating_of(player, game="void"):
    return player.get("/api/me/ratings").raise_for_status().json()["ratings"].get(game)


def changes(asker, table):
    return {each["seat"]: each["change"] for each in asker.get(f"{table}/ratings").json()["changes"]}


def due(table, *players):
    return next(player for player in players if player.get(table).json()["prompt"])


def end_turn(table, player):
    """In The Void, the last action on offer soon does."""
    while (seen := player.get(table).json())["prompt"]:
        player.post(f"{table}/actions", {"action": seen["legal"][-1], "prompt": seen["prompt"]}).raise_for_status()


def run_out(clock, table, asker):
    """Lets a quick timer run out, and returns the first snapshot after that."""
    step = asker.get(table).json()["step"]
    clock.time += TIMER + 1
    return eventually(lambda: (seen := asker.get(table).json())["step"] > step and seen)


def duel(winner=(MU, SIGMA), loser=(MU, SIGMA)):
    """Each one's mu and sigma afterwards, by Weng and Lin (2011), algorithm 4, with tau added to sigma first."""
    variances = [sigma**2 + TAU**2 for _, sigma in (winner, loser)]
    c = math.sqrt(sum(variances) + 2 * BETA**2)
    p = 1 / (1 + math.exp((loser[0] - winner[0]) / c))
    return [
        (mu + sign * variance / c * (1 - p), math.sqrt(variance * (1 - (variance / c**2) ** 1.5 * p * (1 - p))))
        for (mu, _), variance, sign in zip((winner, loser), variances, (1, -1), strict=True)
    ]


def among_newcomers(players):
    """The points that a newcomer gains for each 1 by which their result beats what was expected."""
    variance = SIGMA**2 + TAU**2
    return variance / math.sqrt(players * (variance + BETA**2))
