"""One viewer's look at a game: the view laid out as a table again, so that the rules can be asked about it."""

from collections.abc import Sequence
from functools import cached_property

from markupsafe import Markup
from msgspec.structs import replace

from startable.engine.chance import seeded
from startable.engine.scene import Company
from startable.games.aristeia.judgement.greedy import GreedyJudgement
from startable.games.aristeia.rules import layout, movement
from startable.games.aristeia.rules.pieces import Ability
from startable.games.aristeia.rules.table import Fighter, Table, empty_table
from startable.games.aristeia.scene import members
from startable.games.aristeia.scene.catalogue import Catalogue
from startable.games.aristeia.scene.forecasts import Forecast
from startable.games.aristeia.view import View

WALKING = "walk"
"""The tool that is in hand during an activation until the player picks an action."""


NO_DICE = seeded(0, "scene")
"""A table needs a source of chance, but drawing never rolls."""


class SceneContext:
    def __init__(
        self,
        catalogue: Catalogue,
        judgement: GreedyJudgement,
        view: View,
        legal: Sequence[str],
        company: Company,
    ) -> None:
        self.catalogue = catalogue
        self.box = catalogue.box
        self.judgement = judgement
        self.view = view
        self.legal = legal
        self.allowed = frozenset(legal)
        self.verbs = set(map(catalogue.verbs.__getitem__, legal))
        self.names = company.names
        self.arena = arena = view.arena
        self.scoring_places = catalogue.scoring_places[arena.site]
        self.members = members.of(arena)
        self.seat = view.seat or 0
        """The viewer's, or for a spectator the first."""
        self.question = view.questions[0] if view.questions else None
        for question in view.questions[1:]:
            if question.seat == view.seat:
                self.question = question
        self.asked = self.question.kind if self.question and legal else ""
        """The kind of decision that the viewer has now."""
        self.prospects: dict[str, Forecast | None] = {}
        """Those worked out so far, by the action that would begin the roll. Finding cover is slow."""

    @cached_property
    def table(self) -> Table:
        """Slow to lay out, and seldom needed for a viewer who only waits."""
        table = empty_table(self.box, NO_DICE)
        finished = self.arena.roll is not None and self.arena.roll.done  # it bears on nothing that is asked
        layout.lay_out(table, replace(self.arena, roll=None) if finished else self.arena)
        if self.view.own is not None:
            layout.add_secrets(table, self.seat, self.view.own)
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
        return "" if key is None else self.catalogue.characters[key].name

    def ability(self) -> Ability | None:
        path = self.question.ability if self.question else None
        return self.catalogue.abilities[path] if path else None

    def portrait(self, fighter: Fighter) -> Markup:
        return self.catalogue.portrait(fighter.character, fighter.seat)

    def if_legal(self, action: str) -> tuple[str, ...]:
        return (action,) if action in self.allowed else ()
