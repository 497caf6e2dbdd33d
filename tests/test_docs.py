"""The manual's examples run, its commands exist, and its links lead somewhere."""

import asyncio
import re
import shlex
import signal
import sys
from pathlib import Path

import pytest
import typer

import startable
from startable.cli.app import app, main
from startable.engine import internal
from tests.serving import Server

ROOT = Path(__file__).parents[1]
MANUAL = sorted(ROOT.glob("docs/*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), *MANUAL, *sorted(ROOT.glob("src/startable/games/**/*.md"))]

COMMAND_LINE = typer.main.get_command(app)
SMALL = {"--games": "2", "--check-games": "2", "--trials": "2", "--skill-games": "0", "--workers": "1", "--port": "0"}
SMALL["--match"] = "0"
ELSEWHERE = ("--scheduler", "--lan", "postgresql:")
"""A command with one of these needs more than this process, so it is only parsed."""
READERS_FILES = {
    "my-pack.toml": 'game = "void"\nformat = 1\ncosts.survey = 1',
    "my-box/box.toml": 'game = "aristeia"\nformat = 1\ncore.opening_hand = 5',
}


def fenced(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.S)


def blocks(language):
    return [pytest.param(block, id=page.name) for page in PAGES for block in fenced(page, language)]


def arguments(line):
    """What a line of the shell gives to `startable`, if anything."""
    if not (found := re.match(r"(?:startable|python3 run\.py)(?: |$)(.*)", line)):
        return None
    words = shlex.split(found[1], comments=True)
    if line.startswith("python3") and (not words or words[0].startswith("-")):
        return ["serve", *words]
    return None if words[:1] in ([], ["test"], ["install"], ["build"]) else words


def commands(page):
    lines = "".join(fenced(page, "sh")).replace("\\\n", " ").splitlines()
    return list(filter(None, map(arguments, lines)))


def resolve(words):
    """The subcommand, its flags, and the words that are left for it."""
    command = COMMAND_LINE
    while words and hasattr(command, "commands"):
        command, words = command.commands[words[0]], words[1:]
    return command, {"--help", *(flag for parameter in command.params for flag in parameter.opts)}, words


@pytest.mark.parametrize("example", blocks("python"))
def test_a_python_example_runs(example):
    exec(example, {})


@pytest.mark.parametrize("example", [block for block in blocks("toml") if block.values[0].startswith("game = ")])
def test_an_example_pack_loads(example, tmp_path):
    (tmp_path / "pack.toml").write_text(example, "utf-8")
    game_id = example.split('"')[1]
    assert internal.content(startable.load(game_id, pack=tmp_path / "pack.toml")) != internal.content(
        startable.load(game_id)
    )


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command at a small size, in an empty folder. A server stops as soon as it is ready to answer."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("STARTABLE_DB", str(tmp_path / "tables.db"))
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr("startable.server.run.run", lambda app, _: asyncio.run(app.state.services.store.close()))
    monkeypatch.setattr("startable.server.logs.start", lambda: None)
    monkeypatch.setattr("startable.cli.serve.open_browser", lambda url: None)
    handler = signal.getsignal(signal.SIGTERM)

    def run_small(words):
        words = [re.sub(r"iterations=\d+", "iterations=1", word) for word in words]
        _, flags, _ = resolve(words)
        smaller = [word for flag, value in SMALL.items() if flag in flags for word in (flag, value)]
        monkeypatch.setattr(sys, "argv", ["startable", *words, *smaller])  # of a flag given twice, the last counts
        with pytest.raises(SystemExit) as stopped:
            main()
        assert not stopped.value.code, f"{shlex.join(words)}\n{capsys.readouterr().err}"

    yield run_small
    signal.signal(signal.SIGTERM, handler)


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_a_pages_commands_run_in_order(page, run, tmp_path):
    files = {found[1]: text for text in fenced(page, "python") if (found := re.match(r"# (\w+\.py):", text))}
    for name, text in (READERS_FILES | files).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    for words in commands(page):
        if any(re.fullmatch(r"(\w+=)?[A-Z]+(\.\.\.)?", word) for word in words):
            continue  # it has a blank to fill in
        command, _, rest = resolve(words)
        command.make_context("startable", list(rest))
        if words[0] == "backup":
            run(["serve"])
        # Reports and PDFs take seconds each, so only the README's are made.
        if page.name != "README.md" and "--report" in words:
            del words[words.index("--report") : words.index("--report") + 2]
        if any(mark in word for word in words for mark in ELSEWHERE) or (words[0] == "print" and page in MANUAL):
            continue
        run(words)
        written = [words[place + 1] for place, word in enumerate(words) if word in ("--report", "--csv", "--out", "-o")]
        assert all((tmp_path / name).stat().st_size for name in written)


def test_every_command_and_flag_that_a_page_names_exists():
    for page in PAGES:
        quoted = re.findall(r"(?<!`)`([^`\n]+)`", page.read_text("utf-8"))
        for words in [*commands(page), *filter(None, map(arguments, quoted))]:
            _, flags, rest = resolve(words)
            assert {word for word in rest if word.startswith("--")} <= flags, (page.name, words)


def headings(page):
    titles = re.findall(r"^#+ (.+)", re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S), re.M)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page):
    found = re.findall(r"\]\((?!http)([^)# ]*)(?:#([^) ]+))?", page.read_text("utf-8"))
    return [((page.parent / path).resolve() if path else page, heading) for path, heading in found]


def test_every_link_leads_to_a_file_and_its_heading():
    broken = [
        (page.name, target.name, heading)
        for page in PAGES
        for target, heading in links(page)
        if not target.exists() or (heading and heading not in headings(target))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page_and_every_picture_is_shown():
    assert {page.resolve() for page in MANUAL} <= {target for target, _ in links(ROOT / "README.md")}
    pictures = {path.resolve() for path in ROOT.glob("docs/images/*") if path.suffix in (".png", ".webp")}
    assert pictures <= {target for page in PAGES for target, _ in links(page)}


def test_the_http_pages_example_plays_a_game_to_its_end(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    (example,) = fenced(ROOT / "docs" / "http.md", "py")
    with Server(tmp_path / "tables.db") as server:
        exec(example.replace("http://127.0.0.1:8642", server.url), {})
    assert capsys.readouterr().out.splitlines()[-1].split()[0] in ("technology", "limit")


def test_each_file_in_the_path_of_a_move_has_the_function_that_the_page_names():
    rows = re.findall(r"^\| \d+ \| `(.+?)` \| (.*)", (ROOT / "docs" / "architecture.md").read_text("utf-8"), re.M)
    assert 0 < len(rows) <= 10
    for path, words in rows:
        source = next(file for base in ("server", "") if (file := ROOT / "src/startable" / base / path).exists())
        assert all(f"def {name}(" in source.read_text("utf-8") for name in re.findall(r"`(\w+)`", words)), path
