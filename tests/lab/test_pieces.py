"""`python -m benchmarks.planted_tactics` runs the first test at full size."""

from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

import startable
from benchmarks import planted_tactics
from startable.engine import internal, records
from startable.engine.packs.keys import tree_of
from startable.engine.registry import find_title
from startable.lab import background, variants
from startable.lab.pieces import usage
from startable.lab.pieces.changes import piece_at
from startable.lab.pieces.experiments import Designer
from startable.lab.pieces.plan import PiecePlan
from startable.lab.report.notable_games import record_of
from startable.lab.running.play import play
from startable.lab.running.session import Session
from startable.lab.setups import Setup
from startable.lab.spec import Run

PACKS = Path(__file__).parents[2] / "examples" / "packs"


def setup_of(game):
    return Setup(find_title(game), None, {}, [], ("random",))


def plan_of(game, change, games=20):
    plan = variants.between(setup_of(game), [change], games, 0)
    pieces = PiecePlan(plan.variants[0].run)
    pieces.choose(plan)
    return pieces


def questions(game, change):
    return {question.experiment.subject.key: question for question in plan_of(game, change).questions}


def actions_of(run, index, seat, verb):
    return {action.split()[1] for mover, action in play(run, index).moves if mover == seat and action.startswith(verb)}


def test_a_planted_tactic_is_found_for_each_of_the_eight_characters():
    # To be quick: two Rounds in which only Frags score, the whole deck in hand, and random bots.
    quick = replace(planted_tactics.ORIGINAL, bots=("random",), options={"scenario": "assault"})
    nothing_else = ", ".join(f"{way} = 0" for way in quick.content().scenarios["assault"].scoring)
    quick = quick.varied(f"scenarios.assault.scoring={{ {nothing_else}, frag = 1 }}; scenarios.assault.rounds=2")
    found = planted_tactics.verdicts(quick.with_setting("core.opening_hand", "20"), 60, 0, Session())
    assert [verdict.word for _, verdict in found] == ["stronger"] * 8


def test_a_tactic_is_kept_by_each_seat_in_turn_and_all_else_is_dealt_alike_without_it():
    change = 'tactics.nap={ name = "Nap", character = "gata", when = "turn", effects = [{ do = "heal" }] }'
    without, with_it = questions("aristeia", change)["tactics.nap"].study.runs
    for deal in range(2):
        holder, rival = deal, 1 - deal
        assert "gata" in actions_of(with_it, deal, holder, "draft") == actions_of(without, deal, holder, "draft")
        assert actions_of(with_it, deal, holder, "keep") - actions_of(without, deal, holder, "keep") == {"nap"}
        assert actions_of(with_it, deal, rival, "keep") == actions_of(without, deal, rival, "keep")
    record = record_of(with_it, 0, play(with_it, 0).moves, "")
    record = msgspec.json.decode(msgspec.json.encode(record), type=records.Record)
    assert records.replay(record).result == record.result is not None


def test_a_tactic_that_its_character_must_keep_is_set_against_a_standard_one():
    experiment = questions("aristeia", str(PACKS / "aristeia-juniper.toml"))["tactics.duck"].experiment
    without, with_it = (internal.content(run.game).tactics["duck"] for run in experiment.runs)
    assert (experiment.other, without.name, without.character, with_it.name) == ("Sprint", "Sprint", "juniper", "Duck")
    assert all("duck" in actions_of(run, 0, 0, "keep") for run in experiment.runs)


def test_a_state_token_or_counter_is_handed_out_with_what_uses_it():
    game = startable.load("aristeia", pack=PACKS / "aristeia-wildcards.toml")
    choices = {subject.key: subject.choices for subject in Run(game, ("random",), 1, 0).analysis.subjects()}
    assert choices["tokens.fire"] == ("draft cinder", "keep firebomb")
    assert choices["states.gashed"] == ("draft magpie",)
    assert usage.uses(game, "counters.charge", 1)["counters.charge"]  # Cinder gains one after each activation


def test_swapped_artifacts_meet_the_same_deal_in_the_same_seat():
    designer = Designer(setup_of("void").run(4, 0))
    runs = designer.of_swap("boots", "artifacts.drill").runs
    for deal in range(4):
        first, second = (internal.world(run.game.new(run.seed_of(deal))) for run in runs)
        assert [table.explorers[deal % 2].artifact.id for table in (first, second)] == ["boots", "drill"]
        assert (first.cards, first.pile) == (second.cards, second.pile)


def test_swapped_characters_change_teams_and_nobody_else_does():
    old, new = Designer(setup_of("aristeia").run(2, 0)).of_swap("Gata", "lunah").runs
    before, after = actions_of(old, 1, 1, "draft"), actions_of(new, 1, 1, "draft")
    assert (before - after, after - before) == ({"gata"}, {"lunah"})


def test_a_changed_piece_is_set_against_the_same_pack_with_only_that_piece_undone():
    found = questions("void", "artifacts.boots.amount=9; artifacts.as.amount=12; artifacts.drill.name=Auger")
    assert set(found) == {"artifacts.boots", "artifacts.as"}
    amounts = [internal.content(run.game).artifacts for run in found["artifacts.as"].study.runs]
    assert [(each["as"].amount, each["boots"].amount) for each in amounts] == [(3, 9), (12, 9)]


@pytest.mark.parametrize(
    ("pack", "verdicts"),
    [
        ("aristeia-juniper", "characters.juniper tactics.smoke-screen tactics.duck scenarios.last-stand"),
        ("reynoldsworld-ring", "maps.ring"),
        ("masseffect-pump-house", "missions.1d factions.cerberus.elites.foreman"),
        ("ether3d6-first-shift", "clock replication shapes.lantern"),
    ],
)
def test_a_pack_alone_gets_a_verdict_on_each_of_its_pieces(lab, pack, verdicts):
    found = lab(f"compare {pack.split('-')[0]} --bots random --games 2 --json --pack", f"{PACKS / pack}.toml").json
    pieces = {piece["key"]: piece for piece in found["pieces"]}
    assert set(pieces) == set(verdicts.split())
    for key, piece in pieces.items():
        assert piece["games"] == (0 if key == "shapes.lantern" else 2)
        assert (piece["verdict"] == "used") == (piece["used"] > 0 and "foreman" in key)
        if key.startswith(("characters", "scenarios", "maps", "missions")):
            assert piece["used"] == 2


@pytest.mark.parametrize("game", ["void", "reynoldsworld", "ether3d6", "aristeia", "masseffect"])
def test_every_built_in_piece_is_in_the_content_and_one_of_each_kind_is_played_in_its_set_up(game):
    designer = Designer(setup_of(game).run(1, 0))
    tree = tree_of(internal.content(startable.load(game)))
    assert [subject.key for subject in designer.subjects if piece_at(tree, subject.key) is None] == []
    for subject in {subject.kind: subject for subject in designer.subjects if not subject.absent}.values():
        (run,) = designer.alone(subject).runs
        played = play(run, 0, tracked=True)
        assert not subject.take or (0, subject.take) in played.moves
        assert subject.scope != "setting" or subject.key in played.tracker.used


def test_an_ability_that_must_be_earned_is_unlocked_as_soon_as_it_can_be():
    run = setup_of("masseffect").run(1, 0)
    abilities = internal.content(run.game).abilities
    key, ability = next((key, a) for key, a in reversed(abilities.items()) if a.box == "locked" and a.requires)
    (played,) = Designer(run).alone(Designer(run).named(f"abilities.{key}")[0]).runs
    assert played.game.options["mission"] == "campaign"
    assert ability.owner in played.game.options["squad"]
    first, other = f"unlock {ability.requires[0]}", "unlock other"
    assert played.handout.answer([other, first], 0, 0, 0) == first
    assert played.handout.answer([other, first, f"unlock {key}"], 0, 0, 0) == f"unlock {key}"
    assert played.handout.answer([other], 0, 0, 0) is None


def test_a_piece_that_is_never_used_is_told_first_and_the_report_names_the_pack(lab, tmp_path):
    pack = 'game = "void"\nformat = 2\nname = "Deep <sleep>"\nartifacts.boots = { sums = [], doubles = false }'
    (tmp_path / "p.toml").write_text(f"{pack}\ncosts.bore = 1")
    words = lab("compare void --vs p.toml --bots random --option round_limit=1 --games 20 --report r.html").words
    assert words.startswith("The Void with Deep <sleep> Warning. Boots 10+ was never used.")
    assert "Also changed: Costs." in words
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "<title>The Void with Deep &lt;sleep&gt;: comparison" in page
    assert page.index("Boots 10+ was never used") < page.index("<table")


def test_a_simulation_says_when_its_packs_map_was_not_played(lab):
    line = "simulate reynoldsworld --bots random --games 1 --pack"
    pack = str(PACKS / "reynoldsworld-ring.toml")
    assert "The Ring, which the pack adds or changes, was never used." in lab(line, pack).words
    assert "which the pack adds" not in lab(line, pack, "--option", "map=ring").words


def test_a_role_is_judged_against_the_fair_share(lab):
    # The moon's holder wins 60% outright and half of the rest, which is 80%. Each other badge meets it half the time.
    found = lab("compare coin --set charm=60 --piece badges --bots random --json").json
    assert {piece["name"]: piece["verdict"] for piece in found["pieces"]} == {
        "Moon": "stronger",
        "Star": "weaker",
        "Sun": "weaker",
    }
    (moon,) = found["pieces"][0]["differences"]
    assert moon["before"] == 0.5
    assert moon["allowed"]["low"] < 0.3 < moon["allowed"]["high"]
    assert "stronger than the average badge: its side wins" in found["findings"][0]["headline"]


def test_a_lone_change_that_is_always_in_play_needs_no_games_of_its_own(lab):
    assert plan_of("ether3d6", "replication.boxes=1").games == 0
    (piece,) = lab("compare ether3d6 --vs replication.boxes=1 --bots random --games 2 --json").json["pieces"]
    assert (piece["key"], piece["games"], piece["used"]) == ("replication", 2, 2)


def test_many_pieces_share_the_games_and_those_left_over_are_named():
    pieces = PiecePlan(setup_of("void").run(30, 0))
    pieces.choose(None, ["artifacts"])
    # 4 x 30 deals give six of the eight 20 deals each.
    assert [question.study and question.study.deals for question in pieces.questions] == [20] * 6 + [None] * 2
    assert "too many pieces" in pieces.questions[-1].experiment.problem


def test_a_check_of_a_pack_can_ask_whether_a_piece_is_played():
    game = startable.load("reynoldsworld", 1, PACKS / "reynoldsworld-ring.toml")
    assert usage.uses(game, "maps.ring.hexes", 3)["maps.ring"] == 1
    assert usage.uses(game, "solo", 3) is None


def test_the_browsers_comparison_needs_no_options_and_refuses_the_original(tmp_path):
    with pytest.raises(startable.BadInput, match="nothing to compare"):
        background.Job(startable.load("void"), ("random",), 2, 0, tmp_path, compare=True)
    game = startable.load("reynoldsworld", 1, PACKS / "reynoldsworld-ring.toml", map="ring")
    assert variants.against_original(Run(game, ("random",), 2, 0)).variants[0].run.game.options == {"map": "standard"}
    status = background.Job(game, ("random",), 2, 0, tmp_path, pack="Mine", compare=True).wait(120)
    assert (status.state, status.done, status.total) == ("finished", 8, 8)
    assert status.findings[0].about == "maps.ring"
    assert "with Mine" in (tmp_path / background.REPORT).read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("void --piece artifacts.boot", "Did you mean 'artifacts.boots'?"),
        ("void --swap boots", "OLD=NEW"),
        ("void --swap boots=boots", "two different pieces"),
        ("void --swap boots=cards.pit", "No player picks or is dealt"),
        ("void --swap artifacts=boots", "one piece on each side"),
        ("aristeia --swap gata=swerve", "of one kind"),
        ("void --piece boots --measure rounds", "cannot go with"),
        ("void --piece boots --csv rows.csv", "needs --vs"),
        ("void --piece boots --vs costs.bore=1", "leave out --vs"),
        ("void --set costs.bore=2", "nothing to compare"),
        ("toy --piece x", "does not tell the lab"),
    ],
)
def test_bad_input_is_refused_in_one_line(lab, line, message):
    done = lab(f"compare {line}")
    assert (done.status, done.out, len(done.err.splitlines())) == (2, "", 1)
    assert message in done.err


def test_a_character_whose_earlier_self_no_longer_fits_is_set_against_the_average():
    # R@gd0ll names one of hEXx3r's actions, and now one that only the changed character has.
    zap = '{ name = "Zap", cost = 2, roll = "red", effects = [{ do = "damage", who = "target" }] }'
    found = questions("aristeia", f"characters.hexx3r.actions.zap={zap}; tactics.ragdoll.skills.dazzle.action=zap")
    assert (found["characters.hexx3r"].experiment.against, found["tactics.ragdoll"].experiment.against) == (
        "average",
        "before",
    )
