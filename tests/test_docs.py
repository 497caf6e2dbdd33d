"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

import startable

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("src/startable/games/**/*.md"))]


def blocks(language):
    found = ((page, re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.S)) for page in PAGES)
    return [pytest.param(block, id=page.name) for page, texts in found for block in texts]


@pytest.mark.parametrize("example", blocks("python"))
def test_a_python_example_runs(example):
    exec(example, {})


@pytest.mark.parametrize("example", [block for block in blocks("toml") if block.values[0].startswith("game = ")])
def test_an_example_pack_loads(example, tmp_path):
    (tmp_path / "pack.toml").write_text(example, "utf-8")
    game_id = example.split('"')[1]
    assert startable.load(game_id, pack=tmp_path / "pack.toml")._content != startable.load(game_id)._content


def test_every_link_leads_to_a_file():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)# ]+)", page.read_text("utf-8"))]
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
