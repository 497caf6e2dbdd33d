"""The metrics of a finished game of The Void."""

from startable.engine.result import Tally
from startable.games.void.rules import box as pieces
from startable.games.void.rules.box import Box
from startable.games.void.rules.table import Table

_HARM = (pieces.DRAIN, pieces.PIT)
_GAIN = (pieces.REFRESH, pieces.BOULDERS)
_DISCOVERIES = {"standard": (pieces.NO_EFFECT,), "special": _HARM + _GAIN, "harm": _HARM, "gain": _GAIN}


def names(box: Box) -> list[str]:
    by_artifact = ("activation", "win_rate", "win_rate_awake")
    return [
        "rounds",
        "setbacks",
        "win_rate.first_player",
        *(f"dealt_discovery.{group}" for group in _DISCOVERIES),
        *(f"{metric}.{artifact.id}" for metric in by_artifact for artifact in box.artifacts),
    ]


def measure(table: Table, tally: Tally) -> None:
    def win(seat: int) -> float:
        return 1 / len(table.winners) if seat in table.winners else 0.0

    tally.amount("rounds", table.round)
    tally.amount("setbacks", table.setbacks)
    tally.share("win_rate.first_player", win(table.first), 1)
    found = table.dealt_discoveries
    for group, effects in _DISCOVERIES.items():
        hits = sum(found[kind.index] for kind in table.box.kinds if kind.effect in effects)
        tally.share(f"dealt_discovery.{group}", hits, sum(found))
    for seat, explorer in enumerate(table.explorers):
        artifact = explorer.artifact.id
        tally.share(f"activation.{artifact}", explorer.wakings, explorer.rolls)
        tally.share(f"win_rate.{artifact}", win(seat), 1)
        if explorer.wakings:
            tally.share(f"win_rate_awake.{artifact}", win(seat), 1)
