"""The peer: a bare WebSocket echo on our own stack, which commits each message to SQLite before it answers."""

import gc
import socket
import sqlite3
import sys

import uvicorn
from starlette.types import Receive, Scope, Send


class Echo:
    def __init__(self, path: str) -> None:
        self._database = sqlite3.connect(path, isolation_level=None)
        self._database.execute("PRAGMA journal_mode = WAL")
        self._database.execute("PRAGMA synchronous = FULL")
        self._database.execute("CREATE TABLE messages (id INTEGER PRIMARY KEY, text TEXT NOT NULL)")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await send({"type": "http.response.start", "status": 200})
            await send({"type": "http.response.body"})
            return
        await receive()
        await send({"type": "websocket.accept"})
        while (message := await receive())["type"] == "websocket.receive":
            self._database.execute("INSERT INTO messages (text) VALUES (?)", [message["text"]])
            await send({"type": "websocket.send", "text": message["text"]})


if __name__ == "__main__":
    with socket.create_server(("127.0.0.1", 0)) as listener:
        print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
        echo = Echo(sys.argv[1])
        config = uvicorn.Config(echo, loop="uvloop", ws="websockets-sansio", lifespan="off", log_level="warning")
        gc.freeze()
        uvicorn.Server(config).run([listener])
