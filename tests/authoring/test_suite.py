"""The conformance suite finds the mistakes that an author is likely to make."""

import inspect
import random

import pytest
from claim_jumpers import steps, teaching
from claim_jumpers.rules import JumperRules
from claim_jumpers.scene import RingArtist
from claim_jumpers.table import Table
from claim_jumpers.title import ClaimJumpers
from msgspec.structs import replace

from startable import BadInput
from startable.engine.packs import content_of
from startable.engine.registry import assemble
from startable.testing import Conformance


def wrapped(owner, name, change):
    """`change` takes what the method gave, and its arguments."""
    method = getattr(owner, name)
    return owner, name, lambda *arguments: change(method(*arguments), *arguments)


def with_panel(markup):
    def change(scene, artist, view, legal, company):
        scene.panels["more"] = markup.format(company.names[0])
        return scene

    return wrapped(RingArtist, "scene", change)


def move_claims_on(rules, table, seat):
    claims, left = table.pieces.claims, table.ahead()
    claims[:] = [rock if other == seat or not rock else left[left.index(rock) - 1] for other, rock in enumerate(claims)]


def share_the_holds(copied, table, chance):
    copied.pieces.holds = table.pieces.holds
    return copied


def spill(_, step, table, action):
    table.pieces.holds[0] += 1


MISTAKES = {
    "resampling_keeps": [
        wrapped(JumperRules, "view", lambda view, rules, table, seat: replace(view, claim=table.pieces.claims[0])),
        (JumperRules, "redeal", move_claims_on),
    ],
    "resampling_deals": [(JumperRules, "redeal", lambda *_: None)],
    "every_legal_action_applies": [
        wrapped(Table, "copy_pieces", share_the_holds),
        wrapped(steps.Mine, "choose", spill),
    ],
    "a_duplicate": [
        wrapped(JumperRules, "step_types", lambda kinds, _: kinds[:-1]),
        wrapped(JumperRules, "save", lambda pieces, *_: replace(pieces, jumps=0)),
    ],
    "a_seed_repeats": [wrapped(steps.Mine, "options", lambda options, *_: random.sample(options, len(options)))],
    "games_end": [
        wrapped(JumperRules, "actions", lambda actions, _: actions[1:]),
        (JumperRules, "max_actions", lambda _: 12),
        (JumperRules, "metrics", lambda _: []),
        wrapped(JumperRules, "scores", lambda scores, *_: [-score for score in scores]),
    ],
    "the_scene_offers": [
        with_panel("<p>{}</p>"),
        with_panel('<p data-act="mine A"></p>'),
        wrapped(RingArtist, "scene", lambda scene, *_: scene.board.pop("A") and scene),
    ],
    "each_part": [with_panel("<p></p><p></p>"), with_panel("<div><p></div>"), with_panel('<p style="color: red"></p>')],
    "every_event": [(RingArtist, "narrate", lambda *_: [])],
    "in_the_first_game": [wrapped(teaching, "lessons", lambda lessons, *_: list(lessons)[:1])],
    "the_title": [(ClaimJumpers, "player_counts", range(2, 8)), (ClaimJumpers, "id", "another")],
    "it_has_a_guide": [wrapped(RingArtist, "cover", lambda *_: "")],
}


def check(beginning):
    class Fresh(Conformance):  # it shares no positions with another
        title = ClaimJumpers

    (method,) = (getattr(Fresh(), name) for name in dir(Fresh) if name.startswith(f"test_{beginning}"))
    title = ClaimJumpers()
    game = assemble(title, 2, {}, content_of(title))
    method(*(game for _ in inspect.signature(method).parameters))


@pytest.mark.parametrize(("name", "mistake"), [(name, one) for name, some in MISTAKES.items() for one in some])
def test_a_check_fails_after_a_mistake(name, mistake, monkeypatch):
    monkeypatch.setattr(*mistake)
    with pytest.raises((AssertionError, BadInput)):
        check(name)


def test_without_a_mistake_such_a_check_passes():
    check("every_event")
