"""The routes of a replay's review. A page starts one, and then asks how it stands until it is done."""

import asyncio

from fastapi import APIRouter, Request, Response

from startable.review.report import Review
from startable.server.http.requests import address_of, limits_of, services_of
from startable.server.http.responses import json_response
from startable.server.pages import review as review_page
from startable.server.replays.frames import Outline
from startable.server.replays.library import Replay
from startable.server.replays.reviews import ReviewRun
from startable.server.routes.replays import Found, replay_route

router = APIRouter()


@replay_route(router, "POST", "/ui/*/review")
async def start_review(request: Request, found: Found) -> Response:
    reviews = services_of(request).reviews
    run = reviews.find(found)
    if run is None or run.failure:
        with limits_of(request).review(address_of(request)):
            run = reviews.start(found, address_of(request))
    return await _answer(request, found, run)


@replay_route(router, "GET", "/ui/*/review")
async def look_at_review(request: Request, found: Found) -> Response:
    return await _answer(request, found, services_of(request).reviews.find(found))


async def _answer(request: Request, found: Replay, run: ReviewRun | None) -> Response:
    if run is None:
        return json_response({"state": "unasked"})
    if run.failure:
        return json_response({"state": "failed", "failure": run.failure})
    if run.review is None:
        return json_response({"state": "waiting" if run.progress is None else "working", "progress": run.progress})
    limits_of(request).records.spend(address_of(request))
    return await asyncio.to_thread(_drawn, run.review, await found.outline(), found.names)


def _drawn(review: Review, outline: Outline, names: list[str]) -> Response:
    return json_response({"state": "done"} | review_page.drawn(review, outline, names))
