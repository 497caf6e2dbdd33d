import csv
import re

import msgspec
import pytest
from markupsafe import Markup

import startable
from startable.engine import extras, internal, records
from startable.lab.report import charts
from tests.lab.test_tracking import GAMES

NASTY = '=1+<script>"x"</script>'


def titles(page):
    return re.findall(r'aria-label="Chart: (.*?)\. Its', page)


def test_a_report_stands_alone_has_every_chart_and_keeps_users_text_as_text(lab, tmp_path):
    (tmp_path / "@first.py").write_text(
        "class Bot:\n def __init__(s, seed): pass\n def choose(s, g, n): return g.legal(n)[0]"
    )
    flags = "--bots random,@first.py --option round_limit=3 --games 24 --skill-games 2 --csv rows.csv"
    done = lab(f"simulate void {flags} --json --report", "my report.html", "--set", f"cards.pit.name='{NASTY}'")
    assert done.figures == lab(f"simulate void {flags.partition(' --skill')[0]} --json").figures
    page = (tmp_path / "my report.html").read_text("utf-8")
    wanted = {"Wins by bot", "Wins by seat", "Wins by artifact", "Endings", "Scores", "Length of a game"}
    wanted |= {"Changes of lead", "Skill against luck", "Actions taken when offered", "Where pawns step"}
    assert wanted <= set(titles(page))
    assert page.count("<svg") == len(titles(page))
    assert page.index("Findings</h2>") < page.index("<svg")
    assert "&lt;script&gt;" in page
    assert not re.search(r"<script|https?:| src=|@import", page)

    rows = list(csv.DictReader((tmp_path / "rows.csv").open(encoding="utf-8-sig")))
    assert [row["seat.0.bot"] for row in rows[:2]] == ["random", "'@first.py"]
    assert sum(float(row["seat.0.win"]) for row in rows) / 24 == pytest.approx(
        done.json["seats"][0]["win_rate"]["mean"]
    )
    assert 'href="my%20report-games/longest.json"' in page
    record = msgspec.json.decode((tmp_path / "my report-games/longest.json").read_bytes(), type=records.Record)
    longest = max(rows, key=lambda row: int(row["actions"]))
    assert (len(record.steps) - 1, int(record.seed)) == (int(longest["actions"]), int(longest["seed"], 16))
    assert records.replay(record).result == record.result


@pytest.fixture
def undrawn(monkeypatch):
    """Altair still builds each chart. Turning it into SVG is the slow part, and is tested above and below."""
    monkeypatch.setattr(charts.vl_convert, "vegalite_to_svg", lambda spec, **_: Markup("<svg></svg>"))


@pytest.mark.parametrize(("game", "options"), [*GAMES[1:], ("toy", {})], ids=[game for game, _ in GAMES[1:]] + ["toy"])
def test_every_game_has_a_report_that_says_what_does_not_apply(lab, undrawn, tmp_path, game, options):
    flags = " ".join(f"--option {key}={value}" for key, value in options.items())
    assert lab(f"simulate {game} {flags} --bots random --games 1 --skill-games 0 --report r.html").status == 0
    page, team = (tmp_path / "r.html").read_text("utf-8"), internal.title(startable.load(game)).cooperative
    assert ("This does not apply" in page, "Wins by seat" in titles(page)) == (team, not team)
    assert ("Times in a game" in page) == (game != "toy")
    record = msgspec.json.decode((tmp_path / "r-games/shortest.json").read_bytes(), type=records.Record)
    assert records.replay(record).result == record.result is not None


def test_a_sweep_is_charted_in_the_order_given(lab, tmp_path):
    lab("compare coin --sweep gift=90,0,45 --measure win_rate.first --games 30 --report r.html")
    page = (tmp_path / "r.html").read_text("utf-8")
    trend = page[page.index("<svg") : page.index("</svg>")]
    assert re.findall(r">(90|0|45)</text>", trend) == ["90", "0", "45"]
    assert "with gift=90 rather than 0" in page


def test_a_wide_spread_is_binned_in_round_steps():
    assert charts.binned({0: 1, 4: 1, 5: 1, 149: 1}) == [(0, 4, 0.5), (5, 9, 0.25), (145, 149, 0.25)]


@pytest.mark.parametrize(
    ("line", "extra"),
    [
        ("simulate void --report r.html", "lab"),
        ("tune void --vary costs.bore --target rounds=5", "lab"),
        ("simulate void --scheduler tcp://127.0.0.1:1", "cluster"),
    ],
)
def test_a_missing_extra_is_named_before_any_game(lab, monkeypatch, line, extra):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    done = lab(line)
    assert (done.status, len(done.err.splitlines())) == (2, 1)
    assert re.search(rf"needs the {extra} extra.*install.*{extra}", done.err)
