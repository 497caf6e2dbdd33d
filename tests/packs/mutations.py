"""Edits an exported pack as a careless designer would. Each result must be refused clearly, or play to its end.

`python -m tests.packs.mutations GAME` changes every value in turn, in every way, which takes some minutes.
`python -m tests.packs.mutations GAME --piles N` plays N packs with many accepted changes piled up in each.
"""

import argparse
import copy
import dataclasses
import random
import signal
import traceback
from collections import Counter
from functools import cache

from msgspec import inspect

from startable.bots import trial
from startable.engine import internal, packs
from startable.engine.errors import BadInput, BadPack
from startable.engine.options import describe_options
from startable.engine.packs import exporting, keys
from startable.engine.registry import assemble, find_title
from tests.playing import play_out, random_moves

MARKUP = "<script>'\"&{0}%s"
MAX_SECONDS = 30


@cache
def exported(game_id):
    return packs.read_upload([(name, text.encode()) for name, text in exporting.exported(find_title(game_id)).items()])


def walk(value, path=()):
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for word, item in items:
        yield (*path, word), item
        yield from walk(item, (*path, word))


def dotted(path):
    return ".".join(map(str, path))


def edits(title, path, value, chooser):
    """What a careless hand might make of one value, by name. None deletes it."""
    kind = keys.type_at(title, dotted(path))
    found = {"deleted": None}
    if isinstance(value, bool):
        found |= {"flipped": not value}
    elif isinstance(value, int):
        found |= {"zero": 0, "negative": -1, "huge": 10**12, "least": kind.ge, "most": kind.le}
    elif isinstance(value, str):
        found |= {"empty": "", "wrong": "nosuch" + value[:3], "huge": value * 9000, "markup": MARKUP}
        if isinstance(kind, inspect.LiteralType):
            found |= {"other": chooser.choice([choice for choice in kind.values if choice != value])}
        elif "\n" in value.strip():
            found |= {f"redrawn{n}": redrawn(value, chooser) for n in range(12)}
        else:
            found |= {"twice": f"{value} {value}"}
    elif isinstance(value, list):
        found |= {"empty": [], "duplicate": value + value[:1], "huge": value * 500, "reversed": value[::-1]}
    elif value is not None:
        found |= {"empty": {}}
        if isinstance(kind, inspect.DictType) and value:
            twin = chooser.choice(list(value.values()))
            renamed = twin | {"name": "Twin"} if isinstance(twin, dict) and "name" in twin else twin
            found |= {"duplicate": value | {"twin": twin}, "added": value | {"twin": renamed}}
    distinct = {repr(edit): name for name, edit in reversed(found.items()) if edit != value}
    return {name: found[name] for name in reversed(distinct.values())}


def redrawn(text, chooser):
    lines, way = text.splitlines(keepends=True), chooser.randrange(6)
    if way < 2:
        line = chooser.randrange(len(lines))
        return "".join(lines[:line] + [lines[line]] * 2 * way + lines[line + 1 :])
    marks = [at for at, character in enumerate(text) if not character.isspace()]
    at = chooser.choice(marks)
    new = ["", " " + text[at], chooser.choice("#R7.SsmE+=F?é"), text[chooser.choice(marks)]][way - 2]
    return text[:at] + new + text[at + 1 :]


def edited(tree, path, value):
    tree = copy.copy(tree)
    if len(path) > 1:
        tree[path[0]] = edited(tree[path[0]], path[1:], value)
    elif value is None:
        del tree[path[0]]
    else:
        tree[path[0]] = value
    return tree


def every_mutation(game_id, seed=0):
    title, chooser = find_title(game_id), random.Random(seed)
    values = walk(exported(game_id).changes)
    return [(path, name, edit) for path, value in values for name, edit in edits(title, path, value, chooser).items()]


def content_with(game_id, changes):
    """The content, or None if it was refused with a message that says where and why.

    The pack is of format 1, which takes all that later formats do, and idle keys too.
    """
    try:
        pack = dataclasses.replace(exported(game_id), changes=changes, format=1)
        return packs.apply_packs(find_title(game_id), [pack]).content
    except BadPack as error:
        for mistake in error.mistakes:
            assert mistake.file and mistake.key and mistake.problem[-1] in ".?", mistake
            assert len(str(mistake)) < 700, mistake
        return None


def play(game_id, content, path, bot, seed):
    """Plays the map, scenario or mission that `path` is in, or any. False if that set-up is refused.

    Without a bot's name, the game is random and nothing is drawn.
    """
    title, chooser = find_title(game_id), random.Random(seed)
    offers = [option for option in describe_options(title, content) if option.labels][:1]
    options = {o.name: next((w for w in path[1:2] if w in o.labels), chooser.choice(o.choices)) for o in offers}
    try:
        game = assemble(title, chooser.choice(title.player_counts), options, content)
    except BadInput as error:
        assert "pack" in str(error)
        return False
    assert trial.play(game, bot, seed) if bot else play_out(game.new(seed), ["random"] * game.players, seed)
    return game


def inspect_closely(game, seed):
    assert "<script" not in internal.artist(game).components()
    state, known = game.new(seed), set(game.actions)
    for number, (seat, action) in enumerate(random_moves(state, seed)):
        assert action in known
        if number % 50 == 0:
            assert game.from_json(state.to_json()).to_json() == state.to_json()
        state.apply(seat, action)


def try_one(game_id, path, edit, bot, seed):
    content = content_with(game_id, edited(exported(game_id).changes, path, edit))
    return "played" if content and play(game_id, content, path, bot, seed) else "refused"


def pile(game_id, seed, tries):
    """Content with each of many edits that was accepted. It also edits the keys that the export leaves out."""
    title, chooser = find_title(game_id), random.Random(seed)
    content = packs.content_of(title)
    tree, log = keys.tree_of(content), []
    for _ in range(tries):
        values = [(path, value) for path, value in walk(tree) if value is not None and "source" not in str(path[-1])]
        section = chooser.choice(list(tree))
        path, value = chooser.choice([each for each in values if each[0][0] == section or chooser.random() < 0.2])
        name, edit = chooser.choice([e for e in edits(title, path, value, chooser).items() if e[0] != "huge"])
        if accepted := content_with(game_id, edited(tree, path, edit)):
            content, tree = accepted, keys.tree_of(accepted)
            log.append(f"{dotted(path)} {name}")
    return content, log


def try_pile(game_id, seed, tries):
    content, _ = pile(game_id, seed, tries)
    for number, bot in enumerate(trial.BOTS):
        game = play(game_id, content, (), bot, 2 * seed + number)
    if game:
        inspect_closely(game, seed)
    return "played" if game else "refused"


def _too_long(*_):
    raise TimeoutError


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("game")
    parser.add_argument("--piles", type=int, default=0)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--every", type=int, default=1)
    given = parser.parse_args()
    runs = [(f"pile {seed}", try_pile, (seed, 80)) for seed in range(given.first, given.first + given.piles)]
    seen = set()
    for seed, (path, name, edit) in enumerate([] if runs else every_mutation(given.game)):
        # Drawing is slow, so it is done only for the first edit of each kind to each kind of key.
        kind = (path[0], *(word for word in path[2:] if isinstance(word, str)), name)
        runs.append((f"{dotted(path)} {name}", try_one, (path, edit, None if kind in seen else "random", seed)))
        seen.add(kind)
    signal.signal(signal.SIGVTALRM, _too_long)
    outcomes = Counter()
    for label, run, arguments in runs[:: given.every]:
        signal.setitimer(signal.ITIMER_VIRTUAL, MAX_SECONDS)
        try:
            outcomes[run(given.game, *arguments)] += 1
        except Exception:
            outcomes["FAILED"] += 1
            print(label, traceback.format_exc(limit=-3), flush=True)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    print(given.game, dict(outcomes))


if __name__ == "__main__":
    main()
