"""The part of the home page that is a player's own: tables, ratings, latest games and best results."""

from collections.abc import Sequence
from dataclasses import dataclass

import htpy as h

from startable.engine.registry import find_title, game_ids
from startable.kit.drawing.phrases import counted
from startable.server.club.ratings import Standing
from startable.server.pages import account, layout, rated_table, table_rows
from startable.server.players.listing import MyTable
from startable.store.best_results import Best

_UNFOLDED = 5


@dataclass(frozen=True)
class Overview:
    in_play: Sequence[MyTable]
    """The most urgent, in order."""
    waiting: int
    """How many wait for the player, among all that are in play."""
    has_more: bool
    finished: Sequence[MyTable]
    ratings: dict[str, Standing]


def overview(mine: Overview, has_recovery_code: bool, now: float) -> h.Node:
    if not (mine.in_play or mine.finished or mine.ratings):
        return None
    return [
        h.section("#in-play", aria_labelledby="in-play-title", data_waiting=str(mine.waiting))[
            _heading(mine),
            _tables(mine, now) if mine.in_play else h.p(".empty")["You have no game in play. Start one below."],
            not has_recovery_code and account.recovery_offer(),
        ],
        bool(mine.finished or mine.ratings) and h.div(".results")[_ratings(mine.ratings), _latest(mine.finished)],
    ]


def _heading(mine: Overview) -> h.Element:
    first = next((table for table in mine.in_play if table.my_turn), None)
    return h.div(".heading")[
        h.h2("#in-play-title")["Your tables"],
        first is not None
        and [
            h.span(".quiet")[f"{mine.waiting} {'waits' if mine.waiting == 1 else 'wait'} for you"],
            h.a("#next-table.button.primary", href=f"tables/{first.id}")["Next table"],
        ],
    ]


def _tables(mine: Overview, now: float) -> h.Node:
    rows = [table_rows.unfinished(table, now) for table in mine.in_play]
    shown, folded = rows[:_UNFOLDED], rows[_UNFOLDED:]
    rest = mine.has_more and h.p[h.a(href="history?over=false")["All your unfinished games"]]
    return [
        h.ul(".table-rows")[shown],
        bool(folded) and h.details("#more-tables")[h.summary[f"{len(folded)} more"], h.ul(".table-rows")[folded]],
        rest,
    ]


def _ratings(ratings: dict[str, Standing]) -> h.Node:
    def entry(game_id: str, standing: Standing) -> h.Element:
        note = table_rows.dotted(counted(standing.games, "game"), standing.provisional and "provisional")
        return h.li[h.span[find_title(game_id).name], h.b[rated_table.points(standing)], h.small[note]]

    entries = [entry(game_id, ratings[game_id]) for game_id in game_ids() if game_id in ratings]
    return (
        bool(entries)
        and h.section("#my-ratings", aria_labelledby="ratings-title")[
            h.div(".heading")[h.h2("#ratings-title")["Your ratings"]], h.ul[entries]
        ]
    )


def _latest(tables: Sequence[MyTable]) -> h.Node:
    return (
        bool(tables)
        and h.section("#latest", aria_labelledby="latest-title")[
            h.div(".heading")[h.h2("#latest-title")["Latest games"], h.a(href="history")["All your games"]],
            h.ul(".table-rows")[map(table_rows.finished, tables)],
        ]
    )


def bests(results: Sequence[Best]) -> h.Fragment:
    entries = (
        h.li[
            h.a(href=f"tables/{best.table_id}")[
                h.b[best.game], h.span[best.words], h.small[best.terms, " · ", layout.day(best.made_at)]
            ]
        ]
        for best in results
    )
    return h.fragment[bool(results) and [h.h2["Your best results"], h.ul(".table-list")[entries]]]
