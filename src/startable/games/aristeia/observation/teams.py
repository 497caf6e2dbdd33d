"""The part of an observation that describes the teams and their characters."""

from typing import Final

from startable.engine.hooks.observation.layout import Layout, seat_labels
from startable.engine.hooks.observation.writer import Writer
from startable.games.aristeia.rules import dome
from startable.games.aristeia.rules.box import PLAYERS, TEAM_SIZE, Box
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.teams import Fighter

TURNS: Final = list(range(1, TEAM_SIZE + 1))


class TeamPlaces:
    def __init__(self, box: Box, layout: Layout, who: str) -> None:
        self.won: int = layout.places("teams", who, "won")
        self.underdog: int = layout.places("teams", who, "underdog")
        self.first_underdog: int = layout.places("teams", who, "first underdog")
        self.points: int = layout.places("teams", who, "points")
        self.round_points: int = layout.places("teams", who, "round points")
        self.frags: int = layout.places("teams", who, "frags")
        self.round_frags: int = layout.places("teams", who, "round frags")
        self.hand_size: int = layout.places("teams", who, "hand")
        self.deck_size: int = layout.places("teams", who, "deck")
        self.kept_count: int = layout.places("teams", who, "kept")
        self.planned: int = layout.places("teams", who, "planned")
        self.boost: int = layout.places("teams", who, "boost")
        self.bearer: list[int] = layout.places("fighters", [*box.character_ids, None], "bearer")
        self.plan: list[list[int]] = layout.places("plans", who, TURNS, box.character_ids)
        cards = [tactic.id for tactic in box.tactics]
        self.hand: list[int] = layout.places("tactics", who, "hand", cards)
        self.kept: list[int] = layout.places("tactics", who, "kept", cards)
        self.discarded: list[int] = layout.places("tactics", who, "discarded", cards)

    def write(self, table: Table, seat: int, is_own: bool, out: Writer) -> None:
        team = table.teams[seat]
        out.flag_if(self.won, seat in table.winners)
        out.flag_if(self.underdog, seat == table.underdog)
        out.flag_if(self.first_underdog, seat == table.first_underdog)
        out.put(self.points, team.points)
        out.put(self.round_points, team.round_points)
        out.put(self.frags, team.frags)
        out.put(self.round_frags, team.round_frags)
        out.put(self.hand_size, len(team.hand))
        out.put(self.deck_size, len(team.deck))
        out.put(self.kept_count, len(team.kept))
        out.put(self.planned, len(team.plan))
        out.put(self.boost, team.boost)
        out.flag(self.bearer[team.bearer])
        for turn, character in enumerate(team.plan):
            out.flag_if(self.plan[turn][character], is_own or turn < table.turn)
        out.put_counts(self.hand, team.hand if is_own else team.shown)
        out.put_counts(self.kept, team.kept if is_own else team.seen)
        out.put_counts(self.discarded, team.discards)


class FighterPlaces:
    def __init__(self, box: Box, layout: Layout, key: str) -> None:
        self.team: list[int] = layout.places("fighters", key, seat_labels(PLAYERS))
        self.off_board: dict[int, int] = {
            cell: layout.places("fighters", key, name) for cell, name in dome.OFF_BOARD.items()
        }
        self.health: int = layout.places("fighters", key, "health")
        self.damage: int = layout.places("fighters", key, "damage")
        self.harm: int = layout.places("fighters", key, "harm")
        self.poison: int = layout.places("fighters", key, "poison")
        self.tokens: int = layout.places("fighters", key, "tokens")
        self.taunter: list[int] = layout.places("taunted by", key, [*box.character_ids, None])
        self.fresh: list[int] = layout.places("states", key, "red", box.state_ids)
        self.fading: list[int] = layout.places("states", key, "blue", box.state_ids)
        self.counters: list[int] = layout.places("counters", key, box.counter_ids)
        self.boons: list[int] = layout.places("boons", key, [tactic.id for tactic in box.tactics])

    def write(self, fighter: Fighter, whose: int, out: Writer) -> None:
        out.flag(self.team[whose])
        if not fighter.in_arena():
            out.flag(self.off_board[fighter.cell])
        out.put(self.health, max(0, fighter.health()))
        out.put(self.damage, fighter.damage)
        out.put(self.harm, fighter.harm)
        out.put(self.poison, fighter.poison)
        out.put(self.tokens, fighter.tokens)
        out.flag(self.taunter[fighter.taunter])
        out.flag_bits(self.fresh, fighter.fresh)
        out.flag_bits(self.fading, fighter.fading)
        for kind, count in enumerate(fighter.counters):
            out.put(self.counters[kind], count)
        if fighter.boons:
            out.put_counts(self.boons, [boon.index for boon in fighter.boons])
