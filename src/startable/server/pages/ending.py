"""The end of a game: who won and why, the score, the secrets, how that compares, and what to play next."""

from collections.abc import Sequence

import htpy as h
from markupsafe import Markup

from startable.engine import internal
from startable.engine.hindsight import Feat, Secret, hindsight_of
from startable.engine.hooks.ending import Ending, Honour, ScoreLine
from startable.engine.packs.pictures import ids_in
from startable.engine.result import RESIGNED, Result
from startable.kit.drawing.controls import explained
from startable.kit.drawing.phrases import listed
from startable.kit.drawing.seats import name_tag
from startable.server.pages import rated_table
from startable.server.replays import results
from startable.server.tables import endings
from startable.server.tables.meta import Rival, Seat
from startable.server.tables.position import Position
from startable.server.tables.table import LiveTable

_LEAVES = "".join(
    f'<path d="M0 0q-7-7 0-16q7 9 0 16" transform="scale({side} 1) rotate({turn}) translate(0 26) rotate(62)"/>'
    for side in (1, -1)
    for turn in range(-12, -125, -22)
)
_STAR = '<path d="M0-17l5 11 12 1-9 8 3 12-11-6-11 6 3-12-9-8 12-1z"/>'
_LAUREL = h.svg(".laurel", viewBox="-60 -26 120 64", aria_hidden="true")[Markup(_LEAVES + _STAR)]


def panel(table: LiveTable, position: Position, viewer: int | None, view: object) -> h.Element:
    meta, result, ending = position.meta, position.result, position.ending
    assert result is not None
    cooperative = internal.title(table.game).cooperative
    if result.ending == RESIGNED:
        why = _who_left(meta.seats)
    else:
        why = ending.text or internal.artist(table.game).verdict(view, meta.labels)
    plain = not cooperative and ending.heading == endings.outcome(result, meta.labels, cooperative)
    entry = None if viewer is None else results.entry(table.row, position, viewer)
    hidden = secrets(hindsight_of(table.game).secrets(internal.world(position.state)), meta.labels)
    return h.section(class_=["end", {"won": bool(ending.won)}], aria_labelledby="ending-title")[
        h.div[
            h.div(".banner")[Markup(ending.picture)] if ending.picture else ending.won and _LAUREL,
            h.h2("#ending-title")["You win!" if plain and _says_you_win(position, viewer) else ending.heading],
            h.p(".verdict")[why],
            h.p("#last-events"),
            _score_lines(ending, result, meta.labels, cooperative)
            if ending.lines
            else scores(result, meta.labels, cooperative),
            bool(ending.honours) and h.ul(".honours")[(_honour(honour, meta.labels) for honour in ending.honours)],
            Markup(ending.more),
            rated_table.at_the_end(meta),
            meta.rival is not None and _comparison(meta.rival, position),
            entry is not None and h.p("#best", role="status", data_seat=str(viewer)),
            hidden and h.details(".hidden-things")[h.summary["Turn over what was hidden"], hidden],
            _what_next(table, position, viewer, ending),
        ]
    ]


def _who_left(seats: Sequence[Seat]) -> str:
    resigned = listed(seat.name for seat in seats if seat.resigned and not seat.out_of_time)
    late = listed(seat.name for seat in seats if seat.out_of_time)
    sentences = [resigned and f"{resigned} resigned.", late and f"{late} ran out of time."]
    return " ".join(filter(None, sentences)) or "The bots resigned."


def scores(result: Result, names: Sequence[str], cooperative: bool) -> h.Element:
    """Each seat's score, the best first. A team whose seats all score alike has one line."""
    if cooperative and len(set(result.scores)) == 1:
        return h.table(".scores", aria_label="Score")[_row(h.th(scope="row")["Score"], result.scores[0], True)]
    order = sorted(range(len(names)), key=lambda seat: (seat not in result.winners, -result.scores[seat]))
    winners = _ranked_first(result, cooperative)
    badge = h.span(".badge.urgent")["winner"]
    return h.table(".scores", aria_label="Scores")[
        (
            _row(h.th(scope="row")[name_tag(seat, names[seat]), won and badge], result.scores[seat], won)
            for seat in order
            for won in [seat in winners]
        )
    ]


def _row(head: h.Element, score: int, stressed: bool) -> h.Element:
    return h.tr(class_={"score-total": stressed})[head, h.td[str(score)]]


def _ranked_first(result: Result, cooperative: bool) -> Sequence[int]:
    """The seats to mark as winners: none where there is nobody to beat."""
    return () if cooperative or len(result.scores) == 1 else result.winners


def _score_lines(ending: Ending, result: Result, names: Sequence[str], cooperative: bool) -> h.Element:
    columns = ending.columns or range(len(names))
    won = [{"winner": column in _ranked_first(result, cooperative)} for column in columns]
    heads = (column if isinstance(column, str) else name_tag(column, names[column]) for column in columns)

    def row(line: ScoreLine) -> h.Element:
        return h.tr(class_={"score-total": line.total})[
            h.th(scope="row")[line.label, line.note and h.small[" ", line.note]],
            (h.td(class_=mark)[str(value)] for mark, value in zip(won, line.values, strict=False)),
        ]

    return h.table(".scores", aria_label="Scores")[
        h.thead[h.tr[h.td, (h.th(scope="col", class_=mark)[head] for mark, head in zip(won, heads, strict=True))]],
        h.tbody[map(row, ending.lines)],
    ]


def _honour(honour: Honour, names: Sequence[str]) -> h.Element:
    holders = ([name_tag(seat, names[seat]), " "] for seat in honour.seats)
    return h.li[h.b[honour.title], h.span[holders], honour.text and h.small[honour.text]]


def secrets(found: Sequence[Secret], names: Sequence[str]) -> h.Element | None:
    def row(secret: Secret) -> h.Element:
        owner = secret.seat is not None and [" of ", name_tag(secret.seat, names[secret.seat])]
        things = (h.span(".thing", explained(f"{name}\n{text}".strip()))[name] for name, text in secret.things)
        return h.div[h.b[secret.title, owner], things]

    rows = [row(secret) for secret in found if secret.things]
    return h.div(".secrets")[rows] if rows else None


def _says_you_win(position: Position, viewer: int | None) -> bool:
    """Not to a seat that a bot plays, nor at a shared screen, where "you" would not say who."""
    seats, result = position.meta.seats, position.state.result
    if viewer is None or result is None or len(seats) == 1 or seats[viewer].bot:
        return False
    return viewer in result.winners and sum(seat.screen == seats[viewer].screen for seat in seats) == 1


def _what_next(table: LiveTable, position: Position, viewer: int | None, ending: Ending) -> h.Node:
    row, following = table.row, position.meta.rematch
    rematch: h.Node = following and h.a(".button", href=f"tables/{following}")["Watch the rematch"]
    again = "Play again" if internal.title(table.game).cooperative or row.players == 1 else "Rematch"
    challenge = None
    if viewer is not None:
        rematch = h.button("#rematch.primary", type="button")["Join the rematch" if following else again]
        if results.feat_of(position, viewer):
            challenge = h.button("#challenge", type="button", data_seat=str(viewer))["Challenge a friend"]
    suggestions = [
        h.button(type="button", data_suggestion=game.label)[game.label, game.note and h.small[game.note]]
        for game in (() if viewer is None or following else ending.suggestions)
    ]
    return [
        bool(suggestions) and [h.h3["Play next"], h.div(".row.suggestions")[suggestions]],
        h.div(".row.afterwards")[
            h.div(".row.records")[
                h.a(href=f"tables/{row.id}/replay")["Watch the replay"],
                h.a(href=f"tables/{row.id}/replay#review")["Review the game"],
                h.a(href=f"api/tables/{row.id}/record", download=f"{row.game}-{row.id}.json")[
                    "Save the record", bool(row.pack and ids_in(internal.content(table.game))) and " (without pictures)"
                ],
                challenge,
            ],
            h.div(".row.first-steps")[rematch, h.button("#dismiss-ending", type="button")["See the board"]],
        ],
    ]


def _comparison(rival: Rival, position: Position) -> h.Element:
    meta = position.meta
    name, feat = meta.seats[rival.seat].name, results.feat_of(position, rival.seat) or Feat((), "Resigned")
    if feat.rank == rival.rank:
        verdict = "The challenge is tied."
    else:
        verdict = f"{name if feat.rank > rival.rank else rival.name} wins the challenge."
    sides = ((name, feat.words, meta.recast), (rival.name, rival.words, rival.aided))
    return h.div(".comparison")[
        h.p[h.b[verdict]],
        h.dl(".facts")[
            ([h.dt[h.bdi[who]], h.dd[words, aided and " (with a bot's help)"]] for who, words, aided in sides)
        ],
    ]
