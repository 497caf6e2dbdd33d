"""Registers ETHER3D6 Takedown with the engine: its rules, bots, scene and settings."""

from collections.abc import Mapping
from typing import Any, ClassVar

from startable.engine.chance import Chance
from startable.engine.rules import Rules
from startable.engine.scene import Artist
from startable.engine.steps import Step
from startable.engine.title import Judgement, Setting, Title
from startable.games.ether3d6 import metrics, saved
from startable.games.ether3d6.judgement import flags
from startable.games.ether3d6.judgement.greedy import TakedownJudgement
from startable.games.ether3d6.rules import knowledge, moves, rounds
from startable.games.ether3d6.rules.box import Box
from startable.games.ether3d6.rules.pool import DicePool
from startable.games.ether3d6.rules.sheet import Sheet
from startable.games.ether3d6.rules.table import Table
from startable.games.ether3d6.schema import Content, Options


class TakedownRules(Rules[Table]):
    set_up = staticmethod(rounds.set_up)
    view = staticmethod(knowledge.view)
    redeal = staticmethod(knowledge.redeal)
    save = staticmethod(saved.save)
    restore = staticmethod(saved.restore)
    census = staticmethod(Table.census)
    scores = staticmethod(metrics.scores)
    measure = staticmethod(metrics.measure)

    def __init__(self, players: int, options: Options, content: Content) -> None:
        super().__init__(players)
        self.content = content
        self.box = Box(players, options, content)

    def actions(self) -> list[str]:
        return list(moves.MOVES)

    def max_actions(self) -> int:
        return rounds.max_actions(self.box)

    def step_types(self) -> list[type[Step[Any]]]:
        return rounds.STEPS

    def empty_world(self, chance: Chance) -> Table:
        return Table(self.box, chance, Sheet(self.box), DicePool([], [], []))

    def metrics(self) -> list[str]:
        return list(metrics.NAMES)


class Takedown(Title[Options, Content]):
    id = "ether3d6"
    name = "ETHER3D6 Takedown"
    blurb = "Roll together against the clock: copy a stolen power source and mass-produce it before the missiles land."
    credit = "ETHER3D6 Takedown is its designers' game; the rulebook that we worked from does not name them."
    player_counts = range(1, 4)
    default_players = 3
    endings = metrics.ENDINGS
    cooperative = True
    _offers_solo = True
    _slow_options: ClassVar[Mapping[str, object]] = {"clock": "paced"}
    options_type = Options
    content_type = Content

    def rules(self, players: int, options: Options, content: Content) -> TakedownRules:
        return TakedownRules(players, options, content)

    def judgement(self, rules: TakedownRules) -> Judgement:
        return TakedownJudgement()

    def artist(self, rules: TakedownRules) -> Artist:
        from startable.games.ether3d6.scene.artist import TakedownArtist  # the lab never needs the drawing code

        return TakedownArtist(rules.content, rules.box)

    def browser_options(self, people_here: int) -> Mapping[str, object]:
        """The real clock, unless people share a screen: they cannot roll at the same time, so it would be unfair."""
        return {"clock": "paced" if people_here > 1 else "real"}

    def settings(self, rules: TakedownRules) -> Mapping[str, Setting]:
        return {flags.SETTING: Setting(tuple(flags.VALUES), shared=True)}
