"""The example passes its own tests, is what the manual shows, and is offered everywhere with no change to ours."""

import ast
import re
import runpy
import textwrap

import pytest

import startable
from startable.engine.packs import exporting
from startable.engine.registry import find_title
from tests.authoring import EXAMPLE, ROOT
from tests.serving import Table, on_one_database

PAGE = ROOT / "docs/add-a-game.md"
LINK_OR_CODE = re.compile(r"\]\((\.\./examples/[^)]+)\)|```(?:py|toml|css)\n(.*?)```", re.S)

_its_own = runpy.run_path(str(EXAMPLE / "tests/test_claim_jumpers.py"))
globals().update({name: test for name, test in _its_own.items() if name.lower().startswith("test")})


def test_it_imports_only_what_is_public():
    nodes = [node for file in EXAMPLE.glob("[ct]*/**/*.py") for node in ast.walk(ast.parse(file.read_text("utf-8")))]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    ours = {module for module in modules if module.partition(".")[0] == "startable"}
    assert ours == {"startable", "startable.authoring", "startable.testing"}


def test_each_piece_of_code_in_the_manual_is_in_the_file_last_linked():
    file, shown = None, set()
    for link, block in LINK_OR_CODE.findall(PAGE.read_text("utf-8")):
        if link:
            file = (PAGE.parent / link).resolve()
        else:
            indented = [textwrap.indent(block, " " * depth) for depth in (0, 4, 8)]
            assert any(form in file.read_text("utf-8") for form in indented), f"{file.name} does not have:\n{block}"
            shown.add(file.name)
    assert shown >= {"pyproject.toml", "title.py", "steps.py", "rules.py", "test_claim_jumpers.py"}


def test_the_lab_studies_it_and_its_judgement_beats_random_play(lab):
    found = lab("simulate jumpers --bots greedy,random --games 200 --json").json
    assert found["bots"]["greedy"]["win_rate"]["low"] > 0.5
    rich = lab(f"simulate jumpers --games 10 --json --set rocks=[{','.join('9' * 14)}]").json
    assert sum(seat["score"]["mean"] for seat in rich["seats"]) == pytest.approx(12 * 9)


@on_one_database
def test_the_server_offers_it_and_plays_it(http):
    assert "jumpers" in startable.game_ids()
    for page in ("/", "/lab?game=jumpers", "/games/jumpers/new", "/games/jumpers/guide"):
        assert "Claim Jumpers" in http.get(page).text
    assert ".halo" in http.get("/games/jumpers/scene.css").text
    table = Table(http, game="jumpers", options={"turns": 4})
    table.play(0, "stake C")
    assert [table.look(seat)["view"]["claim"] for seat in (0, 1, None)] == ["C", None, None]
    while not table.look()["over"]:
        table.move()
    assert list(table.look()["view"]["ore"].values()).count(0) == 4
    assert http.get(f"/tables/{table.id}/replay").status_code == 200
    for seat, flags in ((0, 1), (1, 0)):
        assert http.get(f"/ui/tables/{table.id}/frames/1?seat={seat}").text.count(" Your claim.") == flags


def test_its_exported_pack_explains_its_own_keys_and_no_other(tmp_path):
    ring, _ = exporting.export(find_title("jumpers"), tmp_path)
    assert "rocks  The ore in each rock." in ring.read_text("utf-8")
    assert "source" not in ring.read_text("utf-8")
