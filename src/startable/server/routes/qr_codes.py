"""A saved game's code as a QR code that a phone can open: a link to the new-table form, with the code filled in."""

import re
from http import HTTPStatus
from urllib.parse import urlencode

import segno
from fastapi import APIRouter, Request, Response

from startable.server.errors import Refusal
from startable.server.http.requests import address_of, limits_of, title_in_url
from startable.server.routes.links import link_to

router = APIRouter()

MAX_CODE_LENGTH = 600
_VALID_CODE = re.compile(rf"[A-Za-z0-9_-]{{1,{MAX_CODE_LENGTH}}}")
_ADVICE = ("A phone cannot reach", "this server. For a", "QR code, start it", "again with --lan.")
_UNREACHABLE = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 132 132" font-family="sans-serif" font-size="12" '
    'text-anchor="middle"><rect width="132" height="132" fill="#dfe3ea"/>'
    + "".join(f'<text x="66" y="{44 + 18 * line}">{text}</text>' for line, text in enumerate(_ADVICE))
    + "</svg>"
)


@router.get("/ui/games/{game_id}/resume.svg")
async def qr_code(request: Request, game_id: str) -> Response:
    """The query is one option and its code. In the link they follow a #, so a browser never sends them."""
    title, query = title_in_url(game_id), request.query_params.multi_items()
    if (
        len(query) != 1
        or query[0][0] not in title.options_type.__struct_fields__
        or not _VALID_CODE.fullmatch(query[0][1])
    ):
        message = f"Give one option of {title.name}, as up to {MAX_CODE_LENGTH} letters, digits and dashes."
        raise Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, message)
    link = link_to(f"games/{title.id}/new#{urlencode(query)}", request)
    if not link.travels:
        return Response(_UNREACHABLE, media_type="image/svg+xml")
    limits_of(request).downloads.spend(address_of(request))
    code = segno.make(link.url, error="l", micro=False, mask=2)
    drawn = code.svg_inline(omitsize=True, light="#fff", border=3)
    return Response(drawn.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1), media_type="image/svg+xml")
