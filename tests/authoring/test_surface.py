"""What another package's game may rely on. Add to this, but never take from it or change it."""

import inspect
import re

import pytest

from startable import authoring, testing
from startable.authoring import button, spot
from startable.engine.chance import seeded
from tests.authoring import ROOT

CALLS = {
    "Artist.scene": "view legal company",
    "Artist.narrate": "event",
    "Artist.verdict": "view names",
    "Artist.cover": "",
    "Artist.components": "",
    "Brush": "id name picture layer about chosen picks",
    "Cell": "place name about aliases",
    "Chance.roll": "stream sides",
    "Chance.shuffle": "stream items",
    "Decision.options": "world",
    "Decision.choose": "world action",
    "Decision.always_asks": "",
    "Ending": "heading text won picture columns lines honours more unveil suggestions",
    "FirstGame": "players options bot minutes",
    "Grid": "fields size art cells brushes growth square",
    "Growth": "add remove",
    "Honour": "title seats text",
    "Judgement.rate": "world seat actions wishes",
    "Lesson": "key title text teaches look_at",
    "Moment": "card marks weight sound gathers heading",
    "Painted": "changes shift",
    "Rules": "players",
    "Rules.actions": "",
    "Rules.max_actions": "",
    "Rules.step_types": "",
    "Rules.empty_world": "chance",
    "Rules.set_up": "world",
    "Rules.view": "world seat",
    "Rules.redeal": "world seat",
    "Rules.save": "world",
    "Rules.restore": "world saved",
    "Rules.scores": "world",
    "Rules.census": "world",
    "Rules.metrics": "",
    "Rules.measure": "world tally",
    "Scene": "headline view_box board buttons panels",
    "ScoreLine": "label values note total",
    "StageArtist.moment": "events at",
    "StageArtist.symbols": "",
    "Step": "seat numbers",
    "Step.run": "world",
    "Suggestion": "label options note",
    "Tally.amount": "name value",
    "Tally.share": "name hits trials",
    "Title.rules": "players options content",
    "Title.judgement": "rules",
    "Title.artist": "rules",
    "World": "players chance",
    "World.copy_pieces": "chance",
    "World.push": "step",
    "World.finish": "ending winners",
    "World.tell": "kind seat numbers",
    "World.whisper": "kind seat numbers",
    "World.revealed": "",
    "asked_first": "",
    "button": "label actions",
    "described": "about",
    "dice_of": "seat",
    "emblem": "seat",
    "name_tag": "seat name",
    "page": "label",
    "pinned": "",
    "spot": "label actions",
    "tab": "label news",
}
OTHERS = {"CLICK", "CLICK_CAPITAL", "Company", "DEAL", "Event", "NOBODY", "Section", "Words", "moments"}


def listed():
    reference = (ROOT / "docs/add-a-game.md").read_text("utf-8").partition("## What is public")[2]
    return set(re.findall(r"\w+", " ".join(re.findall(r"`(.*?)`", reference))))


def test_these_names_are_public_and_the_manual_lists_them():
    assert set(authoring.__all__) == {name.partition(".")[0] for name in CALLS} | OTHERS
    assert testing.__all__ == ["Conformance"]
    assert {word for name in [*CALLS, *OTHERS] for word in name.split(".")} <= listed()


@pytest.mark.parametrize("name", CALLS)
def test_a_call_keeps_its_arguments_and_needs_no_more(name):
    owner, _, member = name.partition(".")
    callee = getattr(getattr(authoring, owner), member) if member else getattr(authoring, owner)
    parameters, pinned = [*inspect.signature(callee).parameters.values()][bool(member) :], CALLS[name].split()
    assert [parameter.name for parameter in parameters[: len(pinned)]] == pinned
    assert all(parameter.default is not parameter.empty for parameter in parameters[len(pinned) :])


def test_a_game_has_to_provide_no_more_than_it_ever_did():
    assert authoring.Title.__abstractmethods__ == {"rules", "judgement", "artist"}
    rules = {"actions", "max_actions", "step_types", "empty_world", "set_up", "view", "redeal", "save", "restore"}
    assert authoring.Rules.__abstractmethods__ == {*rules, "scores"}
    asked = {name for kind in (authoring.Artist, authoring.Judgement) for name in vars(kind) if name[0] != "_"}
    assert asked == {"scene", "narrate", "verdict", "cover", "components", "rate"}


def test_a_class_that_games_extend_has_no_name_that_the_manual_does_not_reserve():
    """A new one could be a name that somebody's game already uses for something else."""
    samples = [authoring.World(2, seeded(0, "test")), authoring.Decision(0), authoring.Rules, authoring.Title]
    assert {name for sample in samples for name in dir(sample) if name[0] != "_"} - listed() == set()


def test_the_fields_that_the_example_leaves_alone_are_there():
    world = authoring.World(3, seeded(0, "test"))
    assert (world.players, world.ending, world.winners) == (3, None, ())
    step = authoring.Step(authoring.NOBODY, 4, 5)
    assert (step.seat, step.numbers) == (-1, (4, 5))
    assert not authoring.Scene("", "").zoomable
    assert not authoring.Title.cooperative
    assert (testing.Conformance.options, testing.Conformance.secrets) == ({}, True)


def test_a_control_sends_its_actions_in_turn_or_is_unavailable():
    assert 'data-act="roll|end"' in button("Go <on>", "roll", "end")
    assert "Go &lt;on&gt;" in button("Go <on>", "end")
    assert 'aria-disabled="true"' in button("Go on")
    assert (spot("Here", "a", "b")["data-act"], spot("Here")["role"]) == ("a|b", "img")
