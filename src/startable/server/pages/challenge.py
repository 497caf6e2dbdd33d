"""A challenge to the same deal: its page, and the offer of its link."""

import htpy as h

from startable.engine import internal
from startable.server.pages import components, layout
from startable.server.pages.invitation import Invitation
from startable.server.replays import results
from startable.server.replays.challenges import Challenge
from startable.server.tables.meta import LONGEST_NAME


def page(challenge: Challenge) -> h.Node:
    rival, table = challenge.rival, challenge.table
    title, meta = internal.title(table.game), table.position.meta
    remarks = {
        "Where other people played, bots will.": sum(bool(seat.token_hash) for seat in meta.seats) > 1,
        "A bot stood in or was changed during that game.": rival.aided,
        "It begins in the middle of a game.": meta.played_on,
        "Its deal was known or chosen beforehand.": table.row.seed_chosen and meta.rival is None,
    }
    return layout.sheet(
        ".narrow.challenge",
        h.h1[h.bdi[rival.name], f" challenges you to {title.name}"],
        h.div(".cover")[components.cover(title)],
        h.p(".to-beat")[h.small["To beat"], h.b[rival.words]],
        h.p[
            results.terms(table.game, challenge.bots),
            table.row.pack and [" ", h.span(".badge.pack")[f"pack: {table.row.pack}"]],
        ],
        h.p["You get the same seat, deal and dice. ", " ".join(text for text, holds in remarks.items() if holds)],
        h.form("#accept.row")[
            h.input(aria_label="Your name", placeholder="Your name", maxlength=LONGEST_NAME, autocomplete="nickname"),
            h.button(".primary", type="submit")["Play this deal"],
            h.a(href=f"games/{title.id}/guide")["How to play"],
        ],
    )


def offer(challenge: Challenge, link: Invitation) -> h.Element:
    return h.section[
        h.h2["Challenge a friend"],
        h.p["They play your seat with the same deal, and try to beat: ", h.b[challenge.rival.words], "."],
        link.with_qr_code("Send this link, or let them scan the code.", "The link to your challenge"),
        h.p["It shows nothing else of your game, and works for as long as this table is kept."],
    ]
