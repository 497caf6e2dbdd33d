"""The routes of scripts, styles and icons."""

from http import HTTPStatus
from pathlib import PurePath

from fastapi import APIRouter, Response

from startable.server import assets
from startable.server.errors import Refusal
from startable.server.http.requests import title_in_url

router = APIRouter()


@router.get("/games/{game_id}/scene.css")
async def scene_style(game_id: str, v: str = "") -> Response:
    title = title_in_url(game_id)
    return _asset_response(assets.scene_style(title), ".css", is_current=v == assets.style_version(title))


@router.get("/assets/{version}/{name:path}")
async def asset(version: str, name: str) -> Response:
    """A page of another version gets today's scripts, which see from their address that it must be loaded anew."""
    if name not in assets.FILES:
        raise Refusal(HTTPStatus.NOT_FOUND, "There is no such file.")
    return _asset_response(assets.FILES[name], PurePath(name).suffix, is_current=version == assets.VERSION)


@router.get("/service-worker.js")
async def service_worker() -> Response:
    """Its address never changes, and is at the top so that it may open any of our pages."""
    return Response(assets.FILES["alerts/service-worker.js"], media_type=assets.MEDIA_TYPES[".js"])


def _asset_response(content: bytes, suffix: str, is_current: bool) -> Response:
    caching = "private, max-age=31536000, immutable" if is_current else "no-store"
    return Response(content, media_type=assets.MEDIA_TYPES[suffix], headers={"cache-control": caching})
