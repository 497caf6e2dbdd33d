"""The page and the addresses of a challenge to the same deal."""

import htpy as h
import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from startable.engine import internal
from startable.server.http.requests import address_of, body_of, check_password, limits_of, services_of, token_of
from startable.server.http.responses import json_response
from startable.server.pages import front, layout
from startable.server.pages.invitation import Invitation
from startable.server.replays import challenges, results
from startable.server.replays.challenges import Challenge
from startable.server.tables.meta import LONGEST_NAME

router = APIRouter()


class _Acceptance(msgspec.Struct, forbid_unknown_fields=True):
    name: str | None = None
    password: str | None = None


@router.get("/ui/tables/{table_id}/challenge")
async def issue(request: Request, table_id: str) -> Response:
    table = await services_of(request).open(table_id)
    challenge = challenges.issue(services_of(request), table, table.seat_of(token_of(request)))
    limits_of(request).commands.spend(address_of(request))
    link = Invitation.at(f"challenges/{challenge.id}", request)
    section = h.section[
        h.h2["Challenge a friend"],
        h.p["They play your seat with the same deal, and try to beat: ", h.b[challenge.rival.words], "."],
        link.shown("Send this link, or let them scan the code.", "The link to your challenge"),
        h.p["It shows nothing else of your game, and works for as long as this table is kept."],
    ]
    return HTMLResponse(str(section))


@router.get("/challenges/{challenge_id}")
async def challenge_page(request: Request, challenge_id: str) -> Response:
    limits_of(request).commands.spend(address_of(request))
    challenge = await challenges.find(services_of(request), challenge_id)
    title = f"A challenge in {internal.title(challenge.table.game).name}"
    data = {"challenge": challenge.id}
    return layout.page(request, title, _page(challenge), script="challenge.js", style="replay.css", data=data)


@router.post("/ui/challenges/{challenge_id}")
async def accept(request: Request, challenge_id: str) -> Response:
    sent, services = await body_of(request, _Acceptance), services_of(request)
    check_password(request, sent.password)
    limits_of(request).new_tables.spend(address_of(request))
    table, tokens = await challenges.accept(services, await challenges.find(services, challenge_id), sent.name)
    return json_response({"id": table.row.id, "tokens": tokens})


def _page(challenge: Challenge) -> h.Node:
    rival, table = challenge.rival, challenge.table
    title, meta = internal.title(table.game), table.position.meta
    remarks = {
        "Where other people played, bots will.": sum(bool(seat.token_hash) for seat in meta.seats) > 1,
        "A bot stood in or was changed during that game.": rival.aided,
        "It begins in the middle of a game.": meta.played_on,
        "Its deal was known or chosen beforehand.": table.row.seed_chosen and meta.rival is None,
    }
    return [
        h.main(".sheet.narrow.challenge")[
            h.h1[h.bdi[rival.name], f" challenges you to {title.name}"],
            h.div(".cover")[Markup(internal.artist(front.sample(title.id)).cover())],
            h.p(".to-beat")[h.small["To beat"], h.b[rival.words]],
            h.p[
                results.terms(table.game, challenge.bots),
                table.row.pack and [" ", h.span(".badge.pack")[f"pack: {table.row.pack}"]],
            ],
            h.p["You get the same seat, deal and dice. ", " ".join(text for text, holds in remarks.items() if holds)],
            h.form("#accept.row")[
                h.input(
                    aria_label="Your name", placeholder="Your name", maxlength=LONGEST_NAME, autocomplete="nickname"
                ),
                h.button(".primary", type="submit")["Play this deal"],
                h.a(href=f"games/{title.id}/guide")["How to play"],
            ],
        ],
        layout.footer(),
    ]
