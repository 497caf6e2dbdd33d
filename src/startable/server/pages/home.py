"""The home page: what this is, a card for each game, and the places for my tables and the open ones."""

import json
import math
from collections.abc import Sequence
from typing import Any

import htpy as h
from markupsafe import Markup

from startable import printing
from startable.engine import internal
from startable.engine.options import Option
from startable.engine.registry import find_title, game_ids, player_range
from startable.engine.title import Title
from startable.kit.drawing.phrases import counted
from startable.server.bots import USUAL_BOT
from startable.server.packs import built_in
from startable.server.pages import bots, components, layout, lessons, open_list, setup_fields
from startable.server.services import Services
from startable.store.players import Device


def page(services: Services, mine: h.Node) -> h.Node:
    """`mine` is what `my_games` shows a player who returns."""
    titles = sorted(map(find_title, game_ids()), key=_minutes_to_learn)
    return layout.sheet(
        ".home",
        h.div("#my-tables")[mine],
        h.div(".welcome")[
            h.div(".introduction")[
                h.h1["Science-fiction board games, with every rule enforced"],
                h.p(".lead")["Play against bots, around one screen, or with friends elsewhere. No account needed."],
                h.h2("#start-title")["Start a game"],
            ],
            h.div(".row")[
                h.label(".row", title=bots.LEVELS_EXPLAINED)[
                    "Bots", h.select("#level")[bots.options(services.bots.offered(None))]
                ],
                h.a("#to-open-tables", href="#open-tables", hidden=True),
            ],
        ],
        h.section(".cards", aria_label="Games")[
            (_game_card(title, services.packs.served(title.id)) for title in titles)
        ],
        open_list.section(),
        h.section("#my-bests", hidden=True),
        _features(),
    )


def bar(device: Device | None) -> h.Element:
    return h.nav(aria_label="Site")[
        h.a(href="workshop")["Workshop"],
        h.a(href="records")["Records"],
        h.a(href="lab")["Lab"],
        h.a("#me", href="account")["You" if device else "Sign in"],
    ]


def _minutes_to_learn(title: Title[Any, Any]) -> float:
    teaching = lessons.teaching_of(title)
    return math.inf if teaching is None else teaching.FIRST_GAME.minutes


def _game_card(title: Title[Any, Any], served: Sequence[str]) -> h.Element:
    asked = next((option for option in built_in(title.id).options if option.asked_first), None)
    solo = internal.offers_solo(title) and title.default_players > 1
    return h.article(".box", aria_labelledby=f"name-{title.id}")[
        components.cover(title),
        h.h2(id=f"name-{title.id}")[title.name],
        h.p(".facts-line")[
            f"{player_range(title)} players",
            title.cooperative and " · co-operative",
            bool(served) and [" ", h.span(".badge.pack")[f"pack: {' + '.join(served)}"]],
        ],
        h.p(".blurb")[title.blurb],
        h.div(".pair")[
            _play_button(title, title.default_players, asked, class_="primary", data_game=title.id),
            solo and _play_button(title, 1, asked, data_solo=title.id),
        ],
        asked is not None and _question(title, asked),
        h.div(".pair")[
            _learn_button(title),
            h.a(".button", href=f"games/{title.id}/new", title="Friends, seats and options")["New table…"],
        ],
        h.div(".row.links")[
            h.a(href=f"games/{title.id}/guide")["How to play"],
            printing.is_printable(title) and h.a(href=f"games/{title.id}/guide#print")["Print"],
            h.a(href=f"lab?game={title.id}")["Study"],
        ],
    ]


def _play_button(title: Title[Any, Any], players: int, asked: Option | None, **attributes: str) -> h.Element:
    seats = ["human"] + [USUAL_BOT] * (players - 1)
    wanted = json.dumps({"game": title.id, "seats": seats, "options": dict(title.browser_options(1))})
    company = "a bot" if players == 2 else "bots"
    label = f"Play {'with' if title.cooperative else 'against'} {company}" if players > 1 else "Play solo"
    return h.button(type="button", data_table=wanted, data_asks=f"ask-{title.id}" if asked else None, **attributes)[
        label
    ]


def _question(title: Title[Any, Any], option: Option) -> h.Element:
    """Each answer starts the game, so that it still takes two clicks."""
    usual = title.browser_options(1).get(option.name, option.default)
    pictures = setup_fields.choice_pictures(title).get(option.name, {})

    def answer(choice: object) -> h.Element:
        value, about = str(choice).lower(), option.about.get(choice)
        return h.button(class_={"primary": choice == usual}, value=value, autofocus=choice == usual, data_answer=True)[
            Markup(pictures.get(value, "")), h.span[option.labels.get(choice, value), about and h.small[about]]
        ]

    return h.dialog(
        ".question", id=f"ask-{title.id}", aria_label=f"{title.name}: {option.label}", data_option=option.name
    )[
        h.form(method="dialog")[
            h.h2[option.label], h.p[option.help], map(answer, option.choices), h.button(value="")["Cancel"]
        ]
    ]


def _learn_button(title: Title[Any, Any]) -> h.Node:
    if (teaching := lessons.teaching_of(title)) is None:
        return None
    first = teaching.FIRST_GAME
    seats = ["human"] + [first.bot] * (first.players - 1)
    wanted = {"game": title.id, "seats": seats, "options": dict(first.options), "packs": []}
    about = f"A guided first game of about {counted(first.minutes, 'minute')}"
    return h.button(".learn", type="button", data_learn=title.id, data_table=json.dumps(wanted), title=about)["Learn"]


def _features() -> h.Element:
    return h.section(".uses", aria_label="What else it does")[
        h.p[
            h.b["New to a game? "],
            "Learn starts a guided one, which explains each decision as it comes. Hint shows a strong move.",
        ],
        h.p[
            h.b["With friends. "],
            "New table gives you one link or QR code to send. A seat takes a person, here or elsewhere, or a bot.",
        ],
        h.p[
            h.b["Own the box? "],
            h.a(href="workshop")["The workshop"],
            " lets you enter its cards and boards, or make up your own, and then play and print them.",
        ],
        h.p[
            h.b["Is it balanced? "],
            h.a(href="lab")["The lab"],
            " plays the same rules thousands of times, with your own cards and numbers if you like.",
        ],
    ]
