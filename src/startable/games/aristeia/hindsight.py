"""What a replay of Aristeia! shows: the secrets, the turns, the chart and the result."""

from collections.abc import Sequence

from msgspec.structs import replace

from startable.engine.hindsight import Chart, Estimate, Feat, Hindsight, Secret, Turn, Valuation
from startable.games.aristeia.rules import catalog, knowledge
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.scene import words
from startable.games.aristeia.title import AristeiaRules
from startable.games.aristeia.view import View
from startable.kit.drawing.phrases import capital

_DECISIVE_LEAD = 8.0
_REVIEW_HORIZON = 40
"""About half a round. After one activation the value shows half of what a blunder costs, or less."""


class AristeiaHindsight(Hindsight):
    def __init__(self, rules: AristeiaRules) -> None:
        super().__init__(rules)
        self._box = rules.box
        self._judgements = rules.judgements
        self._goals = {box.scenario.goal for box in rules.boxes.values()}

    def unveiled(self, table: Table) -> View:
        view = knowledge.view(table, None)
        teams = [
            replace(seen, revealed=knowledge.secrets(self._box, team).plan)
            for seen, team in zip(view.arena.teams, table.teams, strict=True)
        ]
        return replace(view, arena=replace(view.arena, teams=teams))

    def secrets(self, table: Table) -> Sequence[Secret]:
        def cards(held: list[int]) -> list[tuple[str, str]]:
            tactics = [self._box.tactics[card] for card in held]
            return [(tactic.name, capital(words.rule(self._box, tactic))) for tactic in tactics]

        found = []
        for seat, team in enumerate(table.teams):
            if team.hand or team.deck or team.discards:
                found += [Secret("Hand", cards(team.hand), seat), Secret("Deck", cards(team.deck[::-1]), seat)]
            else:
                found.append(Secret("Chosen for the deck", cards(team.kept), seat))
        return found

    def turn(self, table: Table) -> Turn:
        if not table.round:
            return Turn("Setting up")
        if not table.turn:
            return Turn(f"Round {table.round}", "planning")
        # An activation lasts until the next one begins, whoever reacts meanwhile.
        acting = [table.active] if table.active >= 0 else table.activated[-1:]
        names = [self._box.characters[index].name for index in acting]
        return Turn(f"Round {table.round}", "".join(names) or "first turn")

    def chart(self) -> Chart:
        return Chart("Victory Points", marks={"The goal": min(self._goals)} if len(self._goals) == 1 else {})

    def valuation(self) -> Valuation:
        lead = Estimate("Expected lead, in Victory Points", self._leads, _is_between_activations, span=_DECISIVE_LEAD)
        return Valuation(work=70_000, iterations=8_000, horizon=_REVIEW_HORIZON, estimate=lead)

    def _leads(self, table: Table) -> list[float]:
        lead = float(table.teams[0].points - table.teams[1].points)
        if table.ending is None:
            lead = self._judgements[table.scenario.id].evaluator.value(table, 0, NO_ONE)
        return [lead, -lead]

    def feat(self, table: Table, seat: int) -> Feat:
        own, rival = table.teams[seat].points, table.teams[1 - seat].points
        outcome = 1 if len(table.winners) != 1 else 2 * (seat in table.winners)
        return Feat((outcome, own - rival, own), f"A {('loss', 'draw', 'win')[outcome]}, {own}–{rival}")


def _is_between_activations(table: Table) -> bool:
    """Whether a round is about to be planned, or a character about to take its first action."""
    if not table.round or table.lanes:
        return bool(table.round)
    acts = catalog.QUESTIONS.get(type(table.stack[-1])) == "act"
    return acts and table.action_points >= table.fighters[table.active].energy()


def hindsight(rules: AristeiaRules) -> Hindsight:
    return AristeiaHindsight(rules)
