"""Keeps the server listening on Windows.

asyncio's loop there closes its listener when one accept fails, as it does if a client drops at that moment (CPython
issue 93821). The selector loop is no way out: it takes only 512 sockets.
"""

import asyncio
import logging
import socket
from asyncio.proactor_events import BaseProactorEventLoop
from typing import Any

logger = logging.getLogger(__name__)

_ERROR_NETNAME_DELETED = 64
_RETRY_SECONDS = 1.0


def retry_failed_accepts(loop: asyncio.AbstractEventLoop) -> None:
    """Call it before the loop serves. Other kinds of loop need nothing."""
    if not isinstance(loop, BaseProactorEventLoop):
        return
    proactor: Any = vars(loop)["_proactor"]
    accept_once = proactor.accept

    async def accept(listener: socket.socket) -> Any:
        while True:
            try:
                return await accept_once(listener)
            except OSError as error:
                if listener.fileno() == -1:
                    raise
                if not _client_dropped(error):
                    logger.warning("A connection could not be accepted: %s", error)
                    await asyncio.sleep(_RETRY_SECONDS)

    proactor.accept = lambda listener: loop.create_task(accept(listener))


def _client_dropped(error: OSError) -> bool:
    return isinstance(error, ConnectionError) or getattr(error, "winerror", None) == _ERROR_NETNAME_DELETED
