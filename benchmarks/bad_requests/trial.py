"""Sends the bad requests, and says what the server did wrong."""

import time
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, cast

from startable.server.app import create_app
from startable.server.http.requests import MAX_BODY_BYTES

from .forms import forms_of
from .routes import Route, routes_of
from .spoiling import Attempt, as_it_stands, spoil
from .stage import Stage, staged
from .wire import DROPPED, HUNG, OPEN, send

_BODYS_WEIGHT = 6
"""A route that takes a body has that many more ways to go wrong."""
_OUR_CLOSE_CODES = 4000
_BROKEN_PROTOCOL = (1002, 1007, 1009)


@dataclass
class Findings:
    faults: list[str] = field(default_factory=list)
    statuses: Counter[int | str] = field(default_factory=Counter)
    kinds: Counter[str] = field(default_factory=Counter)
    routes: Counter[Route] = field(default_factory=Counter)
    """Of the refused alone, as `kinds` is."""
    slowest: float = 0.0


def all_routes() -> list[Route]:
    return routes_of(create_app(cast(Any, None)))


def run(place: str, log: Path, count: int, seed: int, thorough: bool, statuses: Collection[int] = ()) -> Findings:
    """Goes on until `count` were refused, and up to five times as many until each of `statuses` has come.

    A thorough run first shows that what it spoils would have been accepted.
    """
    findings, random = Findings(), Random(seed)
    with staged(place, log) as stage:
        if thorough:
            stage.finish_a_run()
            findings.faults += _unsound_forms(stage, random)
        routes = all_routes()
        weights = [_BODYS_WEIGHT if forms_of(route, stage, stage.playing[0], random)[0].body else 1 for route in routes]
        before, made = stage.stored(), 0
        while findings.routes.total() < (count if all(findings.statuses[each] for each in statuses) else 5 * count):
            missed = [route for route in routes if not findings.routes[route]]
            route = missed[0] if missed else random.choices(routes, weights)[0]
            form = random.choice(forms_of(route, stage, random.choice(stage.playing), random))
            status = _try(stage, route, spoil(route, form, stage, random), findings)
            made += status == 200 and route == ("POST", "/api/tables")
        stage.call("GET", "/healthz")
        after = stage.stored()
    findings.faults += [f"The table {name} changed." for name, rows in before.items() if after.get(name) != rows]
    if len(after) != len(before) + made:
        findings.faults.append(f"{made} new tables were accepted, but {len(after) - len(before)} were stored.")
    alarms = [line for line in log.read_text().splitlines() if '"level": "info"' not in line]
    findings.faults += [f"The log has: {line[:200]} ... {line[200:][-600:]}" for line in alarms]
    return findings


def _try(stage: Stage, route: Route, attempt: Attempt, findings: Findings) -> int | str:
    began, request = time.monotonic(), attempt.request
    status, reply = send(stage.port, request)
    findings.slowest = max(findings.slowest, time.monotonic() - began)
    findings.statuses[status] += 1
    if status == OPEN or (isinstance(status, int) and status < 400):
        wrong = attempt.surely
    else:
        findings.routes[route] += 1
        findings.kinds[attempt.kind] += 1
        # A server that closes on unread bytes resets the connection, which can overtake its refusal.
        may_drop = request.hangs_up or bool(request.later) or len(request.body) > MAX_BODY_BYTES
        wrong = status == HUNG or (not may_drop if status == DROPPED else not _is_refusal(int(status)))
    if wrong:
        headers = {name: value[:60] for name, value in request.headers.items()}
        shown = f"{request.method} {request.target[:150]} {headers} {request.body[:400]!r}"
        findings.faults.append(f"{status} to a bad {attempt.kind}: {shown}: {reply[:200]!r}")
    return status


def _is_refusal(status: int) -> bool:
    return 400 <= status % _OUR_CLOSE_CODES < 500 or status in _BROKEN_PROTOCOL


def _unsound_forms(stage: Stage, random: Random) -> list[str]:
    """A request that was wrong twice over would never reach the code that its one fault is meant for."""
    faults = []
    for route in all_routes():
        for number, form in enumerate(forms_of(route, stage, stage.paused, random)):
            if form.refused or route.method == "GET":
                continue
            form = forms_of(route, stage, stage.in_play("void"), random)[number]
            status, reply = send(stage.port, as_it_stands(route, form, stage))
            if status not in (200, OPEN):
                faults.append(f"{status} to a sound {route.method} {route.path}: {reply[:200]!r}")
            if form.table is stage.lobby:  # which may now be full
                stage.lobby = stage.new_table("void")
    return faults
