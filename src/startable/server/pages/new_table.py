"""The form that sets a new table."""

import json
from collections.abc import Sequence
from typing import Any

import htpy as h

from startable.engine.title import Title
from startable.kit.drawing.seats import name_tag
from startable.server.bots import USUAL_BOT
from startable.server.packs import built_in
from startable.server.pages import bots, layout, open_list, rated_table, setup_fields, timer_choice
from startable.server.services import Services
from startable.server.tables import rated
from startable.server.tables.meta import LONGEST_NAME, PACE_SECONDS

_SEED_EXPLAINED = "The same seed gives the same deal. Everyone is told when one was chosen."


def form(title: Title[Any, Any], services: Services) -> h.Node:
    # By the number of people at this screen. The client fills in each option that the player has not touched.
    defaults = [dict(title.browser_options(people)) for people in range(title.player_counts[-1] + 1)]
    offered = services.bots.offered(title.id)
    paces = (h.option(selected=pace == "normal")[pace] for pace in PACE_SECONDS)
    return h.main(".sheet.narrow")[
        h.h1[f"A new table for {title.name}"],
        h.form("#new-table", data_game=title.id, data_defaults=json.dumps(defaults))[
            setup_fields.players(title),
            h.fieldset[
                h.legend["Who sits where"],
                (seat_row(seat, seat < title.default_players, offered) for seat in range(title.player_counts[-1])),
                h.small["Several people here share this screen. For people elsewhere, you get a link to send."],
                h.small[bots.LEVELS_EXPLAINED],
                timer_choice.field(title),
            ],
            h.fieldset("#with-others", hidden=True)[
                h.legend["With people elsewhere"], open_list.field(), rated.is_offered(title) and rated_table.field()
            ],
            setup_fields.options(title, built_in(title.id)),
            setup_fields.pack_chooser(services.packs.served(title.id)),
            h.details[
                h.summary["More"],
                layout.field("Bots' pace", h.select(name="pace")[paces]),
                layout.field("Seed", setup_fields.seed_input(placeholder="random"), _SEED_EXPLAINED),
            ],
            h.button(".primary", type="submit")["Set the table"],
        ],
    ]


def seat_row(seat: int, shown: bool, offered: Sequence[str]) -> h.Element:
    return h.div(".seat-row", hidden=not shown)[
        name_tag(seat, f"Seat {seat + 1}"),
        h.select(aria_label=f"Who sits in seat {seat + 1}")[
            h.option(value="human", selected=not seat)["A person here"],
            h.option(value="open")["A person elsewhere"],
            bots.options(offered, USUAL_BOT if seat else None, "Bot: "),
        ],
        h.input(aria_label=f"Name for seat {seat + 1}", placeholder=f"Player {seat + 1}", maxlength=LONGEST_NAME),
    ]
