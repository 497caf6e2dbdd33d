import csv
import json

from markupsafe import escape

import startable
from startable.engine import internal
from startable.lab.report import charts


def test_the_tables_are_those_of_the_games_in_the_csv_and_follow_the_findings(lab, tmp_path, monkeypatch):
    monkeypatch.setattr(charts.vl_convert, "vegalite_to_svg", lambda spec, **_: "<svg></svg>")
    lots = "--option scenario=random --option teams=random --option decks=random"
    done = lab(f"simulate aristeia {lots} --bots random --games 20 --skill-games 0 --csv r.csv --report r.html")
    rows = list(csv.DictReader((tmp_path / "r.csv").open(encoding="utf-8-sig")))
    page = (tmp_path / "r.html").read_text("utf-8")

    def cell(wanted):
        sides = [(row, seat) for row in rows for seat in (0, 1) if "mushashi" in row[f"seat.{seat}.characters"]]
        wins = [
            float(row[f"seat.{seat}.win"]) for row, seat in sides if wanted(row, row[f"seat.{1 - seat}.characters"])
        ]
        return f">{sum(wins) / len(wins):.0%} <small>{len(wins)}<"

    match_ups, by_scenario = (
        page.partition(f'aria-label="{title}"')[2] for title in ("Match-ups by character", "Character by scenario")
    )
    first_row = match_ups.partition("<tbody>")[2].partition("</tr>")[0]  # Mushashi is the first, and 8-Ball the second
    assert cell(lambda _, rivals: "eight-ball" in rivals) in first_row.split("<td")[2]
    scenario = rows[0]["scenario"]
    name = escape(internal.content(startable.load("aristeia")).scenarios[scenario].name)
    assert cell(lambda row, _: row["scenario"] == scenario) in by_scenario.partition(f">{name}</th>")[2].split("<td")[1]
    assert done.out.index("Observed.") < done.out.index("Endings:") < done.out.index("Character by scenario")


def test_json_has_the_match_ups(lab):
    teams = "mushashi,gata,maximus,lunah/eight-ball,wild-bill,parvati,hexx3r"
    found = json.loads(lab(f"simulate aristeia --option teams={teams} --bots random --games 4 --json").out)
    (table,) = found["tables"]
    row = dict(zip(table["columns"], table["cells"][table["rows"].index("Gata")], strict=True))
    assert (row["Lunah"], row["Parvati"]["n"]) == (None, 4)
    assert row["Parvati"]["mean"] == found["seats"][0]["win_rate"]["mean"]
