"""For each route, requests that would be accepted, and requests that are well-formed but untimely or not allowed."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from random import Random

import startable
from startable.engine import internal

from . import drafts
from .packs import Files
from .routes import Route
from .stage import KEY, PASSWORD, Stage, Table
from .values import HUGE, NEGATIVE, STRANGE, UNPRINTABLE, Fields, Items, Plain, Shape, word

_BAD_BOTS = (
    *("bot.py", "../bot.py", "search:", "search:iterations=-1", "search:iterations=10001", "search:seconds=nan"),
    *("search:seconds=inf", "search:iterations=1e9", "search:iterations=" + "9" * 5000, "greedy:depth=1"),
)
_NO_SEAT = [*HUGE, *NEGATIVE, 7]
_PACKS = Items([word("none", "upload:" + "0" * 32, "upload:\0", "upload:\udc00", "upload:é")])
_NAMING = Fields({"name": Plain("Ada", UNPRINTABLE, STRANGE)})

_game = cache(lambda game_id: startable.load(game_id, players=2))


@dataclass(frozen=True)
class Form:
    table: Table
    token: str | None = None
    """Where the route needs one."""
    body: Shape | None = None
    refused: bool = False
    """Even as it stands."""
    seat: int = 1


def forms_of(route: Route, stage: Stage, table: Table, random: Random) -> list[Form]:
    if route.method == "WS":
        greeting = Fields({"token": word(table.tokens[0], "", stage.lobby.tokens[0])}, ["token"], closed=False)
        return [Form(table, body=greeting)]
    if "draft_id" in route.names or route.path == "/ui/drafts":
        return _of_drafts(route, stage, table)
    if route.path in ("/api/me/tables", "/api/me/ratings", "/ui/alerts"):
        return [Form(table, stage.player_key)]
    if route.path == "/api/tables/{table_id}/request":
        return [Form(table, stage.player_key)]
    if route.method == "GET":
        token = KEY if route.path in ("/metrics", "/ui/lab/runs", "/ui/operator/tables/{table_id}") else None
        return [Form(each, token) for each in (table, stage.finished)]
    if f"{route.method} {route.path}" not in _WRITES:
        raise LookupError(f"{route.method} {route.path} is new. Describe its requests in {__name__}.")
    return _WRITES[f"{route.method} {route.path}"](stage, table, random)


def _of_drafts(route: Route, stage: Stage, table: Table) -> list[Form]:
    if route.method == "GET":
        return [Form(table, stage.drafter_key)]
    if route.method == "DELETE":
        return [Form(table, stage.player_key, refused=True)]
    name = f"{route.method} {route.path}"
    bodies = drafts.ACCEPTED.get(name) or drafts.REFUSED[name]
    own = [Form(table, stage.drafter_key, body, refused=name in drafts.REFUSED) for body in bodies]
    return own * 3 + [Form(table, stage.player_key, bodies[0], refused=True)] * ("draft_id" in route.names)


def _options(game_id: str) -> Fields:
    def option(value: object) -> Plain:
        if isinstance(value, str):
            return Plain(value, odd=[*UNPRINTABLE, *STRANGE, "", "1" * 60, "A" * 3000])
        return Plain(value, NEGATIVE, [*HUGE, 0, 1, 1e-320, 1e308])

    return Fields({name: option(value) for name, value in _game(game_id).options.items()})


def _new_table(stage: Stage, table: Table, random: Random) -> list[Form]:
    fields: dict[str, Shape] = {
        "game": word(table.game, "chess", ""),
        "seats": Items([word("human"), word("open", *_BAD_BOTS)], [b"[]", b"[%s]" % b",".join([b'"open"'] * 999)]),
        "options": _options(table.game),
        "names": Items([Plain("Ada", UNPRINTABLE, STRANGE)]),
        "seed": Plain(1, NEGATIVE, HUGE),
        "pace": word("fast"),
        "rated": Plain(False),
        "listed": Plain(True),
        "packs": _PACKS,
        "password": word(PASSWORD, "", "open"),
    }
    return [Form(table, body=Fields(fields, ["game", "seats", "password"], unsent=["packs"]))]


def _claim(stage: Stage, table: Table, random: Random) -> list[Form]:
    name = Fields({"name": Plain("Ada", UNPRINTABLE), "code": word("none")}, unsent=["code"])
    return [
        Form(stage.lobby, body=name),
        Form(table, body=name, refused=True),
        Form(table, body=Fields({"code": word(table.tokens[1])}), refused=True),
    ]


def _action(stage: Stage, table: Table, random: Random) -> list[Form]:
    def move(at: Table, seat: int, action: str, prompt: str, refused: bool = True) -> Form:
        body = Fields({"action": word(action, f"{action}|{action}"), "prompt": word(prompt, "")}, ["action", "prompt"])
        return Form(at, at.tokens[seat], body, refused)

    legal = random.choice(table.legal)
    illegal = next(action for action in random.sample(_game(table.game).actions, 50) if action not in table.legal)
    return [
        *[move(table, table.mover, legal, table.prompt, refused=False)] * 3,
        move(table, table.mover, illegal, table.prompt),
        move(table, table.mover, "no longer", random.choice(table.stale)),
        move(table, 1 - table.mover, legal, table.prompt),
        replace(move(table, table.mover, legal, table.prompt), token=stage.player_key),
        *(move(at, at.mover, at.legal[0], at.prompt) for at in (stage.paused, stage.finished)),
    ]


def _command(stage: Stage, table: Table, random: Random) -> list[Form]:
    def order(command: str, at: Table = table, sender: int = 0, refused: bool = False, **fields: Shape) -> Form:
        return Form(at, at.tokens[sender], Fields({"command": word(command), **fields}, ["command"]), refused)

    guest, host = Plain(1, _NO_SEAT), Plain(0, _NO_SEAT)
    settings = internal.settings(_game(table.game)).items()
    return [
        order("say", text=Plain("Hello", [*UNPRINTABLE, "", " "])),
        order("point", text=Plain("a1", [*UNPRINTABLE, "x" * 81])),
        order("pace", pace=word("slow")),
        *(order("set", name=word(name), value=word(setting.values[0])) for name, setting in list(settings)[:2]),
        order("hand-to-bot", seat=guest, bot=word("random", *_BAD_BOTS)),
        order("free-seat", seat=guest),
        order("list", stage.lobby),
        order(random.choice(["list", "unlist"]), sender=random.randrange(2), refused=True),
        order("pass-host", seat=guest),
        order(random.choice(["let-in", "refuse", "pass-host"]), sender=1, refused=True, seat=guest),
        order("undo", refused=True, prompt=word(table.stale[0])),
        order(random.choice(["resume", "return", "rematch"]), refused=True),
        order(random.choice(["hand-to-bot", "free-seat", "return"]), sender=1, refused=True, seat=host),
        order(random.choice(["undo", "resign", "pause"]), random.choice([stage.lobby, stage.finished]), refused=True),
    ]


def _new_run(stage: Stage, table: Table, random: Random) -> list[Form]:
    """Always for too many players, so that no odd value can start a run."""
    fields: dict[str, Shape] = {
        "game": word(table.game),
        "players": Plain(7, _NO_SEAT),
        "bots": Items([word("random", *_BAD_BOTS)], [b"[]"]),
        "games": Plain(10, _NO_SEAT),
        "seed": Plain(1, NEGATIVE),
        "packs": _PACKS,
    }
    options = Fields({"none": Plain(1)})
    return [
        Form(table, KEY, Fields(fields | {"options": options}, list(fields)[:4], unsent=["packs", "options"]), True)
    ]


def _takeover(stage: Stage, table: Table, random: Random) -> list[Form]:
    """With no token that works, so that no odd value can bind a seat."""
    odd = [*UNPRINTABLE, *STRANGE]
    tables = Fields({table.id: Items([Plain("none", odd=odd)])}, closed=False)
    return [Form(table, stage.player_key, Fields({"tables": tables}))]


def _as_a_new_player(body: Shape | None = None) -> Callable[[Stage, Table, Random], list[Form]]:
    """For a route that may void its sender's key."""
    return lambda stage, table, _: [Form(table, stage.new_player(), body)]


def _with_the_password(stage: Stage, table: Table, random: Random) -> list[Form]:
    return [Form(table, body=Fields({"password": word(PASSWORD, "")}, ["password"]))]


def _signing_in(stage: Stage, table: Table, random: Random) -> list[Form]:
    code = Plain("none", odd=[*UNPRINTABLE, *STRANGE, stage.player_key, table.tokens[0]])
    return [Form(table, body=Fields({"code": code}, ["code"]), refused=True)]


def _webhook(stage: Stage, table: Table, random: Random) -> list[Form]:
    topic = f"{stage.alert_service}/topic"
    url = Plain(topic, [*UNPRINTABLE, "", f"{topic}/more", f"{topic}?email=a", f"{topic}\r\nA: b"], STRANGE)
    return [Form(table, stage.player_key, Fields({"url": url}, ["url"]))]


def _subscription(stage: Stage, table: Table, random: Random) -> list[Form]:
    """The server's own public key serves as the browser's too."""
    key, odd = stage.call("POST", "/ui/alerts/server-key", stage.player_key)["key"], [*UNPRINTABLE, *STRANGE]
    keys = {"p256dh": Plain(key, ["", key[:-4], "B" + "A" * 86], odd), "auth": Plain("A" * 22, ["", "A" * 20], odd)}
    fields: dict[str, Shape] = {
        "endpoint": word(f"{stage.alert_service}/push", ""),
        "keys": Fields(keys, list(keys), closed=False),
        "server_key": word(key, ""),
    }
    return [Form(table, stage.player_key, Fields(fields, list(fields), closed=False))]


def _of_a_stranger(body: Shape | None = None) -> Callable[[Stage, Table, Random], list[Form]]:
    """For a route that needs a seat or a channel, from a player who has not that one."""
    return lambda stage, table, _: [Form(table, stage.player_key, body, refused=True)]


def _play_on(stage: Stage, table: Table, random: Random) -> list[Form]:
    """Always from the last step, at which the game is over, so that no odd value can set a table."""
    fields: dict[str, Shape] = {
        "step": Plain(4, [*NEGATIVE, *HUGE]),
        "seats": Items([word("human"), word("open", *_BAD_BOTS)], [b"[]"]),
        "names": Items([Plain("Ada", UNPRINTABLE, STRANGE)]),
        "password": word(PASSWORD, ""),
    }
    body = Fields(fields, ["step", "seats", "password"])
    return [Form(at, body=body, refused=True) for at in (stage.finished, stage.finished, table)]


def _record(stage: Stage, table: Table, random: Random) -> list[Form]:
    data = word(b64encode(b'{"format": 1, "game": "void"}').decode(), "", "=", b64encode(b"\x1f\x8b\x08").decode())
    return [Form(table, body=Fields({"data": data, "password": word(PASSWORD)}, ["data", "password"]), refused=True)]


def _acceptance(stage: Stage, table: Table, random: Random) -> list[Form]:
    fields = Fields({"name": Plain("Ada", UNPRINTABLE), "password": word(PASSWORD, "")}, ["password"])
    return [Form(at, body=fields, refused=True) for at in (stage.finished, table)]


def _search(ids: Plain) -> Fields:
    text, amount = Plain("Ada", UNPRINTABLE, STRANGE), Plain(1.0, NEGATIVE, HUGE)
    fields = {"game": text, "name": text, "state": word("over"), "older_than": amount, "larger_than": amount}
    return Fields({"ids": Items([ids]), "asked": Plain(False), **fields})


def _finding(stage: Stage, table: Table, random: Random) -> list[Form]:
    number = Plain(1.0, NEGATIVE, HUGE)
    after = Fields({"as_of": number, "value": number, "id": word(table.id, "")}, ["as_of", "value", "id"])
    search = _search(Plain(table.id, ["", "none"], [*UNPRINTABLE, *STRANGE]))
    fields: dict[str, Shape] = {"search": search, "order": word("largest"), "limit": Plain(5, [0, *NEGATIVE, *HUGE])}
    return [Form(table, KEY, Fields(fields)), Form(table, KEY, Fields(fields | {"after": after}))]


def _pruning(stage: Stage, table: Table, random: Random) -> list[Form]:
    """Always as of 1970, so that no odd value can delete a table."""
    fields: dict[str, Shape] = {"search": _search(Plain(table.id, ["", "none"])), "as_of": Plain(1.0, NEGATIVE)}
    return [Form(table, KEY, Fields(fields, list(fields)))]


def _changing_a_seat(stage: Stage, table: Table, random: Random) -> list[Form]:
    def order(at: Table, command: str) -> Form:
        return Form(at, KEY, Fields({"command": word(command)}, ["command"]), refused=True)

    return [order(table, "let-in"), order(table, "refuse"), order(stage.finished, "free-seat")]


_WRITES: dict[str, Callable[[Stage, Table, Random], list[Form]]] = {
    "POST /api/tables": _new_table,
    "POST /api/tables/{table_id}/seats/{seat}": _claim,
    "POST /api/tables/{table_id}/actions": _action,
    "POST /ui/tables/{table_id}/actions": _action,
    "POST /api/tables/{table_id}/commands": _command,
    "POST /api/tables/{table_id}/hint": lambda stage, table, _: [
        Form(table, table.tokens[table.mover]),
        *(Form(at, at.tokens[0], refused=True) for at in (stage.lobby, stage.paused, stage.finished)),
    ],
    "POST /api/tables/{table_id}/handover": lambda _, table, __: [Form(table, table.tokens[1])],
    "POST /ui/tables/{table_id}/handover": lambda _, table, __: [Form(table, table.tokens[1])],
    "DELETE /api/tables/{table_id}": lambda _, table, __: [
        Form(table, table.tokens[0]),
        Form(table, table.tokens[1], refused=True),
    ],
    "POST /api/tables/{table_id}/seats/{seat}/request": lambda stage, *_: [
        Form(at, stage.player_key, refused=True) for at in (stage.lobby, stage.finished)
    ],
    "POST /ui/operator/tables": _finding,
    "POST /ui/operator/rows": _finding,
    "POST /ui/operator/prune": _pruning,
    "POST /ui/operator/shrink": lambda _, table, __: [Form(table, KEY)],
    "POST /ui/operator/tables/{table_id}/seats/{seat}": _changing_a_seat,
    "POST /ui/pass": _with_the_password,
    "POST /ui/lab/pass": lambda _, table, __: [Form(table, KEY)],
    "POST /ui/lab/runs": _new_run,
    "POST /ui/lab/runs/{run_id}/cancel": lambda _, table, __: [Form(table, KEY)],
    "POST /ui/games/{game_id}/packs": lambda _, table, __: [
        Form(table, body=Fields({"files": Files(table.game), "password": word(PASSWORD)}, ["files", "password"]))
    ],
    "POST /ui/games/{game_id}/contents": lambda _, table, __: [
        Form(table, body=Fields({"packs": _PACKS}, ["packs"]), refused=True)
    ],
    "POST /api/open-tables": _with_the_password,
    "POST /ui/open-tables": _with_the_password,
    "POST /api/players": lambda _, table, __: [Form(table, body=_NAMING)],
    "POST /ui/me": lambda _, table, __: [Form(table, body=_NAMING)],
    "POST /ui/me/takeover": _takeover,
    "POST /ui/me/link": _as_a_new_player(),
    "POST /ui/me/recovery-code": _as_a_new_player(),
    "POST /ui/me/sign-out": _as_a_new_player(Fields({"device": Plain("none", odd=UNPRINTABLE)}, ["device"])),
    "POST /ui/me/renew": _as_a_new_player(),
    "POST /ui/me/forget": _as_a_new_player(),
    "POST /ui/sign-in": _signing_in,
    "POST /ui/sign-in/preview": _signing_in,
    "POST /ui/alerts/server-key": lambda stage, table, _: [Form(table, stage.player_key)],
    "POST /ui/alerts/browser": _subscription,
    "POST /ui/alerts/webhooks": _webhook,
    "POST /ui/alerts/channels/{channel_id}/test": _of_a_stranger(),
    "DELETE /ui/alerts/channels/{channel_id}": _of_a_stranger(),
    "POST /ui/tables/{table_id}/presence": _of_a_stranger(Fields({"here": Plain(True)}, ["here"])),
    "POST /ui/tables/{table_id}/play-on": _play_on,
    "POST /ui/records/{record_id}/play-on": _play_on,
    "POST /ui/tables/{table_id}/review": lambda stage, _, __: [Form(stage.lobby, refused=True)],
    "POST /ui/records/{record_id}/review": lambda _, table, __: [Form(table, refused=True)],
    "POST /ui/records": _record,
    "POST /ui/challenges/{challenge_id}": _acceptance,
}
