"""Finds mistakes in boards and scenarios."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache

from startable.engine.content import duplicate_names
from startable.engine.errors import Mistake, unknown_reference
from startable.games.aristeia.rules import dome
from startable.games.aristeia.rules.box import TEAM_SIZE
from startable.games.aristeia.schema import Board, Content, Entry, Scenario
from startable.kit.hexes import NO_CELL, UNREACHABLE, Place

_WAYS_BY_CONTEST = {
    "zones": ("more-zones", "equal-zones", "centre"),
    "ziggurats": ("ziggurat",),
    "flags": ("flag-held", "flag-home", "frag-bearer"),
    "human-target": ("target-home", "target-home-tokens", "target-token", "frag-target", "frag-target-tokens"),
    "trophies": ("frag-trophies",),
}
_RUNNER_WAYS = ("runner-alone", "runner-both")
_SITE_WAYS = ("alone", "majority", "tie", "empty-tie", "presence", "frag-on-site", "frag-from-site", *_RUNNER_WAYS)
_VERY_ALIKE = 0.85


def mistakes(content: Content) -> Iterator[Mistake]:
    for word, board in content.boards.items():
        key = f"boards.{word}.blocked"
        yield from _hexes(key, board.blocked, board)
        yield from (Mistake(key, problem) for problem in _cut_off(board.blocked, board))
    for word, scenario in content.scenarios.items():
        key = f"scenarios.{word}"
        yield from unknown_reference(f"{key}.board", "board", scenario.board, content.boards)
        if scenario.board in content.boards:
            yield from _on_board(key, scenario, content.boards[scenario.board])
        yield from _homes(key, scenario)
        yield from _scoring(key, scenario)
        yield from _bans(key, scenario, content)
    yield from duplicate_names("scenarios", content.scenarios)


def _site_name(site: int) -> str:
    if site == dome.CENTRE:
        return "the central zone"
    return f"zone {site}" if site in dome.ZONES else f"the spaces of ziggurat {dome.SITE_NAMES[site].upper()}"


def _sites(board: Board) -> list[int]:
    return dome.ZONES + dome.ZIGGURATS if board.ziggurats else dome.ZONES


def _hexes(key: str, places: Sequence[Place], board: Board, walls: Sequence[Place] = ()) -> Iterator[Mistake]:
    for index, place in enumerate(places):
        cell, where = dome.GRID.cell_at(place), f"{key}.{index}"
        if cell == NO_CELL:
            yield Mistake(where, f"{list(place)} is off the board, more than {dome.RADIUS} hexes from the centre.")
        elif dome.site_at(cell) in _sites(board):
            yield Mistake(where, f"{list(place)} lies in {_site_name(dome.site_at(cell))}, where characters stand.")
        elif place in walls:
            yield Mistake(where, f"{list(place)} is already a blocked hex of the board.")
        elif place in places[:index]:
            yield Mistake(where, f"{list(place)} is listed twice.")


@lru_cache(maxsize=64)
def _cut_off(shut: tuple[Place, ...], board: Board) -> list[str]:
    closed = set(shut)
    steps = dome.GRID.steps_from(dome.ZONE_CENTRES[dome.CENTRE], [place not in closed for place in dome.GRID.places])
    lost = [site for site in _sites(board) if all(steps[cell] == UNREACHABLE for cell in dome.SITE_CELLS[site])]
    return [f"no character can walk from the centre to {', '.join(map(_site_name, lost))}."] if lost else []


def _on_board(key: str, scenario: Scenario, board: Board) -> Iterator[Mistake]:
    yield from _hexes(f"{key}.obstacles", scenario.obstacles, board, board.blocked)
    if not _cut_off(board.blocked, board):
        for problem in _cut_off(board.blocked + scenario.obstacles, board):
            yield Mistake(f"{key}.obstacles", problem)
    if (scenario.site == "ziggurat" or scenario.contest == "ziggurats") and not board.ziggurats:
        yield Mistake(f"{key}.board", f"the scenario is played for ziggurats, but boards.{scenario.board} has none.")


def _homes(key: str, scenario: Scenario) -> Iterator[Mistake]:
    homes, chosen = scenario.homes, scenario.rival_home == "chosen"
    entries = {"deploy": scenario.deploy, "bench": scenario.bench}
    needed = scenario.contest in ("flags", "human-target") or any(map(_is_at_home, entries.values()))
    if (needed or chosen) and len(homes) < 1 + chosen:
        yield Mistake(f"{key}.homes", "it lists too few zones for both teams to have a home.")
    for index, zones in enumerate(homes):
        earlier = [other for other in homes[:index] if set(other) == set(zones) or (chosen and set(other) & set(zones))]
        if len(set(zones)) < len(zones) or earlier:
            yield Mistake(f"{key}.homes.{index}", f"{list(zones)} repeats a zone.")
        elif not chosen and any(dome.opposite(zone) in zones for zone in zones):
            problem = f'{list(zones)} holds opposite zones, so the teams would share them. Try rival_home = "chosen".'
            yield Mistake(f"{key}.homes.{index}", problem)
    for word, entry in entries.items():
        zones_open = _fewest_zones(entry, [len(zones) for zones in homes] or [0])
        if (homes or not _is_at_home(entry)) and zones_open * entry.most < TEAM_SIZE:
            problem = f"{zones_open} zone(s) with at most {entry.most} each leave no room for a team of {TEAM_SIZE}."
            yield Mistake(f"{key}.{word}", problem)


def _is_at_home(entry: Entry) -> bool:
    return entry.zones in ("home", "either-home")


def _fewest_zones(entry: Entry, home_sizes: list[int]) -> int:
    if _is_at_home(entry):
        return min(home_sizes) * (1 if entry.zones == "home" else 2)
    barred = {"any": 0, "not-scoring": 1}.get(entry.zones, max(home_sizes))
    return len(dome.ZONES) - barred - (not entry.centre)


def _scoring(key: str, scenario: Scenario) -> Iterator[Mistake]:
    for way in (way for way, points in scenario.scoring.items() if points):
        wants = [f'contest = "{c}"' for c, ways in _WAYS_BY_CONTEST.items() if way in ways and c != scenario.contest]
        if way in _SITE_WAYS and scenario.site == "none":
            wants.append("a site")
        if way in _RUNNER_WAYS and not scenario.by_turn:
            wants.append("by_turn = true")
        if wants:
            problem = f"nobody could ever score it, since it needs {' and '.join(wants)}. Set it to 0, or remove it."
            yield Mistake(f"{key}.scoring.{way}", problem)


def _bans(key: str, scenario: Scenario, content: Content) -> Iterator[Mistake]:
    """A ban may name a card of an expansion that the content lacks, so only a near miss is a mistake."""
    names = {tactic.name.casefold(): tactic.name for tactic in content.tactics.values()}
    for index, name in enumerate(scenario.bans):
        near = get_close_matches(name.casefold(), names, 1, _VERY_ALIKE)
        if near and name.casefold() not in names:
            yield Mistake(f"{key}.bans.{index}", f"no Tactic is called {name!r}. Did you mean {names[near[0]]!r}?")
