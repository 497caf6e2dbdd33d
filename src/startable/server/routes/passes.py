"""Gives a browser a pass for the password or the operator's key, so that it need not store the secret itself.

A pass is no cookie, because browsers send those to every port of a host.
"""

import msgspec
from fastapi import APIRouter, Request, Response

from startable.server.http.requests import address_of, body_of, check_password, config_of, limits_of, token_of
from startable.server.http.responses import json_response

router = APIRouter()


class _Password(msgspec.Struct, forbid_unknown_fields=True):
    password: str


@router.post("/ui/pass")
async def browser_pass(request: Request) -> Response:
    check_password(request, (await body_of(request, _Password)).password)
    return json_response({"pass": config_of(request).browser_pass})


@router.post("/ui/lab/pass")
async def lab_pass(request: Request) -> Response:
    limits_of(request).commands.spend(address_of(request))
    config_of(request).admit_to_lab(token_of(request))
    return json_response({"pass": config_of(request).lab_pass})
