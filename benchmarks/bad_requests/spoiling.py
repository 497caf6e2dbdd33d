"""Makes a request from a form, with one thing wrong and often something odd besides."""

from dataclasses import dataclass
from random import Random
from urllib.parse import quote

from startable.server import assets

from .forms import Form
from .routes import Route
from .stage import Stage
from .values import HUGE, NEGATIVE, STRANGE, UNPRINTABLE, garbled
from .wire import Request

_IN_ADDRESSES = [
    *(quote(text, safe="", errors="surrogatepass") for text in [*UNPRINTABLE[:-1], *STRANGE]),
    *(number.decode() for number in [*HUGE, *NEGATIVE]),
    *("%ff%fe", "%c0%af", "%zz", "%0d%0aX:1", "../../../tables.db", "..%2f..%2ftables.db", "x/" * 200, "a" * 16, "."),
]
_ODD_HEADERS = {
    "Accept": ["text/html", "text/html", "\xff", "*/*;q=nan"],
    "Accept-Encoding": ["gzip", "gzip;q=x", "," * 3000],
    "Content-Type": ["multipart/form-data", "application/json; charset=utf-7", "\xe9"],
    "Cookie": ["startable_0=player.\xff", "=;=;\xff", "a" * 5000],
    "If-Modified-Since": ["never", "Thu, 99 Jan 99999999999 00:00:00 GMT"],
    "If-None-Match": ['"', "*"],
    "Range": ["bytes=9-1", "bytes=-", "bytes=" + "9" * 5000 + "-", "bytes=0-0,0-0,2-3", "pages=1"],
    "Referer": ["/tables/\xff", "[", "/tables/" + "a" * 3000],
    "X-Forwarded-For": ["", "[", "::ffff:1", "\xff", "1," * 2000, "fe80::1%\xe9", "[::1]:x"],
    "X-Forwarded-Proto": ["https", "wss", "\xff"],
}
_FOREIGN = {
    "Origin": ["https://other.example", "null", "http://[", "\xff://\xff"],
    "Host": ["other.example", "", "[", "a.b:x", "\xff.\xfe"],
}
_ODD_HOSTS = ["localhost:99999", "localhost:x", "\xff", "a@b", "x" * 3000, "a/b", '"<b>', "[::1]:" + "9" * 5000]


@dataclass(frozen=True)
class Attempt:
    request: Request
    kind: str
    surely: bool
    """It must be refused."""


def as_it_stands(route: Route, form: Form, stage: Stage, **others: str) -> Request:
    name = "report.html" if "run_id" in route.names else "guide"
    parts = {"table_id": form.table.id, "game_id": form.table.game, "seat": form.seat, "run_id": stage.run_id}
    parts |= {"step": 1, "name": name, "paper": "a4", "record_id": "0" * 24}
    if "version" in route.names:
        parts |= {"version": assets.VERSION, "name": "shared/site.css"}
    parts |= {"channel_id": "0" * 24, "alias": "0" * 20, "picture_id": "0" * 32}
    parts["draft_id"] = stage.draft_id
    parts["challenge_id"] = form.table.id[:4] + "0" * 20
    headers = {} if form.token is None else {"Authorization": f"Bearer {form.token}"}
    if route.path.startswith("/ui/"):
        headers["Startable-Version"] = assets.VERSION
    return Request(route.method, route.path.format(**parts | others), headers, form.body.sound() if form.body else b"")


def spoil(route: Route, form: Form, stage: Stage, random: Random) -> Attempt:
    reads, talks = route.method == "GET", route.method == "WS"
    weights = {
        "value": 12 * bool(form.body),
        "syntax": 3 * bool(form.body),
        "moment": 6 * form.refused,
        "path": 4 * bool(route.names),
        "token": 3 * bool(form.token or (reads and route.path == "/api/tables/{table_id}")),
        "query": 2 * (reads and "paper" not in route.names),
        "pack query": 4 * (route.names == ["game_id", "paper"]),
        "origin or host": 1,
        "method": not talks,
        "framing": 1,
        "later message": 3 * talks,
    }
    (kind,) = random.choices(list(weights), list(weights.values()))
    request, surely = as_it_stands(route, form, stage), True
    match kind:
        case "value":
            assert form.body
            request.body, surely = form.body.spoiled(random)
        case "syntax":
            request.body = garbled(request.body, random)
        case "path":
            request = as_it_stands(route, form, stage, **{random.choice(route.names): random.choice(_IN_ADDRESSES)})
            surely = not reads
        case "token":
            _spoil_token(request, form, stage, random)
        case "query":
            name = random.choice(["seat", "game", "table", "after", "limit", "over", "%ff"])
            request.target += f"?{name}={random.choice(_IN_ADDRESSES)}"
            surely = False
        case "pack query":
            request.target += "?" + "&".join(f"pack={name}" for name in random.sample(_IN_ADDRESSES, 2))
        case "origin or host":
            name = "Origin" if talks else random.choice(list(_FOREIGN))
            request.headers[name] = random.choice(_FOREIGN[name][: 3 if talks else None])
        case "method":
            request.method = random.choice(["PUT", "PATCH", "OPTIONS", "TRACE", "BREW", "get"])
        case "framing":
            _spoil_framing(request, random)
        case "later message":
            request.later = [garbled(request.body, random), b'{"command":"resign"}', b'{"action":"end","prompt":"p"}']
            surely = False
    request.headers["X-Forwarded-For"] = f"198.18.{random.randrange(256)}.{random.randrange(256)}"
    if request.method != "WS" and random.random() < (0.8 if kind == "query" else 0.3):
        odd = _ODD_HEADERS if kind == "origin or host" else _ODD_HEADERS | {"Host": _ODD_HOSTS}
        request.headers |= {name: random.choice(odd[name]) for name in random.sample(list(odd), 2)}
    if request.method != "WS" and kind != "framing" and random.random() < 0.02:
        request.headers |= {"Connection": "Upgrade", "Upgrade": "h2c"}
    return Attempt(request, kind, surely)


def _spoil_token(request: Request, form: Form, stage: Stage, random: Random) -> None:
    token = form.token or form.table.tokens[0]
    elsewhere = next(table for table in stage.playing if table is not form.table).tokens[0]
    wrong = [
        elsewhere,
        token[:-1],
        f"{token} {token}",
        "",
        "null",
        "\xff\xe9",
        "\xa0",
        "x" * 9000,
        form.table.id,
        "player.",
    ]
    request.headers["Authorization"] = random.choice([*(f"Bearer {each}" for each in wrong), token, f"Basic {token}"])
    if form.token and random.random() < 0.15:
        del request.headers["Authorization"]


def _spoil_framing(request: Request, random: Random) -> None:
    if request.method == "WS" and random.random() < 0.5:
        # A reserved opcode, no mask, an endless length, a stray continuation, and a ping in pieces.
        frames = [b"\x83\x80abcd", b"\x81\x02{}", b"\x81\xff\x7f" + b"\xff" * 11, b"\x80\x80abcd", b"\x09\x80abcd"]
        request.body, request.unframed = random.choice(frames), True
        return
    ways = [
        {"Content-Length": random.choice(["-1", "x", "1, 2", "9" * 5000])},
        {"Transfer-Encoding": "rot13"},
        {"Bad Name": "1"},
        {"Name": "a\0b"},
    ]
    if request.method == "WS":
        request.method, request.body = "GET", b""
        ways = [
            {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Key": key} for key in ("", "!", "YQ==")
        ]
    elif request.body and random.random() < 0.5:
        ways = [{"Content-Length": str(len(request.body) + 1)}, {"Transfer-Encoding": "chunked"}]
        request.hangs_up = True
    request.headers |= random.choice(ways)
