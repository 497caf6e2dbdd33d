"""Another package's game, when it is broken, edited or greedy for an id."""

from importlib.metadata import EntryPoint

import pytest

import startable
from startable.engine import registry
from startable.lab.running.checkpoints import code_digest

GROUP = "startable.games"
TITLE = "from claim_jumpers.title import ClaimJumpers\nclass Mine(ClaimJumpers):\n    id = 'mine'\n"


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A folder that can be imported, under a name that no other test uses."""
    folder = tmp_path / tmp_path.name
    (folder / "content").mkdir(parents=True)
    monkeypatch.syspath_prepend(tmp_path)
    return folder


@pytest.mark.parametrize(
    ("source", "content", "reason"),
    [
        ("import nowhere_at_all", "", "No module named 'nowhere_at_all'"),
        ("def Mine(:", "", "SyntaxError"),
        ("Mine = dict", "", "must name a subclass of Title"),
        (TITLE.replace("'mine'", "'yours'"), "", "be called by its id"),
        (TITLE, "die = [2]", "missing required field `rocks`"),
    ],
    ids=range(5),
)
def test_a_broken_game_is_left_out_and_says_why(install, package, caplog, source, content, reason):
    others = startable.game_ids()
    (package / "__init__.py").write_text(source)
    (package / "content/all.toml").write_text(content)
    install(EntryPoint("mine", f"{package.name}:Mine", GROUP))
    assert startable.game_ids() == startable.game_ids() == others
    assert caplog.text.count("cannot be loaded") == 1
    with pytest.raises(startable.BadInput, match=reason):
        startable.load("mine")


def test_a_title_may_be_in_a_packages_own_module_and_an_edit_outdates_the_labs_checkpoints(install, package):
    (package / "__init__.py").write_text(TITLE)
    (package / "content/all.toml").write_text(f"die = [2]\nrocks = {[1] * 14}")
    install(EntryPoint("mine", f"{package.name}:Mine", GROUP))
    game = startable.load("mine")
    assert sum(game.new().view(None)["ore"].values()) == 14
    (package / "weights").mkdir()
    for name, text in {"rules.py": "TURNS = 3", "weights/all.json": "{}"}.items():
        before = code_digest(package.name)
        (package / name).write_text(text)
        code_digest.cache_clear()
        assert code_digest(package.name) != before


@pytest.mark.parametrize("order", [1, -1])
def test_no_package_takes_the_id_of_one_of_ours(monkeypatch, order):
    points = [registry.installed()["void"], EntryPoint("void", "claim_jumpers.title:ClaimJumpers", GROUP)]
    monkeypatch.setattr(registry, "entry_points", lambda group: points[::order])
    assert registry.installed.__wrapped__() == {"void": points[0]}
