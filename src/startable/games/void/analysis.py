"""What the lab counts in games of The Void, and how its reports label it."""

from collections.abc import Iterable, Mapping, Sequence

from startable.engine.hooks.analysis import Analysis, Board, Notes, Role, RoleSet, Spot, Subject, Usable
from startable.engine.journal import Event
from startable.games.void import events
from startable.games.void.rules import grid, moves
from startable.games.void.rules.box import Box, kind_of
from startable.games.void.rules.table import Table
from startable.games.void.title import VoidRules

_ORDINALS = ("first", "second", "third", "fourth")
_PLACES = ("first_player", "turn.2", "turn.3", "turn.4")
_COSTS = ("advance", "survey", "bore", "discover")


class VoidAnalysis(Analysis):
    def __init__(self, box: Box) -> None:
        self._box = box

    def headlines(self) -> Sequence[str]:
        return ("win_rate.first_player", "rounds")

    def labels(self) -> Mapping[str, str]:
        labels = {
            "rounds": "Rounds",
            "setbacks": "Returns to the outside",
            "win_rate.first_player": "Wins of the first player",
            "score": "Steps toward the centre",
            "ending.technology": "Technology reached",
            "ending.limit": "Round limit",
            "dealt_discovery.standard": "Discoveries that are plain paths",
            "dealt_discovery.special": "Discoveries that are special",
            "dealt_discovery.harm": "Discoveries that harm",
            "dealt_discovery.gain": "Discoveries that help",
        }
        for artifact in self._box.artifacts:
            labels[f"activation.{artifact.id}"] = f"Rolls that wake {artifact.name}"
            labels[f"win_rate_awake.{artifact.id}"] = f"Wins with {artifact.name}, if it woke"
        return labels

    def breakdowns(self) -> Mapping[str, Mapping[str, str]]:
        return {"Rolls that wake each artifact": {f"activation.{a.id}": a.name for a in self._box.artifacts}}

    def role_sets(self) -> Sequence[RoleSet]:
        turns = [Role(_PLACES[place], f"the {_ORDINALS[place]} turn") for place in range(self._box.players)]
        artifacts = [Role(artifact.id, artifact.name, f"artifacts.{artifact.id}") for artifact in self._box.artifacts]
        return RoleSet("turn", "turn order", turns, seating=True), RoleSet(
            "artifacts", "artifact", artifacts, matched=True
        )

    def holders(self, table: Table) -> Iterable[tuple[str, int]]:
        for seat, explorer in enumerate(table.explorers):
            yield _PLACES[(seat - table.first) % table.players], seat
            yield explorer.artifact.id, seat

    def usables(self) -> Sequence[Usable]:
        box = self._box
        return [
            *(Usable(f"artifacts.{artifact.id}", artifact.name, "Artifact powers used") for artifact in box.artifacts),
            *(Usable(f"cards.{kind.id}", kind.name, "Cards discovered or laid") for kind in box.kinds if kind.count),
            *(Usable(f"costs.{verb}", verb.capitalize(), "Actions paid for") for verb in _COSTS),
        ]

    def subjects(self) -> Sequence[Subject]:
        box = self._box
        artifacts = [Subject(f"artifacts.{a.id}", a.name, "artifact", "role", role=a.id) for a in box.artifacts]
        return artifacts + [
            Subject(f"cards.{kind.id}", kind.name, "card", measures=("setbacks",)) for kind in box.kinds if kind.count
        ]

    def boards(self) -> Sequence[Board]:
        marks = {grid.CENTRE: "T"} | {corner: str(seat) for seat, corner in enumerate(self._box.corners)}
        spots = [
            Spot(cell % grid.SIZE, grid.SIZE - 1 - cell // grid.SIZE, name, marks.get(cell, ""))
            for cell, name in enumerate(grid.NAMES)
        ]
        legend = "T is the technology, and a number is that seat's corner."
        titles = {"pawns": "Where pawns step", "lays": "Where cards are laid", "surveys": "Which cards are surveyed"}
        return [Board(id, title, spots, "abcdefg", "7654321", legend) for id, title in titles.items()]

    def kind_of(self, action: str) -> str:
        words = action.split()
        return " ".join(words[:2]) if words[0] in ("free", "ignore", "accept") else words[0]

    def round_of(self, table: Table) -> int:
        return table.round

    def before(self, table: Table, seat: int, action: str, notes: Notes) -> None:
        move = moves.MOVES.get(action)
        if move is None:
            notes.use(f"cards.{self._box.kinds[kind_of(self._box.placements[action])].id}")
        elif move.free and table.charges:  # the lay that ends every turn is free too, but comes with no charge left
            notes.use(f"artifacts.{table.explorers[seat].artifact.id}")
        elif move.verb < len(_COSTS):
            notes.use(f"costs.{_COSTS[move.verb]}")

    def after(self, table: Table, event: Event, notes: Notes) -> None:
        match event.details:
            case events.Advance(cell=cell) | events.Jump(cell=cell):
                notes.visit("pawns", cell)
            case events.LayFaceUp(cell=cell) | events.LayFaceDown(cell=cell):
                notes.visit("lays", cell)
            case events.Survey(cell=cell):
                notes.visit("surveys", cell)
            case events.Discover(card=card):
                notes.use(f"cards.{self._box.kinds[kind_of(card)].id}")


def analysis(rules: VoidRules) -> Analysis:
    return VoidAnalysis(rules.box)
