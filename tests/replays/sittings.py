"""Short games to look back on."""

import base64
import html
import json
import re

import msgspec

import startable
from startable.engine import internal
from tests.serving import Table, eventually


class Offshoot(Table):
    """A table that a replay or a challenge has set."""

    def __init__(self, http, reply=None, **made):
        made = made or reply.raise_for_status().json()
        self.http, self.id, self.tokens = http, made["id"], made["tokens"]
        self.path = f"/api/tables/{self.id}"


def finish(table):
    """Each seat takes the last action on offer, which in The Void and in the toy soon ends the game."""
    while not table.look()["over"]:
        seat = table.due()
        table.play(seat, table.look(seat)["legal"][-1])
    return table


def one_round(http, **more):
    return finish(Table(http, options={"round_limit": 1}, names=["Ada", "Bo"], **more))


def against_a_bot(http, seats=("human", "random"), **more):
    return Table(http, seats, options={"round_limit": 1}, names=["Ada"] * 2, **more)


def finish_with_bots(table, seat=0):
    while not (seen := eventually(lambda: (now := table.look(seat)) and (now["over"] or now["prompt"]) and now))[
        "over"
    ]:
        table.act(seat, seen["legal"][-1], seen["prompt"])
    return table


def made(game_id, moves=3, **options):
    """A record, as a program would write one."""
    game = startable.load(game_id, 2, **options)
    state = game.new(1)
    steps = [{"kind": "deal", "state": json.loads(state.to_json())}]
    while len(steps) <= moves and not state.over:
        seat = state.to_act[0]
        state.apply(seat, action := state.legal(seat)[-1])
        steps.append({"kind": "action", "seat": seat, "text": action, "state": json.loads(state.to_json())})
    content = json.loads(msgspec.json.encode(internal.content(game)))
    heading = {"format": 1, "game": game_id, "options": game.options, "content": content, "seed": "1"}
    return heading | {"names": ["Ada", "Bo"], "result": None, "steps": steps}


def record_of(table):
    return table.http.get(f"{table.path}/record").raise_for_status().json()


def upload(http, record, **more):
    data = record if isinstance(record, bytes) else json.dumps(record).encode()
    return http.post("/ui/records", json={"data": base64.b64encode(data).decode(), **more})


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<svg.*?</svg>|<[^>]*>", " ", markup, flags=re.S)).split())


def ending(table, seat):
    with table.socket(seat, page=True) as page:
        return page.receive_json()["regions"]["notices"]["changed"]["end"]
