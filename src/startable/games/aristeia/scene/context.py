"""What one scene is drawn from: a view, and a table rebuilt from it so that the rules can be asked."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from startable.engine.chance import seeded
from startable.engine.scene import Company
from startable.games.aristeia.judgement.greedy import GreedyJudgement
from startable.games.aristeia.rules import from_view, movement
from startable.games.aristeia.rules.pieces import Ability
from startable.games.aristeia.rules.table import Table, empty_table
from startable.games.aristeia.scene import members
from startable.games.aristeia.scene.assets import Assets
from startable.games.aristeia.scene.forecasts import Forecast
from startable.games.aristeia.view import View

WALKING = "walk"
"""The tool that is in hand during an activation until the player picks an action."""
_UNUSED_CHANCE = seeded(0, "scene")
"""A table needs a source of chance, but drawing never rolls."""


class SceneContext:
    def __init__(
        self,
        assets: Assets,
        judgement: GreedyJudgement,
        view: View,
        legal: Sequence[str],
        company: Company,
    ) -> None:
        self.assets = assets
        self.box = assets.box
        self.judgement = judgement
        self.view = view
        self.legal = legal
        self.allowed = frozenset(legal)
        self.verbs = set(map(assets.verbs.__getitem__, legal))
        self.names = company.names
        self.arena = arena = view.arena
        self.scoring_places = assets.scoring_places[arena.site]
        self.members = members.of(arena)
        self.seat = view.seat or 0
        """The viewer's, or for a spectator the first."""
        self.question = view.questions[0] if view.questions else None
        for question in view.questions[1:]:
            if question.seat == view.seat:
                self.question = question
        self.asked = self.question.kind if self.question and legal else ""
        """The kind of decision that the viewer has now."""
        self.known_odds: dict[str, Forecast | None] = {}
        """The odds worked out so far, by the action that would begin the roll. Finding cover is slow."""

    @cached_property
    def table(self) -> Table:
        """The view as a table. It is built on demand: that is slow, and a waiting viewer seldom needs it."""
        table = empty_table(self.box, _UNUSED_CHANCE)
        finished = self.arena.roll is not None and self.arena.roll.done  # it bears on nothing that is asked
        from_view.lay_out(table, replace(self.arena, roll=None) if finished else self.arena)
        if self.view.own is not None:
            from_view.add_secrets(table, self.seat, self.view.own)
            table.teams[self.seat].deck = [0] * self.arena.teams[self.seat].deck_size  # only its size is known
        return table

    @cached_property
    def reach(self) -> movement.Reach:
        """Where the active character could walk, if it bought all the Moves that it can."""
        table = self.table
        fighter = table.fighters[table.active]
        return movement.Reach(table, fighter, table.walking_range(fighter, table.action_points))

    def place_of(self, key: str | None) -> str:
        return next((member.place for member in self.members if member.id == key), "")

    def name(self, key: str | None) -> str:
        return "" if key is None else self.assets.characters[key].name

    def ability(self) -> Ability | None:
        path = self.question.ability if self.question else None
        return self.assets.abilities[path] if path else None

    def if_legal(self, action: str) -> tuple[str, ...]:
        return (action,) if action in self.allowed else ()
