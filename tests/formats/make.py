"""Stores files of each format version that has none yet: python -m tests.formats.make [KIND...]

Run it after raising a FORMAT or adding a revision, and commit what it writes. Each kind that is named gets a further
set, for when today's version has come to hold more. No files are ever replaced. Beside them goes what they held, as
this version sees it.

It also keeps each game's built-in content as a new version in the game's own folder, if that content has changed.
"""

import json
import lzma
import pickle
import shutil
import sqlite3
import sys
import tempfile
import tomllib
import zipfile
from contextlib import chdir, closing
from itertools import count, product
from pathlib import Path

import msgspec

import startable
from startable.bots import values, weights
from startable.cli.train import train
from startable.engine import internal, packs, records, registry
from startable.engine.content_versions import content_digest, version_files
from startable.engine.options import describe_options
from startable.engine.packs.exporting import exported
from startable.engine.registry import find_title
from startable.lab.report import notable_games
from startable.lab.spec import Run
from tests.formats import coverage, files, sittings
from tests.playing import random_moves
from tests.serving import Server
from tests.toy import ENTRY_POINT

_ROUNDS = (["greedy"] + ["random"] * 9) * 4
_MOVES_BETWEEN_LOOKS = 10
_RARE_DECISIONS = {"aristeia": {"scenario": "human-target", "teams": "random"}}
"""Options under which a game has a decision that few plays reach. These get ten times the rounds."""
_WILDCARDS = "cinder,mushashi,lunah,parvati", "magpie,wild-bill,maximus,hexx3r"
_WITH_A_PACK = {
    "aristeia": ("aristeia-wildcards.toml", [{"teams": "/".join(_WILDCARDS[::way])} for way in (1, -1)]),
    "masseffect": ("masseffect-the-power-run.toml", [{"mission": "power-run"}]),
}
"""An example, and sets of options, for the fields and decisions that no built-in content uses."""


def pack_up(path, data):
    path.write_bytes(lzma.compress(data, preset=6 | lzma.PRESET_EXTREME))


def make_database(place, scratch):
    missed = sittings.with_a_missed_turn(scratch / "tables.db")
    rated = sittings.rated_and_listed(scratch / "tables.db")
    lost = sittings.with_a_lost_host(scratch / "tables.db")
    disclosed = sittings.disclosing(scratch / "tables.db")
    with Server(scratch / "tables.db", "--pack", str(sittings.SERVED_PACK)) as server:
        tables, links = sittings.every_table(server.http, disclosed)
        tables["missed-turn"] = missed.at(server.http), None
        tables["rated"] = rated.at(server.http), None
        tables["lost-host"] = lost.at(server.http), None
        upload = sittings.upload(server.http)
        with (
            closing(sqlite3.connect(scratch / "tables.db")) as live,
            closing(sqlite3.connect(scratch / "copy")) as copy,
        ):
            live.backup(copy)
        pack_up(place / "tables.db.xz", (scratch / "copy").read_bytes())
        kept = {}
        for name, (table, seat) in tables.items():
            seen = sittings.snapshots(table)
            undone = None if seat is None else sittings.undo(table, seat)
            past = files.history(json.loads(sittings.record(table)))
            del past["steps"][seen[0]["step"] + 1 :]
            kept[name] = {"id": table.id, "tokens": table.tokens, "snapshots": seen, "history": past}
            kept[name] |= {"undoer": seat, "undone": undone}
    return {"tables": kept, "upload": upload, "links": links}


def make_record(place, scratch):
    """Each table's, and one that the lab keeps of a crash."""
    disclosed = sittings.disclosing(scratch / "tables.db")
    with Server(scratch / "tables.db", "--pack", str(sittings.SERVED_PACK)) as server:
        made = {}
        for name, (table, seat) in sittings.every_table(server.http, disclosed)[0].items():
            if seat is not None:
                sittings.undo(table, seat)
            made[name] = sittings.record(table)
    run = Run(startable.load("void"), ("greedy",), games=1, seed=1)
    made["error-in-the-lab"] = msgspec.json.encode(notable_games.record_of(run, 0, [(0, "no such action")], "Crashed"))
    kept = {}
    for name, data in made.items():
        pack_up(place / f"{name}.json.xz", data)
        record, sights = json.loads(data), [files.sight(state) for state in files.states_of(records.read(data))]
        kept[name] = {"history": files.history(record), "result": record["result"], "sights": sights}
    return kept


def _varied_games(game_id):
    """At each size of table, and with each other choice of each option."""
    title = find_title(game_id)
    yield from (startable.load(game_id, players) for players in title.player_counts)
    for option in describe_options(title):
        yield from (startable.load(game_id, **{option.name: v}) for v in option.choices if v != option.default)


def _plays(game_id):
    """By the name of their file, the bots and games to play."""
    rare = [startable.load(game_id, **_RARE_DECISIONS[game_id])] if game_id in _RARE_DECISIONS else []
    yield game_id, [*product(_ROUNDS, _varied_games(game_id)), *product(_ROUNDS * 10, rare)]
    if game_id in _WITH_A_PACK:
        pack, setups = _WITH_A_PACK[game_id]
        games = [startable.load(game_id, pack=sittings.EXAMPLES / pack, **options) for options in setups]
        yield f"{game_id}-with-pack", product(_ROUNDS * 10, games)


def _telling_states(plays, missing):
    """Each state that holds something which is missing, and which it then takes off that set."""
    for seed, (name, game) in enumerate(plays):
        state, bot = game.new(seed), startable.bot(name, seed=seed)
        for move in count():
            asked = {type(internal.question(state, seat)).__name__ for seat in state.to_act} or {"the end"}
            looks = state.over or asked & missing or (move % _MOVES_BETWEEN_LOOKS == 0 and "." in "".join(missing))
            if looks and (new := missing & (asked | coverage.in_state(state.to_json()))):
                missing -= new
                yield state.copy()
            if not missing:
                return
            if state.over:
                break
            state.apply(state.to_act[0], bot.choose(state, state.to_act[0]))
            state.advance(1)


def make_state(place, scratch):
    kept = {}
    for game_id in sittings.MID_PLAY:
        missing = coverage.can_be_in_a_state(startable.load(game_id)) - coverage.in_stored_states(game_id) | {"the end"}
        for name, plays in _plays(game_id):
            if not (states := list(_telling_states(plays, missing))):
                continue
            pack_up(place / f"{name}.jsonl.xz", "\n".join(state.to_json() for state in states).encode())
            kept[name] = {
                "content": msgspec.to_builtins(internal.content(states[0].game)),
                "steps": sorted(kind.__name__ for kind in internal.rules(states[0].game).step_types()),
                "sights": [files.sight(state) for state in states],
                "ranks": [files.ranks(state) for state in states],
            }
        if missing:
            print(f"No game of {game_id} came to {sorted(missing)}")
    return kept


def _mentioned(content, tree):
    """The part of the content that a pack's keys reach."""
    if not (isinstance(tree, dict) and isinstance(content, dict)):
        return content
    return {key: _mentioned(content[key], value) for key, value in tree.items() if key in content}


def make_pack(place, scratch):
    """For each game an example that changes a little, and all that `pack export` writes."""
    kept = {}
    for game_id in sittings.MID_PLAY:
        example = min(sittings.EXAMPLES.glob(f"{game_id}-*.toml"))
        shutil.copy(example, place)
        whole = {name: text for name, text in exported(find_title(game_id)).items() if name.endswith(".toml")}
        with zipfile.ZipFile(place / f"{game_id}-exported.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=9) as archive:
            for name, text in whole.items():
                archive.writestr(name, text)
        for name, texts in {example.name: [example.read_text()], f"{game_id}-exported.zip": whole.values()}.items():
            content = json.loads(msgspec.json.encode(internal.content(startable.load(game_id, pack=place / name))))
            trees = [tomllib.loads(text) for text in texts]
            removed = [key for tree in trees for key in tree.get("remove", [])]
            kept[name] = {"game": game_id, "gives": [_mentioned(content, tree) for tree in trees], "removes": removed}
    return kept


def make_campaign(place, scratch):
    """An easy campaign, resting after three missions."""
    game = startable.load("masseffect", mission="campaign", difficulty="easy", shepard="male")
    state, bot, route = game.new(2), startable.bot("greedy", seed=2), ["1a", "loyalty-wrex", "2b"]
    while (view := state.view(0))["phase"] != "mission" or route:
        state.apply(0, f"mission {route.pop(0)}" if view["phase"] == "mission" else bot.choose(state, 0))
    (place / "mass-effect-campaign.txt").write_text(view["code"])
    sheet = {key: view[key] for key in ("history", "squad", "unlocked", "war_readiness", "intel", "facts")}
    counts = {"rounds": internal.world(state).progress.rounds, "downed": internal.world(state).progress.downed}
    return {"view": sheet, "counts": counts, "options": {"difficulty": "easy", "shepard": "male"}}


def make_episode(place, scratch):
    """Of each game, without and with a stored pack: OpenSpiel's text, its pickle, and the pickle of our own state."""
    import pyspiel

    from startable.adapters import openspiel

    openspiel.register()
    kept = {}
    for game_id in sittings.MID_PLAY:
        for name, pack in {game_id: "", f"{game_id}-with-pack": files.stored_pack(game_id).name}.items():
            with chdir(files.folder("pack", 1)):
                game = pyspiel.load_game(f"startable_{game_id}", {"players": 2, "pack": pack})
            state = game.new_initial_state()
            for number in range(30):
                legal = state.legal_actions()
                state.apply_action(legal[number * 7 % len(legal)])
            pack_up(place / f"{name}.txt.xz", pyspiel.serialize_game_and_state(game, state).encode())
            pack_up(place / f"{name}.pickle.xz", pickle.dumps(state))
            pack_up(place / f"{name}.state.pickle.xz", pickle.dumps(state.game_state))
            kept[name] = {
                "history": state.history(),
                "actions": [state.action_to_string(0, action) for action in state.history()[8:]],
                "recall": [state.information_state_string(seat).splitlines()[-1] for seat in range(2)],
                "sight": files.sight(state.game_state),
                "content": msgspec.to_builtins(internal.content(game.game)),
            }
    return {"episodes": kept}


def make_weights(place, scratch):
    """For the toy game, whose content never changes. So this also holds the default features to their meaning."""
    registry.installed()["toy"] = ENTRY_POINT
    train("toy", scratch / "toy.json", players=2, games="2000", generations=1, hidden=4, match_games=0, workers=1)
    pack_up(place / "toy.json.xz", (scratch / "toy.json").read_bytes())
    state = startable.load("toy", players=2).new(1)
    value, chances = values.value_with(state.game, weights.read_file(scratch / "toy.json")), {}
    for seat, action in random_moves(state, seed=0):
        chances[state.to_json()] = value.of_seats(internal.world(state))
        state.apply(seat, action)
    return {"toy": chances}


def _without_nulls(tree):
    """TOML has none, and packs are laid over a kept version as over the built-in files."""
    if isinstance(tree, dict):
        return {key: _without_nulls(value) for key, value in tree.items() if value is not None}
    return [_without_nulls(value) for value in tree] if isinstance(tree, list | tuple) else tree


def keep_content(title):
    content, kept = packs.content_of(title), version_files(title)
    if not any(content_digest(content) in file.name for file in kept):
        file = Path(title.folder, "content", "versions", f"{len(kept) + 1}-{content_digest(content)}.json")
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(msgspec.json.encode(_without_nulls(msgspec.to_builtins(content))) + b"\n")
        version_files.cache_clear()
        print(f"Wrote {file}")


MAKERS = {
    "campaign": make_campaign,
    "database": make_database,
    "episode": make_episode,
    "pack": make_pack,
    "record": make_record,
    "state": make_state,
    "weights": make_weights,
}


def main(again):
    for game_id in sittings.MID_PLAY:
        keep_content(find_title(game_id))
    for kind, make in MAKERS.items():
        version = files.versions(kind)[-1]
        if (stored := files.sets(kind, version)) and kind not in again:
            continue
        place = files.folder(kind, version, len(stored) + 1)
        with tempfile.TemporaryDirectory() as scratch:
            draft = Path(scratch) / "draft"
            draft.mkdir()
            pack_up(draft / "expected.json.xz", json.dumps(make(draft, Path(scratch)), indent=1).encode())
            shutil.copytree(draft, place)
        print(f"Wrote {place}")


if __name__ == "__main__":
    main(sys.argv[1:])
