"""What a replay of Mass Effect shows: its secrets, turns, chart and result."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from startable.engine.hindsight import Chart, Feat, Hindsight, Secret, Turn, Valuation
from startable.games.masseffect.rules import enemies, knowledge, missions, objectives
from startable.games.masseffect.rules.missions import Objective
from startable.games.masseffect.rules.table import NO_CARD, Table
from startable.games.masseffect.scene import words
from startable.games.masseffect.title import MassEffectRules
from startable.games.masseffect.view import View
from startable.kit.drawing.phrases import counted

_NEXT_CARDS = 4
_REVIEW_HORIZON = 40
"""About a round. A turn later the value still forgives much, since it expects the search to mend it."""


class MassEffectHindsight(Hindsight):
    def __init__(self, rules: MassEffectRules) -> None:
        super().__init__(rules)
        self._is_campaign = rules.box.is_campaign

    def unveiled(self, table: Table) -> View:
        view = knowledge.view(table, None)
        if view.mission is None:
            return view
        squad = [
            replace(seen, hazard=None if mate.card == NO_CARD else table.box.cards[mate.card].id)
            for seen, mate in zip(view.mission.squad, table.mates, strict=True)
        ]
        return replace(view, mission=replace(view.mission, squad=squad))

    def secrets(self, table: Table) -> Sequence[Secret]:
        if not table.mates:
            return ()
        box, names = table.box, table.land.names
        coming = [box.cards[card] for card in table.deck[::-1][:_NEXT_CARDS]]
        loot = {cell: box.loot[table.tokens[cell] - 1] for cell in table.mission.loot_cells if table.tokens[cell]}
        if table.outcome:
            return [Secret("Loot left behind", [(token.name, words.ability(token)) for token in loot.values()])]
        return [
            Secret("Next hazards", [(card.name, words.card(box, card)) for card in coming]),
            Secret("Loot", [(f"{names[cell]}: {token.name}", words.ability(token)) for cell, token in loot.items()]),
        ]

    def turn(self, table: Table) -> Turn:
        if not table.mates or table.outcome:
            return Turn("", "between missions" if table.progress.history else "setting up")
        round, mate = f"round {table.round}", table.current().sheet.name
        if table.box.is_campaign:
            return Turn(table.mission.name, f"{round}, {mate}" if table.round else "deploying")
        return Turn(round.capitalize(), mate) if table.round else Turn("", "setting up")

    def chart(self) -> Chart:
        return Chart("How the mission stands", ("Objectives", "Health", "Time used"))

    def readings(self, table: Table) -> Sequence[int]:
        if not table.mates:
            return 0, 100, 0
        health = sum(mate.health + mate.shields for mate in table.mates)
        full = sum(mate.sheet.health + mate.full_shields for mate in table.mates)
        through_the_deck = len(table.discards) / len(table.mission.faction.deck)
        time = min(1.0, (table.circles + through_the_deck) / enemies.LAST_CIRCLE)
        return round(100 * _toward_victory(table)), round(100 * health / full), round(100 * time)

    def valuation(self) -> Valuation:
        goal = "winning the campaign" if self._is_campaign else "winning"
        any_victory = {"aim": missions.RENEGADE}
        return Valuation(
            work=160_000,
            iterations=9_000,
            horizon=_REVIEW_HORIZON,
            chart_horizon=_REVIEW_HORIZON,
            wishes=any_victory,
            goal=goal,
        )

    def feat(self, table: Table, seat: int) -> Feat:
        """Among equal scores, a quicker win is the better."""
        won, readiness, rounds = bool(table.winners), table.progress.readiness, table.progress.rounds
        if won:
            return Feat((won, readiness, -rounds), f"A win, {readiness} War Readiness, {counted(rounds, 'round')}")
        return Feat((won, readiness, 0), f"A loss, {readiness} War Readiness")

    def editions(self) -> Mapping[int, str]:
        return {2: "Reworked missions"}

    def idle_options(self) -> Sequence[str]:
        return ("shepard",)


def _toward_victory(table: Table) -> float:
    """The mean share done of the tasks on the nearest way to win."""

    def shares(objective: Objective | None) -> list[float]:
        if objective is None:
            return []
        achieved = table.achieved & objective.bit
        return [1 if achieved else min(1, objectives.progress(table, task) / task.count) for task in objective.tasks]

    if table.outcome in missions.VICTORIES:
        return 1.0
    first = shares(table.mission.preliminary)
    ways = [first + shares(victory) for victory in table.mission.victories if not table.forfeited & victory.bit]
    return max((sum(way) / len(way) for way in ways if way), default=0.0)


def hindsight(rules: MassEffectRules) -> Hindsight:
    return MassEffectHindsight(rules)
