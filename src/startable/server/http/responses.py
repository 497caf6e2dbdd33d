"""Writes what the server sends as JSON."""

from http import HTTPStatus

from fastapi import Response

from startable.server.http.encoding import to_json


def refusal_response(status: int, detail: str, **more: object) -> Response:
    # What a client sent may be quoted, and need not be sound Unicode.
    response = json_response({"detail": detail.encode(errors="replace").decode(), **more}, status)
    if status == HTTPStatus.UNAUTHORIZED:
        response.headers["www-authenticate"] = "Bearer"
    if status == HTTPStatus.SERVICE_UNAVAILABLE:
        response.headers["retry-after"] = "1"
    return response


def json_response(value: object, status: int = HTTPStatus.OK) -> Response:
    return Response(to_json(value), status, media_type="application/json")
