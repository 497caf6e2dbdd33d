"""One viewer's look at a game: the view laid out as a table again, so that the rules can be asked about it."""

from collections.abc import Sequence
from functools import cached_property

from markupsafe import Markup
from msgspec import Struct

from startable.engine.chance import seeded
from startable.engine.scene import Company
from startable.games.aristeia import saved
from startable.games.aristeia.judgement.advice import AristeiaJudgement
from startable.games.aristeia.rules import activation, dome, movement, states
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import Ability, Character
from startable.games.aristeia.rules.scenario import Scenario
from startable.games.aristeia.rules.table import Fighter, Roll, Table, empty_table
from startable.games.aristeia.scene import art, lettering
from startable.games.aristeia.schema import Content
from startable.games.aristeia.view import FighterView, View

WALKING = "walk"
"""The tool that is in hand during an activation until the player picks an action."""


NO_DICE = seeded(0, "scene")
"""A table needs a source of chance, but drawing never rolls."""


class Catalogue:
    """A game's fixed pieces, and how each looks."""

    def __init__(self, content: Content, box: Box) -> None:
        self.content = content
        self.box = box
        self.characters = {character.id: character for character in box.characters}
        self.abilities = {ability.path: ability for ability in box.abilities}
        self.scoring_places = {
            chosen: frozenset(
                dome.NAMES[c] for site in scoring_sites(box.scenario, chosen) for c in dome.SITE_CELLS[site]
            )
            for chosen in (None, *dome.SITE_NAMES)
        }
        """By the chosen site, the names of the hexes on which it pays to stand."""

    def emblem(self, character: Character) -> str:
        return self.content.characters[character.id].emblem

    def portrait(self, character: Character, seat: int) -> Markup:
        return art.portrait(self.emblem(character), seat)

    def colour(self, die: int) -> str:
        return self.content.dice[self.box.die_ids[die]].colour

    def unthrown(self, die: int) -> Markup:
        return art.unthrown(self.colour(die), lettering.initial(self.content, self.box.die_ids[die]))


class Member(Struct, frozen=True, array_like=True):
    """A character in a team, with all that is seen of it."""

    seat: int
    seen: FighterView
    active: bool
    holds_counter: bool
    bears_flag: bool


def fighter_of(box: Box, member: Member) -> Fighter:
    return saved.lay_out_fighter(empty_table(box, NO_DICE), member.seat, member.seen)


def scoring_sites(scenario: Scenario, chosen: str | None) -> list[int]:
    if scenario.contest == "zones":
        return [zone for zone in dome.ZONES if not any(zone in home for home in scenario.homes.values())]
    if scenario.contest == "ziggurats":
        return dome.ZIGGURATS
    return [] if chosen is None else [dome.SITE_NAMES.index(chosen)]


class Outlook:
    def __init__(
        self,
        catalogue: Catalogue,
        judgement: AristeiaJudgement,
        view: View,
        legal: Sequence[str],
        company: Company,
    ) -> None:
        self.catalogue = catalogue
        self.box = catalogue.box
        self.judgement = judgement
        self.view = view
        self.legal = legal
        self._legal = frozenset(legal)
        self.verbs = {action.partition(" ")[0] for action in legal}
        self.names = company.names
        self.arena = arena = view.arena
        self.scoring_places = catalogue.scoring_places[arena.site]
        self.members = [
            Member(seat, seen, seen.id == arena.active, seen.id == arena.holder, seen.id == team.bearer)
            for seat, team in enumerate(arena.teams)
            for seen in team.fighters
        ]
        self.seat = view.seat or 0
        """The viewer's, or for a spectator the first."""
        mine = [question for question in view.questions if question.seat == view.seat]
        self.question = next(iter(mine or view.questions), None)
        self.asked = self.question.kind if self.question and legal else ""
        """The kind of decision that the viewer has now."""
        self.rolls: dict[str, Roll | None] = {}
        """Those worked out so far, by the action that would begin them. Finding cover is slow."""

    @cached_property
    def table(self) -> Table:
        """Slow to lay out, and seldom needed for a viewer who only waits."""
        table = empty_table(self.box, NO_DICE)
        saved.lay_out(table, self.arena)
        if self.view.own is not None:
            saved.add_secrets(table, self.seat, self.view.own)
            table.teams[self.seat].deck = [0] * self.arena.teams[self.seat].deck_size  # only its size is known
        return table

    @cached_property
    def reach(self) -> movement.Reach:
        """Where the active character could walk, if it bought all the Moves that it can."""
        table = self.table
        fighter = table.fighters[table.active]
        affordable = table.action_points // self.box.move_cost if activation.can_buy_move(table, fighter) else 0
        points = 0 if fighter.has(states.IMMOBILIZED) else table.movement_points() + affordable * fighter.speed()
        return movement.Reach(table, fighter, points)

    def name(self, key: str | None) -> str:
        return "" if key is None else self.catalogue.characters[key].name

    def ability(self) -> Ability | None:
        path = self.question.ability if self.question else None
        return self.catalogue.abilities[path] if path else None

    def portrait(self, fighter: Fighter) -> Markup:
        return self.catalogue.portrait(fighter.character, fighter.seat)

    def if_legal(self, action: str) -> tuple[str, ...]:
        return (action,) if action in self._legal else ()
