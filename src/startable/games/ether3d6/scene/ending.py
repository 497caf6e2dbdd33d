"""The end of a game: the team's result first, and then who was most decorated."""

import math
from collections.abc import Iterator, Sequence

from markupsafe import Markup

from startable.engine.hooks.ending import Ending, Honour, ScoreLine, Suggestion
from startable.games.ether3d6.metrics import POINTS
from startable.games.ether3d6.rules import cards, clock
from startable.games.ether3d6.rules.box import HOUSINGS, OUTCOME_1, OUTCOME_2, SYMBOL_NAMES, SYMBOLS, Box
from startable.games.ether3d6.scene import words
from startable.games.ether3d6.scene.art import pictures
from startable.games.ether3d6.schema import Content
from startable.games.ether3d6.view import View
from startable.kit.drawing import tags as h
from startable.kit.drawing.phrases import counted, listed

_SHORTEST_ROUND, _LONGEST_ROUND = 5, 180
_FASTEST_TEMPO = 2
_MORE_ROUNDS = 3


def verdict(view: View) -> str:
    if view.ending == OUTCOME_1:
        if view.clock.rounds_left == 0:
            return "The fourth housing shipped in the last round before the missiles."
        return f"The fourth housing shipped {words.time_left(view.clock)} ahead of the missiles."
    shipped = len(view.sheet.produced)
    late = f"Time ran out with {f'only {shipped}' if shipped else 'none'} of the four housings shipped"
    if view.ending == OUTCOME_2:
        return f"{late}, but all the data got out."
    lost = listed(name for name in SYMBOL_NAMES if name not in view.sheet.transferred)
    return f"{late}, and the {lost} dice never added up to {view.transfer_total}."


def ending(box: Box, content: Content, view: View) -> Ending:
    outcome = view.ending or ""
    card = words.card_of(content, outcome)
    banner = h.svg(
        viewBox=pictures.view_box(pictures.BANNER_HALF), preserveAspectRatio="xMidYMid slice", aria_hidden="true"
    )
    decorated = outcome == OUTCOME_1 and box.players > 1
    return Ending(
        heading=words.result_heading(outcome, box.players),
        text=f"{verdict(view)} {card.story}",
        picture=banner[Markup(pictures.of_card(outcome, card.image, pictures.BANNER_HALF))],
        columns=() if decorated else ["You" if box.players == 1 else "Team"],
        lines=_seats_scores(view, range(box.players)) if decorated else _team_score(view),
        honours=[_most_decorated(view)] if decorated else (),
        suggestions=list(_suggestions(box, outcome == OUTCOME_1)),
    )


def _seats_scores(view: View, seats: Sequence[int]) -> list[ScoreLine]:
    points = POINTS[OUTCOME_1]
    awards = [[name for name, holder in view.awards.items() if holder == seat] for seat in seats]
    lines = [ScoreLine("The team's win", [points] * len(seats))]
    for holder, won in zip(seats, awards, strict=True):
        if won:
            label = f"Award{'s' * (len(won) > 1)}: {', '.join(won)}"
            lines.append(ScoreLine(label, [len(won) * (seat == holder) for seat in seats]))
    return [*lines, ScoreLine("Score", [points + len(won) for won in awards], total=True)]


def _team_score(view: View) -> list[ScoreLine]:
    sheet = view.sheet
    lines = [
        ScoreLine("Housings shipped", [f"{len(sheet.produced)} of {HOUSINGS}"], f"{POINTS[OUTCOME_1]} for all four")
    ]
    if view.ending != OUTCOME_1:
        sent = f"{len(sheet.transferred)} of {SYMBOLS}"
        lines.append(ScoreLine("Data sent", [sent], f"{POINTS[OUTCOME_2]} for all three"))
    return [*lines, ScoreLine("Score", [POINTS[view.ending or ""]], total=True)]


def _most_decorated(view: View) -> Honour:
    awards, several = counted(list(view.awards.values()).count(view.winners[0]), "award"), len(view.winners) > 1
    return Honour(f"Most decorated technician{'s' * several}", view.winners, awards + " each" * several)


def _suggestions(box: Box, won: bool) -> Iterator[Suggestion]:
    if box.real_clock and not won:
        yield Suggestion("Take your time", {"clock": "paced", "tempo": 1}, "The paced clock counts rounds, not seconds")
    elif box.real_clock and box.tempo < _FASTEST_TEMPO:
        yield Suggestion(
            "Speed the clock up", {"tempo": box.tempo + 0.5}, f"It runs at {box.tempo + 0.5:g} times the book's"
        )
    elif not box.real_clock:
        whole = clock.setback_time(box, cards.LAST_SETBACK) / box.tempo
        rounds = words.paced_rounds(box, cards.LAST_SETBACK)
        seconds = math.floor(whole / max(1, rounds + (-1 if won else _MORE_ROUNDS)))
        if _SHORTEST_ROUND <= seconds <= _LONGEST_ROUND and int(whole / seconds) != rounds:
            note = f"{counted(int(whole / seconds), 'round')}, not {rounds}"
            yield Suggestion("Cut it finer" if won else "Try with more time", {"round_seconds": seconds}, note)
        if won:
            yield Suggestion("Race the clock", {"clock": "real"}, f"{words.minutes(whole)} of real time")
