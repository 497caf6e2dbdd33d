"""Tables played over HTTP up to a moment that is hard to keep, from which databases and records are made."""

import base64
import re
from pathlib import Path

from fastapi.testclient import TestClient

import startable
from startable.engine import internal
from startable.server.app import create_app
from startable.server.services import Services
from startable.store.store import Store
from tests.club.rivals import due, end_turn
from tests.players.people import Program
from tests.replays.sittings import Offshoot, finish
from tests.serving import FakeClock, Server, Table, eventually

EXAMPLES = Path(__file__).parents[2] / "examples" / "packs"
SERVED_PACK = EXAMPLES / "ether3d6-first-shift.toml"
NAMES = ["Zoë", "李 <b>", "O'Neil"]


def _together(state, moves):
    return moves >= 8 and len(state.to_act) > 1


def _reacting(state, moves):
    return any(question["kind"] == "roll-window" for question in state.view(None)["questions"])


MID_PLAY = {
    "aristeia": (2, {"teams": "random"}, _reacting),
    "ether3d6": (2, {"clock": "real"}, lambda state, moves: _together(state, moves) and state.deadline),
    "masseffect": (2, {"mission": "campaign"}, lambda state, moves: state.view(None)["phase"] == "walk"),
    "reynoldsworld": (3, {}, _together),
    "void": (2, {}, lambda state, moves: moves > 5 and state.view(None)["phase"] == "place"),
}
"""Each game's players and options, and when to stop."""


def _answer_reflexes(game, state):
    """Plays what the server answers for people by itself, and says whether there was any."""
    for seat in state.to_act:
        if action := internal.title(game).reflex(
            internal.rules(game), internal.world(state.resample(seat, 0)), seat, state.legal(seat), {}
        ):
            state.apply(seat, action)
            _answer_reflexes(game, state)
            return True
    return False


def _moves_until(game, seed, reached):
    """Seats that are due together take turns. The last move is one that can be taken back."""
    state, bot, moves = game.new(seed), startable.bot("greedy", seed=seed), []
    while not state.over and len(moves) < 120:
        seat = state.to_act[len(moves) % len(state.to_act)]
        moves.append((seat, bot.choose(state, seat)))
        final = internal.play(state, *moves[-1]).final
        if not _answer_reflexes(game, state) and not final and reached(state, len(moves)):
            return moves
    return None


def mid_play(http, game_id):
    """The table, and the seat that can undo."""
    players, options, reached = MID_PLAY[game_id]
    game = startable.load(game_id, players, SERVED_PACK if game_id == "ether3d6" else None, **options)
    seed, moves = next((seed, moves) for seed in range(1, 200) if (moves := _moves_until(game, seed, reached)))
    table = Table(http, ["human"] + ["open"] * (players - 1), game_id, options=options, seed=seed, names=NAMES[:1])
    for seat in range(1, players):
        table.claim(seat, NAMES[seat]).raise_for_status()
    for seat in range(players * ("windows" in internal.settings(game))):  # as `_answer_reflexes` has it
        table.command(seat, "set", name="windows", value="never").raise_for_status()
    table.command(0, "say", text="Good luck, 'all' ☺").raise_for_status()
    table.command(1, "point", text="a1").raise_for_status()
    table.command(0, "timer", seconds=3600).raise_for_status()
    for seat, action in moves:
        step = table.play(seat, action)["step"]
    if table.look()["deadline"] is not None:
        eventually(lambda: table.look()["step"] > step)  # the running clock is stored
        table.command(0, "pause").raise_for_status()
    for name, setting in list(internal.settings(game).items())[:2]:
        value = "ask" if "ask" in setting.values else setting.values[0]  # no other answers anything by itself
        table.command(1, "set", name=name, value=value).raise_for_status()
    table.command(0, "timer").raise_for_status()
    return table, moves[-1][0]


def finished(http):
    table = Table(http, ["greedy", "random"], "void", options={"round_limit": 1}, seed=1)
    table.finished()
    return table


def _sequels(http):
    """A game in which a bot stood in, what was made of it afterwards, and the link that challenges a friend to it."""
    old = Table(http, options={"round_limit": 1}, names=NAMES[:2], timer=60, pace="fast")
    waiting = 1 - old.due()
    for command in ("hand-to-bot", "return"):
        old.command(waiting, command).raise_for_status()
    finish(old)
    rematch = Offshoot(http, id=old.command(0, "rematch").json()["rematch"], tokens=old.tokens)
    rematch.command(0, "timer").raise_for_status()
    link = re.search(r"/challenges/\w+", http.get(f"/ui/tables/{old.id}/challenge", headers=old.headers(1)).text)[0]
    challenge = Offshoot(http, http.post(f"/ui{link}", json={"name": NAMES[2]}))
    eventually(lambda: challenge.look(1)["prompt"])
    played_on = Offshoot(http, http.post(f"/ui/tables/{old.id}/play-on", json={"step": 3, "seats": ["human"] * 2}))
    return {"beaten": old, "rematch": rematch, "challenge": challenge, "played-on": played_on}, link


def _window_held(http):
    """Aristeia! between people, at its first moment to react."""
    table = Table(http, game="aristeia", options={"teams": "random"}, seed=1)
    while table.look(seat := table.due())["time_to_react"] is None:
        table.move().raise_for_status()
    table.command(seat, "hold").raise_for_status()
    return table


def _of_players(http):
    """A player's table, with an offer to hand their seat over, whose guest has since been forgotten."""
    host, guest = Program(http, NAMES[0]), Program(http, NAMES[1])
    path, tokens = host.create()
    guest.claim(path, 1)
    host.post(f"{path}/handover").raise_for_status()
    guest.post("/ui/me/forget").raise_for_status()
    return Offshoot(http, id=path.rpartition("/")[2], tokens=tokens)


def disclosing(database):
    """On a server with a password: a rematch whose bot has failed, and whose seat has then changed hands twice."""
    bot = database.with_name("failing.py")
    bot.write_text("class Bot:\n    def __init__(self, seed): ...\n    def choose(self, state, seat): ...\n")
    with Server(database, "--password", "sesame", "--bot", str(bot)) as server:
        first = Table(server.http, ["human", "failing.py"], password="sesame")
        first.command(0, "resign").raise_for_status()
        table = Offshoot(server.http, id=first.command(0, "rematch").json()["rematch"], tokens=first.tokens)
        server.http.delete(first.path, headers=first.headers(0)).raise_for_status()
        while not eventually(lambda: (seen := table.look(0))["prompt"] and seen)["disclosures"]:
            table.play(0, table.look(0)["legal"][-1])
        for name in NAMES[1:]:
            table.command(0, "free-seat", seat=1).raise_for_status()
            table.claim(1, name).raise_for_status()
    return table


def with_a_missed_turn(database):
    """A slow table at which a bot has played a turn. It is over, so that its timer does not run on the real clock."""
    services = Services(Store(str(database)), clock=FakeClock())
    with TestClient(create_app(services), base_url="http://127.0.0.1", client=("127.0.0.1", 1)) as http:
        table = Table(http, seed=1, timer=86_400)
        other = 1 - table.due()
        services.clock.time += 86_400
        http.portal.call(services.tables.waker.run_due)
        eventually(lambda: table.look(other)["prompt"])
        table.command(other, "resign").raise_for_status()
    return table


def rated_and_listed(database):
    """A rated table that was listed, and that a player has lost on time."""
    services = Services(Store(str(database)), clock=FakeClock())
    with TestClient(create_app(services), base_url="http://127.0.0.1", client=("127.0.0.1", 1)) as http:
        host, guest = Program(http, NAMES[0]), Program(http, NAMES[1])
        path, tokens = host.create(seed=None, rated=True, listed=True, timer=86_400)
        table = Offshoot(http, id=path.rpartition("/")[2], tokens=[tokens[0], guest.claim(path, 1)])
        for _ in range(2):
            end_turn(path, due(path, host, guest))
        services.clock.time += 86_400
        http.portal.call(services.tables.waker.run_due)
        table.finished()
    return table


def with_a_lost_host(database):
    """Its host is away. Their seat was refused to one asker and given to the next, and the guest's has moved."""
    services = Services(Store(str(database)), clock=FakeClock())
    with TestClient(create_app(services), base_url="http://127.0.0.1", client=("127.0.0.1", 1)) as http:
        table, asker = Table(http, ["human", "open"], names=NAMES[:1], seed=1), Program(http)
        table.claim(1, NAMES[1]).raise_for_status()
        code = table.post(1, "handover", None).json()["code"]
        table.tokens[1] = table.post(None, "seats/1", {"code": code}).json()["token"]
        table.command(0, "pause").raise_for_status()
        for answer in ("refuse", "let-in"):
            asker.post(f"{table.path}/seats/0/request").raise_for_status()
            table.command(1, answer, seat=0).raise_for_status()
            services.clock.time += 3600
        table.command(1, "resume").raise_for_status()
        table.tokens[0] = asker.claim(table.path, 0)
        http.portal.call(services.stored_tables.refresh)
    return table


def every_table(http, disclosed):
    """By name, each table and the seat that can undo there. Then what people may still hold of them."""
    sequels, challenge = _sequels(http)
    resigned, timed = Table(http, ["human"] * 3, seed=1), Table(http, seed=1, timer=3600)
    resigned.command((resigned.due() + 1) % 3, "resign").raise_for_status()
    code = resigned.post(seat := resigned.due(), "handover", None).raise_for_status().json()["code"]
    others = sequels | {"finished": finished(http), "resigned": resigned, "timed": timed}
    others |= {"window-held": _window_held(http), "disclosed": disclosed.at(http), "players": _of_players(http)}
    tables = {game_id: mid_play(http, game_id) for game_id in MID_PLAY} | {n: (t, None) for n, t in others.items()}
    return tables, {"challenge": challenge, "handover": [seat, code]}


def upload(http):
    """What the server calls a pack that it has been sent."""
    data = base64.b64encode((EXAMPLES / "void-head-start.toml").read_bytes()).decode()
    reply = http.post("/ui/games/void/packs", json={"files": [{"name": "head start.toml", "data": data}]})
    return reply.raise_for_status().json()["name"]


def snapshots(table):
    """A spectator's, and that of each seat with a token."""
    seats = [None, *(seat for seat, token in enumerate(table.tokens) if token)]
    keys = ("step", "prompt", "view", "over", "result", "paused", "seed_chosen", "rematch", "disclosures")
    return [{key: seen[key] for key in keys} for seen in map(table.look, seats)]


def undo(table, seat):
    """The views afterwards."""
    if table.look()["paused"]:
        table.command(0, "resume").raise_for_status()
    table.command(seat, "undo").raise_for_status()
    return [seen["view"] for seen in snapshots(table)]


def record(table):
    """Gives up the game if it is still on. The pause keeps bots from starting on the seats of those who resign."""
    seats = [seat for seat, token in enumerate(table.tokens) if token]
    for command in ("pause", "resign"):
        for seat in seats:
            table.command(seat, command)
    return table.http.get(f"{table.path}/record").raise_for_status().content
