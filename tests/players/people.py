"""A player as a program or a browser is one, for tests of an in-process or a real server."""

from contextlib import contextmanager

from startable.server import assets

ORIGIN = "http://127.0.0.1"


class Program:
    """Holds a player's key."""

    def __init__(self, http, name="Ada"):
        made = http.post("/api/players", json={"name": name}).raise_for_status().json()
        self.http, self.id, self.key = http, made["id"], made["key"]

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.key}"}

    def get(self, path, **query):
        return self.http.get(path, params=query or None, headers=self.headers)

    def post(self, path, body=None, **query):
        return self.http.post(path, json=body or {}, params=query or None, headers=self.headers)

    def create(self, seats=("human", "open"), game="void", **more):
        """Returns the table's path and its tokens."""
        wanted = {"game": game, "seats": list(seats), "pace": "instant", "seed": 1, **more}
        made = self.post("/api/tables", wanted).raise_for_status().json()
        return f"/api/tables/{made['id']}", made["tokens"]

    def claim(self, table, seat, **body):
        return self.post(f"{table}/seats/{seat}", body).raise_for_status().json()["token"]

    def move(self, table, **query):
        seen = self.get(table, **query).raise_for_status().json()
        return self.post(f"{table}/actions", {"action": seen["legal"][0], "prompt": seen["prompt"]}, **query)

    def tables(self, **query):
        return self.get("/api/me/tables", **query).raise_for_status().json()["tables"]

    @contextmanager
    def socket(self, table, query=""):
        with self.http.websocket_connect(f"ws://127.0.0.1{table}/live{query}") as socket:
            socket.send_json({"token": self.key})
            yield socket


class Browser(Program):
    """Holds a cookie, and sends what our pages' scripts send. With no name it is nobody yet."""

    def __init__(self, http, name="Ada"):
        self.http, self.cookie = http, ""
        if name is not None:
            self.post("/ui/me", {"name": name}).raise_for_status()

    @property
    def key(self):
        return self.cookie.partition("=")[2]

    @property
    def headers(self):
        return {"Cookie": self.cookie, "Startable-Version": assets.VERSION, "Origin": ORIGIN}

    def get(self, path, **query):
        return self._keep_cookie(super().get(path, **query))

    def post(self, path, body=None, **query):
        return self._keep_cookie(super().post(path, body, **query))

    def _keep_cookie(self, response):
        self.http.cookies.clear()  # the client is shared
        if "set-cookie" in response.headers:
            self.cookie = response.headers["set-cookie"].partition(";")[0]
        return response

    def take_over(self, *tables):
        """Every seat that those `tests.serving.Table`s have tokens for."""
        self.post("/ui/me/takeover", {"tables": {table.id: table.tokens for table in tables}}).raise_for_status()
        return self

    def link(self):
        """The code of a new personal link."""
        return self.post("/ui/me/link").raise_for_status().text.partition("account#")[2].partition('"')[0]

    def recovery_code(self):
        return self.post("/ui/me/recovery-code").raise_for_status().json()["code"]

    def sign_in(self, code, **more):
        return self.post("/ui/sign-in", {"code": code, **more})

    def second_device(self, http=None):
        other = Browser(http or self.http, None)
        other.sign_in(self.link()).raise_for_status()
        return other

    @contextmanager
    def socket(self, table, query="?seat=0", origin=ORIGIN):
        headers = {"Cookie": self.cookie} | ({"Origin": origin} if origin else {})
        with self.http.websocket_connect(f"ws://127.0.0.1{table}/live{query}", headers=headers) as socket:
            socket.send_json({"token": None})
            yield socket


def bearer(token):
    return {"Authorization": f"Bearer {token}"}
