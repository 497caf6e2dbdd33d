"""Tables of results: each role against each other, and each role in each set-up that is drawn by lot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from startable.engine.hooks.analysis import Role
from startable.kit.drawing.phrases import capital
from startable.lab.running.play import Played
from startable.lab.spec import Run
from startable.lab.stats.estimates import MIN_DEALS, Estimate
from startable.lab.stats.totals import Totals


@dataclass(frozen=True)
class Crosstab:
    title: str
    caption: str
    rows: list[str]
    columns: list[str]
    cells: list[list[Estimate | None]]
    """Win rates, by row and then by column. None where the two never met."""

    @staticmethod
    def is_thin(cell: Estimate) -> bool:
        return cell.n < MIN_DEALS


def wins_by_cell(run: Run, played: Played) -> Iterator[tuple[str, float]]:
    """Each cell that one game belongs to, with the share of the win that it adds."""
    tracker = played.tracker
    if tracker is None or not run.has_rivals:
        return
    for roles in run.matched_roles:
        ids = {role.id for role in roles.roles}
        holders = [(role, seat) for role, seat in tracker.holders if role in ids]
        for role, seat in holders:
            yield from ((_cell(role, rival), played.wins[seat]) for rival, other in holders if other != seat)
            if tracker.set_up:
                yield _cell(role, tracker.set_up, "in"), played.wins[seat]


def crosstabs_of(run: Run, totals: Totals) -> list[Crosstab]:
    def estimate(key: str) -> Estimate | None:
        return totals.cells[key].estimate() if key in totals.cells else None

    found = []
    for roles in run.matched_roles if run.has_rivals else ():
        seen = [role for role in roles.roles if any(_cell(role.id, rival.id) in totals.cells for rival in roles.roles)]
        cells = [[estimate(_cell(role.id, rival.id)) for rival in seen] for role in seen]
        caption = f"Wins with the row's {roles.name}, in the games where a rival had the column's."
        found.append(Crosstab(f"Match-ups by {roles.name}", caption, _names(seen), _names(seen), cells))
        if (set_ups := run.set_ups) is not None:
            cells = [[estimate(_cell(role.id, set_up.id, "in")) for role in seen] for set_up in set_ups.roles]
            title = f"{capital(roles.name)} by {set_ups.name}"
            caption = f"Wins with the column's {roles.name} in the row's {set_ups.name}."
            found.append(Crosstab(title, caption, _names(set_ups.roles), _names(seen), cells))
    return [table for table in found if table.columns]


def _cell(role: str, other: str, relation: str = "against") -> str:
    return f"{role} {relation} {other}"


def _names(roles: Sequence[Role]) -> list[str]:
    return [role.name for role in roles]
