"""The score, what earns points, and in the end where they came from."""

from collections.abc import Sequence

from markupsafe import Markup

from startable.games.aristeia.rules import dome, scoring
from startable.games.aristeia.rules.scenario import Scenario
from startable.games.aristeia.scene import words
from startable.games.aristeia.scene.context import SceneContext
from startable.games.aristeia.view import TeamView, View
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import counted, listed


def draw(ctx: SceneContext) -> Markup:
    arena, scenario = ctx.arena, ctx.box.scenario
    present = None
    if arena.site and arena.round and not scenario.by_turn and ctx.view.ending is None:
        places = ctx.scoring_places
        present = [sum([fighter.place in places for fighter in team.fighters]) for team in arena.teams]
    return _scoreboard(scenario, arena.round, arena.turn, [team.points for team in arena.teams], present, ctx.names)


@memoized
def _scoreboard(
    scenario: Scenario, round: int, turn: int, points: list[int], present: list[int] | None, names: Sequence[str]
) -> Markup:
    when = f"Round {round} of {scenario.rounds}" if round else "Setting up"
    scores = [
        h.b(f".points.seat-{seat}", controls.explained(f"{names[seat]}: {counted(score, 'point')}"))[
            h.span(data_pop=str(score))[score]
        ]
        for seat, score in enumerate(points)
    ]
    title = h.a(href=f"games/aristeia/scenarios/{scenario.id}", target="_blank")[scenario.name]
    there = "Characters in the zone" if scenario.sites == dome.ZONES else "Characters on the spaces"
    return h.section(class_=["panel", "scoreboard", {"in-turn": turn > 0}])[
        h.header[h.div[h.h2[title], h.small[when, f", Turn {turn}" if turn else ""]], scores],
        _objectives(scenario),
        present and h.p(".present")[there, [_count(seat, names[seat], count) for seat, count in enumerate(present)]],
    ]


def _count(seat: int, name: str, count: int) -> Markup:
    return h.b(f".seat-{seat}")[h.span(".unseen")[f" {name} "], count]


@memoized
def _objectives(scenario: Scenario) -> Markup:
    lines = [h.li[h.b[f"+{points}"], " ", words.way(scenario, way)] for way, points in scenario.scoring.items()]
    return h.ul(aria_label="Points")[
        lines, h.li(".goal")[f"{counted(scenario.goal, 'point')} end the match {words.ENDS[scenario.ends]}."]
    ]


def verdict(scenario: Scenario, view: View, names: Sequence[str]) -> str:
    arena = view.arena
    when = f"in Round {arena.round}" if view.ending == scoring.POINTS else f"after {counted(arena.round, 'Round')}"
    first = view.winners[0] if view.winners else 0
    won, lost = arena.teams[first], arena.teams[1 - first]
    if len(view.winners) != 1:
        result = f"The match is drawn {when}: level on points and on every tie-break."
    else:
        how = "" if won.points > lost.points else f", with {counted(won.frags, 'Frag')} to {lost.frags}"
        if how and won.frags == lost.frags:
            how = ", with more Hunter's Trophies"
        result = f"{names[first]} won the match {won.points}–{lost.points} {when}{how}."
    return " ".join([result, _earnings(scenario, names[first], won), _earnings(scenario, names[1 - first], lost)])


def _earnings(scenario: Scenario, name: str, team: TeamView) -> str:
    ways = sorted(team.earnings.items(), key=lambda earned: (-earned[1], earned[0]))
    parts = [f"{points} for {words.way(scenario, way)}" for way, points in ways]
    return f"{name} scored {listed(parts) or 'nothing'}."
