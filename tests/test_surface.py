"""What a program may rely on, which is what the manual names. Add to this, but never take from it or change it.

tests/authoring/test_surface.py holds the names for a game's author.
"""

import dataclasses
import inspect
import json
import re

import pytest
from gymnasium import Env
from gymnasium.vector import VectorEnv
from pettingzoo import AECEnv

import startable
from benchmarks.bad_requests.trial import all_routes
from startable import adapters
from startable.adapters import gymnasium, openspiel, pettingzoo
from startable.adapters.arrays import Segment
from startable.cli.games import games
from startable.engine import internal
from startable.engine.records import Line, RecordedStep
from startable.server.routes import api
from startable.server.tables.commands import Command
from startable.server.tables.create import NewTable
from tests.lab.conftest import coin, lab
from tests.players.people import Program
from tests.server.conftest import clock, http, open_server, table
from tests.serving import on_one_database
from tests.test_docs import COMMAND_LINE, ROOT

__all__ = ["clock", "coin", "http", "lab", "open_server", "table"]

CALLS = {
    startable.game_ids: "",
    startable.load: "game_id players=None pack=None **options",
    startable.bot: "name seed=None",
    startable.game_log: "game seed moves seat=None",
    startable.record_log: "path seat=None",
    startable.Game.new: "self seed=None",
    startable.Game.from_json: "self text * other_numbers=False",
    startable.State.legal: "self seat",
    startable.State.apply: "self seat action",
    startable.State.view: "self seat",
    startable.State.resample: "self seat seed",
    startable.State.advance: "self seconds",
    pettingzoo.env: (
        "game_id players=None pack=None * across=None render_mode=None max_steps=None seconds_per_action=1.0 **options"
    ),
    gymnasium.env: "game_id seat=None opponents='greedy' reward='outcome' * render_mode=None **options",
    gymnasium.vector_env: (
        "game_id num_envs seat=None opponents='greedy' reward='outcome' * render_mode=None autoreset_mode='NextStep' "
        "copy=True **options"
    ),
    adapters.observe: "state seat * across=None",
    adapters.actions: "game * across=None",
    openspiel.register: "",
    Segment.of: "self observation",
}

_LAB = "game --players --bots --games --seed --option --pack --set --report --records --workers --scheduler --resume"
_TABLES = "tables --game --name --state --older-than --larger-than --limit --db --server"
COMMANDS = {
    "serve": (
        "hosting",
        "--lan --host --port --db --url --password --no-password --max-tables --pack --bot --no-browser "
        "--alert-service",
    ),
    "replay": ("replays", "files --port --db --no-browser --text --seat"),
    "review": ("review", "file --json"),
    "games": ("lab", "--json"),
    "simulate": ("lab", f"{_LAB} --json --csv --skill-games --stop-early"),
    "compare": ("lab", f"{_LAB} --json --csv --vs --sweep --measure --piece --swap --stop-early"),
    "tune": ("lab", f"{_LAB} --json --vary --target --out --tolerance --trials --check-games"),
    "train": (
        "self-play",
        "game --output -o --pack --set --players --option --games --minutes --generations --iterations --from --match "
        "--seed --workers --scheduler --keep --resume --anew --hidden --lambda --penalty --rows",
    ),
    "backup": ("backups", "file --db --overwrite"),
    "restore": ("backups", "file --db --skip-damaged"),
    "tables list": ("tables", f"{_TABLES} --asked --sort --json"),
    "tables prune": ("tables", f"{_TABLES} --yes"),
    "print": ("printing", "game --output -o --paper --pack --set --only-pack --font"),
    "pack export": ("packs", "game folder"),
    "pack check": ("packs", "path --games --json"),
}
"""Each one's page, and its arguments and flags."""

ROUTES = {
    "GET /healthz",
    "GET /metrics",
    "POST /api/tables",
    "GET /api/tables/{id}",
    "DELETE /api/tables/{id}",
    "POST /api/tables/{id}/seats/{n}",
    "POST /api/tables/{id}/seats/{n}/request",
    "GET /api/tables/{id}/request",
    "POST /api/tables/{id}/handover",
    "POST /api/tables/{id}/actions",
    "POST /api/tables/{id}/commands",
    "POST /api/tables/{id}/hint",
    "GET /api/tables/{id}/record",
    "POST /api/players",
    "GET /api/me/tables",
    "GET /api/me/ratings",
    "GET /api/tables/{id}/ratings",
    "POST /api/open-tables",
    "WS /api/tables/{id}/live",
}

OPTIONS = {
    "aristeia": {"scenario": "assault", "teams": "draft", "decks": "choose"},
    "ether3d6": {"clock": "paced", "tempo": 1, "round_seconds": 45, "transfer": "random"},
    "masseffect": {"mission": "1a", "squad": "auto", "difficulty": "normal", "shepard": "female", "code": ""},
    "reynoldsworld": {"map": "standard"},
    "void": {"round_limit": 50},
}
ENDINGS = {
    "aristeia": "points rounds",
    "ether3d6": "outcome1 outcome2 outcome3",
    "masseffect": "paragon renegade loyalty shepard_down time objective_failed complete lost",
    "reynoldsworld": "rounds",
    "void": "technology limit",
}
SETTINGS = {
    "aristeia": "switches criticals windows tactic skill ask always never off 2 3 6 orders auto pass",
    "ether3d6": "aim efficiency stability research production housing transfer",
    "masseffect": "ties auto ask aim paragon renegade",
    "reynoldsworld": "route thrifty safest overload hottest coolest ask",
    "void": "",
}
"""Their names and values, up to where one names a piece of the content."""


def manual(page):
    return (ROOT / "docs" / f"{page}.md").read_text("utf-8")


def assert_public(found, pinned, page):
    """Exactly these are offered, and the page has each as code."""
    assert set(found) == set(pinned.split())
    code = " ".join(re.findall(r"`+([^`]*)`+", manual(page)))
    assert set(pinned.split()) - {*re.findall(r"[\w-]+", code)} == set()


def members(thing):
    return {name for name in dir(thing) if name[0] != "_"}


def fields(kind):
    return [field.name for field in dataclasses.fields(kind)]


def keys_in(value, by_name=()):
    """All of a JSON value's keys, but for those under `by_name`, which are a game's or a user's own."""
    if isinstance(value, list):
        return set().union(*(keys_in(item, by_name) for item in value))
    if not isinstance(value, dict):
        return set()
    inner = [[*item.values()] if key in by_name else item for key, item in value.items()]
    return set(value) | keys_in(inner, by_name)


def test_the_python_names():
    game = startable.load("void")
    names = "game_ids load bot game_log record_log Game State Result StartableError BadInput IllegalAction"
    assert_public(startable.__all__, names, "python")
    assert_public(members(game), "id players options actions max_actions new from_json", "python")
    state = "game to_act legal apply view copy resample deadline advance over result to_json"
    assert_public(members(game.new(1)), state, "python")
    assert_public(fields(startable.Result), "ending winners scores metrics", "python")
    for name in ("random", "greedy", "search"):
        assert_public(members(startable.bot(name)), "choose", "python")


def test_the_adapters_names():
    assert_public(pettingzoo.__all__ + openspiel.__all__, "env register", "learning")
    env = pettingzoo.env("void").unwrapped
    env.reset(seed=1)
    theirs = members(AECEnv) | set(AECEnv.__annotations__) | {"render_mode"}
    assert_public(members(env) - theirs, "game game_state actions segments state_space", "learning")
    assert_public(gymnasium.__all__ + adapters.__all__, "env vector_env register observe actions", "learning")
    learner = members(gymnasium.env("void")) - members(Env) - set(Env.__annotations__)
    assert_public(learner, "game game_state seat actions segments action_masks log", "learning")
    vector = members(gymnasium.vector_env("void", 1)) - members(VectorEnv) - set(VectorEnv.__annotations__)
    assert_public(vector, "game_states actions segments action_masks", "learning")
    assert_public(members(env.segments["board"]), "of start shape labels scale", "learning")


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call.__qualname__)
def test_a_calls_arguments(call):
    parameters = [each.replace(annotation=each.empty) for each in inspect.signature(call).parameters.values()]
    assert str(inspect.Signature(parameters)) == f"({', '.join(CALLS[call].split())})"


def test_the_commands_and_their_flags():
    found = dict(COMMAND_LINE.commands)
    for group in ("pack", "tables"):
        found |= {f"{group} {name}": command for name, command in found.pop(group).commands.items()}
    assert set(found) == set(COMMANDS)
    for name, (page, pinned) in COMMANDS.items():
        offered = [word for parameter in found[name].params for word in (*parameter.opts, *parameter.secondary_opts)]
        flags = " ".join(word for word in pinned.split() if word[0] == "-")
        assert_public([word for word in offered if word[0] == "-"], flags, page)
        assert [word for word in offered if word[0] != "-"] == [word for word in pinned.split() if word[0] != "-"]


def test_the_games_and_their_options_and_endings(capsys):
    games(as_json=True)
    listed = json.loads(capsys.readouterr().out)
    assert_public(keys_in(listed, ["options"]), "id name players endings options default expected help", "lab")
    assert {game["id"]: {name: o["default"] for name, o in game["options"].items()} for game in listed} == OPTIONS
    for game in listed:
        assert_public(game["options"], " ".join(OPTIONS[game["id"]]), game["id"])
        assert_public(game["endings"], ENDINGS[game["id"]], game["id"])


@pytest.mark.parametrize("game_id", SETTINGS)
def test_a_games_settings(game_id):
    words = [
        word for name, setting in internal.settings(startable.load(game_id)).items() for word in (name, *setting.values)
    ]
    assert_public([re.split("[. ]", word)[0] for word in words], SETTINGS[game_id], game_id)


_ESTIMATE = "mean low high n"
_COMPARED = (
    f"{_ESTIMATE} deals comparisons variants label games measures findings tone headline detail about differences "
    "variant measure main is_share before after difference allowed established identical detectable"
)


@pytest.mark.parametrize(
    ("line", "pinned"),
    [
        (
            "simulate coin",
            f"{_ESTIMATE} games actions seconds endings seats bots metrics win_rate score "
            "tables title caption rows columns cells",
        ),
        ("compare coin --vs badges.moon.table=1", f"{_COMPARED} seconds pieces key name verdict used"),
        (
            "tune coin --vary gift=0,50 --target days=3",
            f"{_COMPARED} values verdict checks target trials loss problem comparison",
        ),
    ],
    ids=["simulate", "compare", "tune"],
)
def test_the_keys_of_the_labs_json(lab, line, pinned):
    printed = lab(f"{line} --bots random --games 20 --json").json
    assert_public(keys_in(printed, ["endings", "bots", "metrics", "measures", "values"]), pinned, "lab")


def test_the_routes():
    served = {
        f"{method} {path}".replace("{table_id}", "{id}").replace("{seat}", "{n}") for method, path in all_routes()
    }
    assert {route for route in served if re.search(r" /(api|healthz|metrics)\b", route)} == ROUTES
    assert set(re.findall(r"(?m)^\| `([A-Z]+ /\S*)`", manual("http"))) == ROUTES


@on_one_database
def test_what_the_routes_take_and_give(table):
    assert_public(
        NewTable.__struct_fields__, "game seats options names seed pace timer packs password rated listed", "http"
    )
    assert_public(Command.__struct_fields__, "command seat pace seconds bot text name value prompt", "http")
    commands = "list unlist undo rematch say point pause resume set pace timer resign hand-to-bot return free-seat hold"
    commands += " let-in refuse pass-host"
    assert_public(api.COMMANDS, commands, "http")
    snapshot = "step prompt legal view over result deadline time_to_move paused seed_chosen rematch fault"
    snapshot += " time_to_react disclosures rated"
    assert_public(table.look(0), snapshot, "http")
    assert_public(table.post(0, "handover", None).json(), "seat code seconds", "http")
    assert_public(Program(table.http).post(f"{table.path}/seats/0/request").json(), "seat let_in_by seconds", "http")
    table.command(0, "resign")
    record = table.http.get(f"{table.path}/record").json()
    assert_public(record, "format game options content seed names result steps order", "http")
    assert_public(RecordedStep.__struct_fields__, "kind state seat text seconds chance lines", "http")
    assert_public(Line.__struct_fields__, "words audience said spot moment joined", "http")
