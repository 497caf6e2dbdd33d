"""benchmarks/planted_imbalance.py does the first of these at full size, on The Void."""

import startable
from startable.engine import internal
from startable.lab.running import batch
from startable.lab.running.play import Crash
from startable.lab.running.session import Session


def test_a_planted_imbalance_is_found_and_repaired(lab, tmp_path):
    (tmp_path / "planted.toml").write_text('game = "coin"\nformat = 1\ncharm = 60\ntable = 2')
    assert "The moon is favoured" in lab("simulate coin --bots random --pack planted.toml --games 100").words
    flags = "--vary charm=0,30,60 --target even=badges --tolerance 12 --games 150 --check-games 500 --json"
    tuned = lab(f"tune coin --bots random --pack planted.toml {flags}").json
    assert (tuned["values"], tuned["verdict"], len(tuned["trials"])) == ({"charm": "0"}, "met", 3)
    assert tuned["checks"][0]["before"]["low"] > 0.7  # the truth is 60% + 40% / 2
    content = internal.content(startable.load("coin", pack="tuned.toml"))
    assert (content.charm, content.table) == (0, 2)


def test_the_search_closes_in_and_the_check_uses_fresh_deals(lab, monkeypatch):
    seeds, play = [], Session.play

    def noting(self, study, *rest):
        seeds.append({study.runs[0].seed_of(index) for index in range(study.runs[0].games)})
        return play(self, study, *rest)

    monkeypatch.setattr(Session, "play", noting)
    flags = "--vary gift=0..100 --target win_rate.first=90% --trials 9 --games 60 --check-games 30 --json"
    tuned = lab(f"tune coin --bots random {flags}").json
    assert 65 <= int(tuned["values"]["gift"]) <= 95  # 80 gives 90%
    assert len({trial["values"]["gift"] for trial in tuned["trials"]}) == 9
    assert tuned["verdict"] == "not established"  # 30 games cannot hold a share within 5 points
    assert all(deals == seeds[0] for deals in seeds[:-1])
    assert not seeds[-1] & seeds[0]


def test_a_target_out_of_reach_is_called_missed_and_the_least_change_wins(lab, tmp_path):
    done = lab("tune coin --bots random --set gift=2 --vary gift=0..3 --target days=9..10 --games 20")
    assert "The target is missed. The best found is gift=2 (was 2)." in done.words
    assert "missed" in (tmp_path / "tuned.toml").read_text()


def test_values_that_cannot_be_played_are_passed_over(lab):
    flags = "--option round_limit=1 --vary energy.start=3,40 --target rounds=1 --games 2 --check-games 2 --json"
    trials = lab(f"tune void --bots random {flags}").json["trials"]
    assert {trial["values"]["energy.start"]: "energy.cap" in trial["problem"] for trial in trials} == {
        "3": False,
        "40": True,
    }


def test_a_share_needs_its_percent_sign_and_a_pack_is_never_written_over(lab, tmp_path):
    assert "percent sign" in lab("tune coin --vary gift --target win_rate.first=50 --games 2").err
    (tmp_path / "tuned.toml").write_text("mine")
    assert "exists already" in lab("tune coin --vary gift --target even=seats").err
    assert (tmp_path / "tuned.toml").read_text() == "mine"


def test_a_pack_that_appears_during_the_search_is_not_written_over(lab, tmp_path, monkeypatch):
    monkeypatch.setattr("startable.cli.tune.write_report", lambda *_: (tmp_path / "tuned.toml").write_text("mine"))
    assert "Pack: tuned-2.toml" in lab("tune coin --vary gift=7 --target even=seats --games 2").err
    assert (tmp_path / "tuned.toml").read_text() == "mine"
    assert internal.content(startable.load("coin", pack="tuned-2.toml")).gift == 7


def test_values_that_crash_in_the_check_do_not_meet_the_target(lab, monkeypatch):
    play = batch.play
    monkeypatch.setattr(
        batch,
        "play",
        lambda run, index, tracked: Crash(index, [], "Oops") if index == 30 else play(run, index, tracked),
    )
    tuned = lab("tune coin --vary gift=7 --target days=0..99 --games 2 --check-games 40 --json").json
    assert tuned["verdict"] == "not established"
    assert "crashes games" in tuned["findings"][0]["headline"]
