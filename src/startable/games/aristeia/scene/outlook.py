"""One viewer's look at a game: the view laid out as a table again, so that the rules can be asked about it."""

from collections.abc import Sequence

from markupsafe import Markup

from startable.engine.chance import seeded
from startable.engine.scene import Company
from startable.games.aristeia import saved
from startable.games.aristeia.judgement.advice import AristeiaJudgement
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import Ability
from startable.games.aristeia.rules.table import Fighter, empty_table
from startable.games.aristeia.scene import art
from startable.games.aristeia.schema import Content
from startable.games.aristeia.view import View

WALKING = "walk"
"""The tool that is in hand during an activation until the player picks an action."""


class Outlook:
    def __init__(
        self,
        content: Content,
        box: Box,
        judgement: AristeiaJudgement,
        view: View,
        legal: Sequence[str],
        company: Company,
    ) -> None:
        self.content = content
        self.box = box
        self.judgement = judgement
        self.view = view
        self.legal = legal
        self.names = company.names
        self.settings = company.settings
        self.table = empty_table(box, seeded(0, "scene"))
        saved.lay_out(self.table, view.arena)
        self.seat = view.seat or 0
        """The viewer's, or for a spectator the first."""
        if view.own is not None:
            saved.add_secrets(self.table, self.seat, view.own)
            self.table.teams[self.seat].deck = [0] * view.arena.teams[self.seat].deck_size  # only its size is known
        mine = [question for question in view.questions if question.seat == view.seat]
        self.question = next(iter(mine or view.questions), None)
        self.asked = self.question.kind if self.question and legal else ""
        """The kind of decision that the viewer has now."""

    def fighter(self, key: str | None) -> Fighter | None:
        return None if key is None else self.table.fighters[self.box.character_ids.index(key)]

    def name(self, key: str | None) -> str:
        return "" if key is None else self.content.characters[key].name

    def ability(self) -> Ability | None:
        path = self.question and self.question.ability
        return self.box.abilities[saved.ability_at(self.box, path)] if path else None

    def emblem(self, fighter: Fighter) -> str:
        return self.content.characters[fighter.character.id].emblem

    def portrait(self, fighter: Fighter) -> Markup:
        return art.portrait(self.emblem(fighter), fighter.seat)

    def colour(self, die: int) -> str:
        return self.content.dice[self.box.die_ids[die]].colour

    def if_legal(self, action: str) -> tuple[str, ...]:
        return (action,) if action in self.legal else ()
