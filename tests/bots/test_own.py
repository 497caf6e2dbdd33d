"""Bots from a user's file."""

import re
from pathlib import Path

import pytest

import startable
from startable.bots.own import BotFault
from tests.playing import play_out

LAST = """
class Bot:
    def __init__(self, seed, place=-1):
        self.place = place

    def choose(self, state, seat):
        return state.legal(seat)[self.place]  # é
"""


@pytest.fixture
def state():
    return startable.load("void").new(seed=1)


def saved(folder, source, name="My Bot.py"):
    (folder / name).write_bytes(source if isinstance(source, bytes) else source.encode())
    return str(folder / name)


def test_the_manuals_bot_plays_a_whole_game_and_gets_further_than_random(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/bots.md").read_text(encoding="utf-8")
    path = saved(tmp_path, re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    game = startable.load("void", round_limit=10)
    scores = [play_out(game.new(seed), [path, "random"], seed).scores for seed in range(10)]
    assert sum(own for own, _ in scores) > sum(rival for _, rival in scores)


@pytest.mark.parametrize("encode", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")])
def test_it_is_given_its_parameters_however_the_file_was_saved(tmp_path, state, encode):
    seat, path = state.to_act[0], saved(tmp_path, encode(LAST))
    assert startable.bot(path).choose(state, seat) == "end"
    assert startable.bot(f"{path}:place=1").choose(state, seat) == state.legal(seat)[1]


@pytest.mark.parametrize(("seed", "given"), [(7, 7), (2**127 + 7, 7), (-1, 2**32 - 1)])
def test_its_seed_is_one_that_numpy_and_pytorch_take(tmp_path, capsys, seed, given):
    startable.bot(saved(tmp_path, LAST.replace("self.place = place", "print(seed)")), seed)
    assert int(capsys.readouterr().out) == given


def test_an_edit_is_picked_up(tmp_path, state):
    seat = state.to_act[0]
    assert startable.bot(saved(tmp_path, LAST)).choose(state, seat) == "end"
    assert startable.bot(saved(tmp_path, LAST.replace("-1", "0"))).choose(state, seat) == state.legal(seat)[0]


def test_it_can_neither_read_a_secret_nor_change_the_game(tmp_path, state, capsys):
    meddler = LAST.replace("return", "print(state.to_json()); state.apply(seat, 'end'); return 'end' #")
    seat, before = state.to_act[0], state.to_json()
    seen = []
    for position in (state, state.resample(seat, 5)):
        bot = startable.bot(saved(tmp_path, meddler), seed=3)
        bot.choose(position, seat)
        seen.append(capsys.readouterr().out.strip())
    assert "" != seen[0] == seen[1] != before == state.to_json()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("class Robot: pass", "no class named Bot"),
        ("class Bot(:", "SyntaxError.*line 1"),
        ("\nimport no_such_module", "line 2: ModuleNotFoundError"),
        ("raise SystemExit(0)", "SystemExit"),
        ("class Bot: pass", r"Bot\(seed=...\) could not be made"),
        ("class Bot:\n def __init__(self, seed): pass", "needs a method choose"),
        (LAST.encode("utf-16"), "UTF-16"),
        (LAST.encode("utf-16-le"), "UTF-16"),
    ],
)
def test_a_file_that_is_no_bot_is_explained(tmp_path, source, message):
    with pytest.raises(startable.BadInput, match=message):
        startable.bot(saved(tmp_path, source))


def test_a_missing_file_is_explained(tmp_path):
    with pytest.raises(startable.BadInput, match="cannot be read"):
        startable.bot(str(tmp_path / "gone.py"))


@pytest.mark.parametrize(
    ("body", "message"), [("1 / 0", "line 7: ZeroDivisionError"), ("'fly'", "chose 'fly'. It can")]
)
def test_a_fault_in_play_names_the_line_or_the_action(tmp_path, state, body, message):
    path = saved(tmp_path, LAST.replace("state.legal(seat)[self.place]", body))
    with pytest.raises(BotFault, match=message):
        startable.bot(path).choose(state, state.to_act[0])
