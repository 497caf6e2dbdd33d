"""Every route of the server, read from the app itself, so that a check of all routes cannot miss a new one."""

import re
from typing import Any, NamedTuple

from fastapi.routing import iter_route_contexts
from starlette.routing import Mount


class Route(NamedTuple):
    method: str
    """`WS` for a WebSocket."""
    path: str
    """Ready for `str.format`."""

    @property
    def names(self) -> list[str]:
        return re.findall(r"\{(\w+)\}", self.path)


def routes_of(app: Any) -> list[Route]:
    found = []
    for context in iter_route_contexts(app.routes):
        route: Any = context.original_route
        methods = ["GET"] if isinstance(route, Mount) else getattr(route, "methods", ["WS"])
        found += [Route(method, context.path_format or route.path_format) for method in sorted(methods)]
    return found
