"""The metrics of a finished game of Aristeia!."""

from startable.engine.result import Tally
from startable.games.aristeia.rules import dome
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.table import Table


def _zones(zones: list[int]) -> str:
    return f"win_rate.zones.{''.join(map(str, sorted(zones)))}"


def names(box: Box) -> list[str]:
    homes = list(box.scenario.homes.values())
    homes += [[dome.opposite(zone) for zone in zones] for zones in homes]
    return [
        "points",
        "frags",
        "rounds",
        *(f"points.{way}" for way in box.scenario.scoring),
        "win_rate.underdog",
        *(f"win_rate.{key}" for key in box.character_ids),
        *dict.fromkeys(map(_zones, homes)),
    ]


def measure(table: Table, tally: Tally) -> None:
    """Points and Frags are both teams' together."""

    def win(seat: int) -> float:
        return 1 / len(table.winners) if seat in table.winners else 0.0

    tally.amount("points", sum(team.points for team in table.teams))
    tally.amount("frags", sum(team.frags for team in table.teams))
    tally.amount("rounds", table.round)
    for way in table.scenario.scoring:
        tally.amount(f"points.{way}", sum(team.earnings.get(way, 0) for team in table.teams))
    tally.share("win_rate.underdog", win(table.first_underdog), 1)
    for seat, team in enumerate(table.teams):
        for fighter in team.fighters:
            tally.share(f"win_rate.{fighter.character.id}", win(seat), 1)
        if team.home:
            tally.share(_zones(team.home), win(seat), 1)
