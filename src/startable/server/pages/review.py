"""A review on a replay's page: its summary, and a card for each costly choice."""

from collections.abc import Sequence
from typing import Any

import htpy as h
from markupsafe import Markup

from startable.kit.drawing.seats import name_tag
from startable.review.report import Mistake, Review, SeatReview
from startable.review.wording import Wording
from startable.server.pages.review_chart import ReviewChart
from startable.server.pages.time_axis import TimeAxis
from startable.server.replays.frames import Outline


def card_holder() -> h.Element:
    """It takes the place that a lesson has at a table."""
    return h.section("#coach", aria_label="A costly choice", hidden=True)[
        h.div("#mistake"),
        h.div(".row")[
            h.small("#mistake-count"),
            h.button("#previous-mistake", type="button", aria_label="The mistake before", aria_keyshortcuts="p")["‹"],
            h.button("#next-mistake", type="button", aria_label="The next mistake", aria_keyshortcuts="n")["›"],
            h.button("#try-again.primary", type="button", data_opens="play-on")["Try again"],
        ],
    ]


def drawn(review: Review, outline: Outline, names: Sequence[str]) -> dict[str, Any]:
    """What `static/replay/review.js` shows. The mistakes are in the order of play."""
    words, chart = Wording(review), ReviewChart(review, TimeAxis(outline, names))
    marked = sorted(((each, seat) for seat in review.seats for each in seat.costliest), key=lambda each: each[0].step)
    mistakes = [
        {
            "step": mistake.step,
            "seat": seat.seat,
            "card": str(_card(words, seat, mistake)),
            "played": mistake.played.click,
            "better": mistake.better.click,
        }
        for mistake, seat in marked
    ]
    return {"chart": chart.drawn(), "summary": str(_summary(review, words, chart)), "mistakes": mistakes}


def _summary(review: Review, words: Wording, chart: ReviewChart) -> h.Fragment:
    key = chart.has_lines and h.div(".key")[Markup(chart.legend())]
    return h.fragment[
        h.h2("#review-title", tabindex="-1", autofocus=True)["Review"],
        h.p(".verdict")[words.headline()],
        h.div(".overview")[
            h.figure[h.figcaption[review.title], h.div(".plot")[chart.picture()], key], _sum(words, chart.names())
        ],
        h.div(".players")[(_costliest(words, seat) for seat in review.seats)],
        h.p[h.small[words.method()]],
    ]


def _sum(words: Wording, heads: Sequence[h.Node]) -> h.Element:
    rows = (
        h.tr[
            h.th(scope="row")[row.label],
            (h.td(class_={"up": cell.startswith("+"), "down": cell.startswith("−")})[cell] for cell in row.cells),
        ]
        for row in words.rows()
    )
    return h.section(".sum", aria_label="From the start to the result", tabindex="0")[
        h.table[h.thead[h.tr[h.td, (h.th(scope="col")[head] for head in heads)]], h.tbody[rows]]
    ]


def _costliest(words: Wording, seat: SeatReview) -> h.Element:
    items = [
        h.li[
            h.button(type="button", data_mistake=str(mistake.step))[
                h.b(".down")[words.change(-mistake.loss)],
                h.span[h.small[mistake.turn or f"Step {mistake.step:,}"], _lines(mistake), _repeats(words, mistake)],
            ]
        ]
        for mistake in seat.costliest
    ]
    return h.section[h.h3[name_tag(seat.seat, seat.name)], h.p[words.tally(seat)], bool(items) and h.ol[items]]


def _card(words: Wording, seat: SeatReview, mistake: Mistake) -> h.Fragment:
    return h.fragment[
        h.h2[name_tag(seat.seat, seat.name), f" gave away {words.amount(mistake.loss)} ", h.small[words.fall(mistake)]],
        h.p[_lines(mistake)],
        mistake.why and h.p(".why")[h.b["Why"], " ", mistake.why],
        _repeats(words, mistake),
    ]


def _repeats(words: Wording, mistake: Mistake) -> h.Node:
    return bool(mistake.repeats) and h.small(".repeats")[words.repeats(mistake)]


def _lines(mistake: Mistake) -> h.Node:
    return [
        h.span(".played")[h.b["Played"], " ", mistake.played.words],
        " ",
        h.span(".better")[h.b["Better"], " ", mistake.better.words],
    ]
