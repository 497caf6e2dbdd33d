"""The end of a match: the winners on their podium, where the points came from, and what to play next."""

from collections.abc import Sequence

from markupsafe import Markup

from startable.engine.hooks.ending import Ending, ScoreLine, Suggestion
from startable.games.aristeia.rules import scoring
from startable.games.aristeia.rules.scenario import Scenario
from startable.games.aristeia.scene import sprites, words
from startable.games.aristeia.scene.assets import Assets
from startable.games.aristeia.schema import descriptions
from startable.games.aristeia.view import TeamView, View
from startable.kit.drawing import tags as h
from startable.kit.drawing.phrases import counted, listed
from startable.kit.drawing.seats import COLOURS

_CONFETTI = ("#ffe28a", "#ff8fc7", "#7dffb0", "#b79bff")


def ending(assets: Assets, view: View, names: Sequence[str]) -> Ending:
    scenario, teams = assets.box.scenario, view.arena.teams
    lines = [
        ScoreLine(f"For {words.way(scenario, way)}", [team.earnings.get(way, 0) for team in teams])
        for way in scenario.scoring
    ]
    lines.append(ScoreLine("Victory Points", [team.points for team in teams], total=True))
    level = teams[0].points == teams[1].points
    if level:
        lines.append(ScoreLine("Frags", [team.frags for team in teams], "knock-outs break the tie"))
    if level and scenario.contest == "trophies":
        trophies = [sum(fighter.tokens for fighter in team.fighters) for team in teams]
        lines.append(ScoreLine("Hunter's Trophies", trophies, "they break a tie on Frags too"))
    return Ending(
        heading=f"{names[view.winners[0]]} is the champion!" if len(view.winners) == 1 else "A draw!",
        text=_result(scenario, view, names),
        picture=_podium(view),
        lines=lines,
        suggestions=_suggestions(assets, view),
    )


def _result(scenario: Scenario, view: View, names: Sequence[str]) -> str:
    arena = view.arena
    when = f"after {counted(arena.round, 'Round')}"
    if view.ending == scoring.POINTS:
        when = f"in Round {arena.round}, on reaching the goal of {counted(scenario.goal, 'point')}"
    if len(view.winners) != 1:
        return f"The match is drawn {when}: level on points and on every tie-break."
    winner = view.winners[0]
    won, lost = arena.teams[winner], arena.teams[1 - winner]
    how = "" if won.points > lost.points else f", with {counted(won.frags, 'Frag')} to {lost.frags}"
    if how and won.frags == lost.frags:
        how = ", with more Hunter's Trophies"
    return f"{names[winner]} won the match {won.points}–{lost.points} {when}{how}."


def verdict(scenario: Scenario, view: View, names: Sequence[str]) -> str:
    first = view.winners[0] if view.winners else 0
    earned = [_earnings(scenario, names[seat], view.arena.teams[seat]) for seat in (first, 1 - first)]
    return " ".join([_result(scenario, view, names), *earned])


def _earnings(scenario: Scenario, name: str, team: TeamView) -> str:
    ways = sorted(team.earnings.items(), key=lambda earned: (-earned[1], earned[0]))
    parts = [f"{points} for {words.way(scenario, way)}" for way, points in ways]
    return f"{name} scored {listed(parts) or 'nothing'}."


def _podium(view: View) -> Markup:
    """The winners, each under a spotlight. After a draw, both teams stand there."""
    stars = [(seat, fighter.id) for seat in view.winners for fighter in view.arena.teams[seat].fighters]
    pitch = min(104, 580 // max(1, len(stars)))
    size, drawn = min(76, pitch - 8), '<rect width="600" height="110" rx="10" fill="#1b1340"/>'
    for number in range(44):
        x, y, colour = 8 + number * 137 % 584, 6 + number * 53 % 88, _CONFETTI[number % len(_CONFETTI)]
        drawn += (
            f'<rect x="{x}" y="{y}" width="7" height="3" fill="{colour}" transform="rotate({number * 47} {x} {y})"/>'
        )
    for place, (seat, key) in enumerate(stars):
        x = 300 + round(pitch * (place - (len(stars) - 1) / 2))
        drawn += (
            f'<path d="M{x - 8} 0h16l{pitch // 2 - 10} 98h{4 - pitch}z" fill="#fff6d0" fill-opacity=".16"/>'
            f'<rect x="{x - pitch // 2 + 2}" y="96" width="{pitch - 4}" height="14" rx="3" fill="{COLOURS[seat]}"/>'
            f'<use href="#{h.escaped(sprites.figure(key, seat))}" x="{x - size // 2}" y="{95 - size}" width="{size}" '
            f'height="{size}"/>'
        )
    return h.svg(viewBox="0 0 600 110", aria_hidden="true")[Markup(drawn)]


def _suggestions(assets: Assets, view: View) -> list[Suggestion]:
    scenarios = assets.content.scenarios
    swapped = "/".join(",".join(fighter.id for fighter in team.fighters) for team in reversed(view.arena.teams))
    drawn = {"scenario": view.scenario} if assets.box.lots else {}
    found = [Suggestion("Swap teams", {"teams": swapped, **drawn}, "Play the same scenario with your rival's four.")]
    if len(scenarios) > 1:
        key = list(scenarios)[(list(scenarios).index(view.scenario) + 1) % len(scenarios)]
        onward = scenarios[key]
        found.append(Suggestion(f"Play {onward.name}", {"scenario": key}, descriptions.aim_of(onward)))
    return found
