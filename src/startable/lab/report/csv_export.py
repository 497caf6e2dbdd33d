"""A row for each game, as CSV that a spreadsheet opens without running or rounding anything."""

import csv
import io
from collections.abc import Iterable

from startable.engine import internal
from startable.lab.running.play import Crash, Played
from startable.lab.spec import Study

_STARTS_A_FORMULA = ("=", "+", "-", "@")
_SEAT_COLUMNS = ("bot", "win", "score")


def seed_text(seed: int) -> str:
    """In hexadecimal, which a spreadsheet leaves alone. It would round 39 decimal digits to 15."""
    return f"0x{seed:032x}"


def _cell(value: object) -> object:
    if isinstance(value, str) and (value.lstrip().startswith(_STARTS_A_FORMULA) or value[:1] in ("\t", "\r")):
        return f"'{value}"
    return f"{value:.10g}" if isinstance(value, float) else value


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue()


class CsvRows:
    def __init__(self, study: Study) -> None:
        self._study = study
        self._rows: list[dict[str, object]] = []
        columns = ["variant"] if len(study.runs) > 1 else []
        columns += ["game", "deal", "seed", "ending", "actions"]
        for run in study.runs:
            columns += [run.set_ups.id] if run.set_ups else []
            parts = [*_SEAT_COLUMNS, *(roles.id for roles in run.analysis.role_sets())]
            columns += [f"seat.{seat}.{part}" for seat in range(run.game.players) for part in parts]
            columns += ["lead_changes"] * run.has_rivals + internal.rules(run.game).metrics()
        self._columns = list(dict.fromkeys([*columns, "error"]))

    def heading(self) -> str:
        """The header row, after a byte order mark that tells Excel that this is UTF-8."""
        return "\ufeff" + _lines([self._columns])

    def text(self) -> str:
        return _lines([row.get(column, "") for column in self._columns] for row in self._rows)

    def add(self, variant: int, games: list[Played | Crash]) -> None:
        run = self._study.runs[variant]
        for game in games:
            row: dict[str, object] = {} if isinstance(game, Crash) else dict(game.tally.values)
            row |= {"variant": variant, "game": game.index, "deal": game.index // run.rotations}
            row |= {"seed": seed_text(run.seed_of(game.index)), "actions": len(game.moves)}
            row |= {f"seat.{seat}.bot": name for seat, name in enumerate(run.lineup(game.index))}
            self._rows.append(row)
            if isinstance(game, Crash):
                row["error"] = game.error
                continue
            row["ending"] = game.ending
            for seat in range(run.game.players):
                row |= {f"seat.{seat}.win": game.wins[seat], f"seat.{seat}.score": game.scores[seat]}
            if game.tracker is None:
                continue
            row["lead_changes"] = game.tracker.lead_changes if run.has_rivals else ""
            if run.set_ups:
                row[run.set_ups.id] = game.tracker.set_up
            for roles in run.analysis.role_sets():
                ids = {role.id for role in roles.roles}
                for seat in range(run.game.players):
                    held = [role for role, holder in game.tracker.holders if holder == seat and role in ids]
                    row[f"seat.{seat}.{roles.id}"] = " ".join(held)
