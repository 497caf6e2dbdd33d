"""The measures of a game, under the names that `--measure` and `--target` take."""

from collections.abc import Sequence
from itertools import combinations

from startable.engine import internal
from startable.engine.errors import BadInput, unknown
from startable.engine.steps import NOBODY
from startable.lab.running.play import Played
from startable.lab.spec import Run

Figure = tuple[float, int, bool]
"""A total, the trials that it is over, and whether it is a share of them."""

WIN_RATE = "win_rate"
SCORE = "score"
ACTIONS = "actions"
LEAD_CHANGES = "lead_changes"
HOLDER = "holder.win_rate"
"""Of the seat that is handed a piece."""
LEADS = {"leader_wins.quarter": 0.25, "leader_wins.half": 0.5, "leader_wins.three_quarters": 0.75}
"""How often the sole leader, that far through the game, went on to win."""


def of_seat(seat: int, figure: str) -> str:
    return f"seat.{seat}.{figure}"


def of_bot(place: int, figure: str) -> str:
    return f"bot.{place}.{figure}"


def of_role(run: Run, role: str) -> str:
    return f"{run.yardstick}.{role}"


def without(role: str) -> str:
    return f"without.{role}"


def roles_of(run: Run) -> list[str]:
    return [role.id for roles in run.analysis.role_sets() for role in roles.roles]


def bots_compete(run: Run) -> bool:
    """Whether the bots can be told apart. Those on one team share its result, so they cannot."""
    return len(run.entrants) > 1 and (run.has_rivals or run.game.players == 1)


def fair_share(run: Run, measure: str) -> float | None:
    return 1 / run.game.players if run.has_rivals and WIN_RATE in measure.split(".") else None


def pairs(run: Run) -> list[tuple[str, str]]:
    """The measures that are contrasted within a run."""
    places = range(len(run.entrants) if bots_compete(run) else 0)
    found = [(of_bot(one, run.yardstick), of_bot(other, run.yardstick)) for one, other in combinations(places, 2)]
    if not run.has_rivals:
        found += [(without(role), of_role(run, role)) for role in roles_of(run)]
    if run.handout and run.handout.held:
        found.append((WIN_RATE, HOLDER))
    return found


def figures(run: Run, played: Played) -> dict[str, Figure]:
    """One game's figure for each measure. A game's own metric replaces one of the lab's with the same name."""
    tally, yardstick, players = played.tally, run.yardstick, run.game.players
    by_seat: dict[str, tuple[Sequence[float], bool]] = {WIN_RATE: (played.wins, True), SCORE: (played.scores, False)}
    if yardstick not in by_seat:
        by_seat[yardstick] = [tally.values[yardstick]] * players, yardstick in tally.trials
    places: dict[int, list[int]] = {}
    for seat, entrant in enumerate(run.seating(played.index)):
        places.setdefault(run.entrants.index(entrant), []).append(seat)

    found: dict[str, Figure] = {ACTIONS: (len(played.moves), 1, False)}
    for name, (values, is_share) in by_seat.items():
        found[name] = sum(values) / players, 1, is_share
        for seat, value in enumerate(values):
            found[of_seat(seat, name)] = value, 1, is_share
        for place, seats in places.items():
            found[of_bot(place, name)] = sum([values[seat] for seat in seats]) / len(seats), 1, is_share
    if run.handout and run.handout.held:
        found[HOLDER] = played.wins[run.holder(played.index)], 1, True
    for ending in internal.title(run.game).endings:
        found[f"ending.{ending}"] = float(ending == played.ending), 1, True
    if played.tracker is not None:
        _add_tracked(run, played, found, *by_seat[yardstick])
    for name, value in tally.values.items():
        trials = tally.trials.get(name, 1)
        found[name] = value * trials, trials, name in tally.trials
    return found


def _add_tracked(run: Run, played: Played, found: dict[str, Figure], results: Sequence[float], is_share: bool) -> None:
    tracker = played.tracker
    assert tracker is not None
    for role, seat in tracker.holders:
        total, trials, _ = found.get(of_role(run, role), (0.0, 0, is_share))
        found[of_role(run, role)] = total + results[seat], trials + 1, is_share
    if not run.has_rivals:
        for role in roles_of(run):
            if of_role(run, role) not in found:
                found[without(role)] = found[run.yardstick]
        return
    found[LEAD_CHANGES] = tracker.lead_changes, 1, False
    leaders = tracker.leaders
    for name, part in LEADS.items():
        if leaders and (leader := leaders[_round_at(part, len(leaders))]) != NOBODY:
            found[name] = played.wins[leader], 1, True


def _round_at(part: float, readings: int) -> int:
    """The index of the standings nearest to that part of the game. There are none after the last round."""
    return min(max(int(part * (readings + 1) + 0.5), 1), readings) - 1


def catalog(run: Run) -> dict[str, str]:
    """Every measure that means something for this run, with its label."""
    analysis, yardstick = run.analysis, run.yardstick
    given = analysis.labels()
    nouns = {WIN_RATE: "Wins", SCORE: "Score"} if yardstick == WIN_RATE else {SCORE: "Score"}
    nouns.setdefault(yardstick, given.get(yardstick, yardstick))
    labels = {name: noun for name, noun in nouns.items() if name != WIN_RATE or not run.has_rivals}
    for name, noun in nouns.items():
        if run.has_rivals:
            labels |= {of_seat(seat, name): f"{noun} of seat {seat}" for seat in range(run.game.players)}
        if bots_compete(run):
            labels |= {of_bot(place, name): f"{noun} of {entrant.bot}" for place, entrant in enumerate(run.entrants)}
    for roles in analysis.role_sets():
        labels |= {of_role(run, role.id): f"{nouns[yardstick]} with {role.name}" for role in roles.roles}
    labels[ACTIONS] = "Actions in a game"
    if run.has_rivals:
        labels[LEAD_CHANGES] = "Changes of lead"
        labels |= {name: f"Wins of the leader {part:.0%} into the game" for name, part in LEADS.items()}
    endings, metrics = run.endings, internal.rules(run.game).metrics()
    labels |= {f"ending.{name}": f"Ends as {name}" for name in endings if len(endings) > 1 and name not in metrics}
    labels |= {name: labels.get(name, name) for name in metrics}
    return {name: given.get(name, label) for name, label in labels.items()}


def headlines(run: Run) -> list[str]:
    """The main measures of a comparison, unless others are asked for."""
    yardstick = run.yardstick
    if bots_compete(run):
        first = [of_bot(0, yardstick)]
    elif run.has_rivals:
        first = [] if run.analysis.headlines() else [of_seat(0, yardstick), ACTIONS]
    else:
        first = [yardstick]
    known = catalog(run)
    return [name for name in dict.fromkeys([*first, *run.analysis.headlines()]) if name in known]


def look_up(run: Run, name: str) -> str:
    """The measure that a user means by `name`. Raises BadInput if it is unknown or would mislead."""
    name, known = name.strip().lower(), catalog(run)
    if name in known:
        return name
    yardstick, reason = run.yardstick, run.yardstick_reason
    if reason and name.endswith(WIN_RATE):
        raise BadInput(f"{name} would mislead here. {reason} Use {yardstick}.")
    if name == WIN_RATE:
        raise BadInput("Whose win rate? Name a seat, as in seat.0.win_rate, a role, or one of several bots.")
    raise unknown("measure", name, known)
