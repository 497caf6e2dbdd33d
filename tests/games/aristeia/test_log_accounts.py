"""From the log's words alone, a reader can keep every character's damage, States and AP, the Frags and the score."""

import re

import pytest

import startable
from tests.games.log_accounts import account_for_a_game

NAMES = {
    "mushashi": "Mushashi",
    "eight-ball": "8-Ball",
    "gata": "Gata",
    "wild-bill": "Wild Bill",
    "maximus": "Maximus",
    "lunah": "Lunah",
    "parvati": "Parvati",
    "hexx3r": "hEXx3r",
    "cinder": "Cinder",
    "magpie": "Magpie",
}
"""The last two are the example expansion's."""
HP = dict(zip(NAMES.values(), (4, 5, 2, 4, 7, 3, 3, 3, 4, 3), strict=True))
WHO = f"({'|'.join(NAMES.values())})"
STATE = r"([+−]\d \w+|[A-Z]\w+)"


def add(books, key, amount):
    books[key] = books.get(key, 0) + int(amount)


def state_key(said):
    return re.sub(r"\d ", "", said).replace("−", "-").lower()


def mark(books, who, gained=(), lost=None):
    """With `lost` as "all", no State is left."""
    held = set() if lost == "all" else set(books.get((who, "states")) or ()) - set(lost or ())
    books[who, "states"] = frozenset(held | set(gained)) or 0


def read_damage(text, books):
    """A blow must be announced, with its cause, before anyone takes it."""
    if found := re.match(rf"{WHO} attacks {WHO} with", text):
        books["combat"] = found.groups()
    for who, hits, blocked, damage, back in re.findall(
        rf"{WHO} has (\d+) success(?:es)?(?:, (\d+) blocked)?: (\d+) damage( back)?", text
    ):
        assert int(hits) - int(blocked) == int(damage)
        assert who == books["combat"][bool(back)]
        add(books, (books["combat"][not back], "due"), damage)
    if found := re.search(rf" hits {WHO} for (\d+)\.", text):
        add(books, (found[1], "due"), found[2])
    if found := re.search(rf" lets {WHO} stand in for {WHO}, against (\d+) damage", text):
        add(books, (found[1], "due"), found[3])
        add(books, (found[2], "due"), -int(found[3]))
    if found := re.match(rf"{WHO} takes (\d+) damage, and has (\d+) HP", text):
        assert books.pop((found[1], "due")) == int(found[2])
        add(books, (found[1], "damage"), found[2])
        assert max(0, HP[found[1]] - books[found[1], "damage"]) == int(found[3])
    if found := re.search(rf" turns (\d+) damage to {WHO} into", text):
        assert books.pop((found[2], "due")) == int(found[1])
        mark(books, found[2], ["poisoned"])
    if found := re.search(rf" heals {WHO} by (\d+), to (\d+) HP", text):
        add(books, (found[1], "damage"), -int(found[2]))
        assert HP[found[1]] - books[found[1], "damage"] == int(found[3])
    if found := re.match(rf"{WHO} is knocked out", text):
        assert books.pop((found[1], "damage")) >= HP[found[1]]
        add(books, ({"P1": "P2", "P2": "P1"}[books[found[1], "team"]], "frags"), 1)
        mark(books, found[1], lost="all")


def read_states(text, books):
    if found := re.search(rf"gives {WHO} the State {STATE}", text) or re.match(rf"{WHO} leaves .* State {STATE}", text):
        mark(books, found[1], [state_key(found[2])])
    if found := re.match(rf"{WHO} (?:loses the States? (.*)\.|gives up (Focused))", text):
        mark(books, found[1], lost=map(state_key, re.findall(STATE, found[2] or found[3])))
    if found := re.search(rf"removes all States from {WHO}", text):
        mark(books, found[1], lost="all")


def read(text, books):
    if found := re.match(rf"(P\d) brings {WHO} in", text):
        books[found[2], "team"] = found[1]
    if found := re.match(r"(P\d) scores (\d+) for .+, and has (\d+)\.", text):
        add(books, (found[1], "points"), found[2])
        assert books[found[1], "points"] == int(found[3])
    if found := re.match(rf"{WHO} has (\d+) AP", text):
        books["team", "AP"] = int(found[2])
    elif found := re.match(rf"{WHO} .* for (\d+) AP", text) if "Switch" not in text else None:
        add(books, ("team", "AP"), -int(found[2]))
    elif found := re.search(rf" gives {WHO} (\d+) AP", text):
        add(books, ("team", "AP"), found[2])
    read_damage(text, books)
    read_states(text, books)


def figures(state):
    view, found = state.view(None), {}
    for seat, team in enumerate(view["arena"]["teams"], start=1):
        found |= {(f"P{seat}", key): team[key] for key in ("points", "frags")}
        for fighter in team["fighters"]:
            found[NAMES[fighter["id"]], "damage"] = fighter["damage"]
            found[NAMES[fighter["id"]], "states"] = frozenset(fighter["states"] + fighter["blue_states"]) or 0
    if any(question["kind"] == "act" for question in view["questions"]):  # between activations they mean nothing
        found["team", "AP"] = view["arena"]["action_points"]
    return found


@pytest.mark.parametrize(
    ("scenario", "bot"),
    [
        ("king-of-the-hill", "greedy"),
        ("carnage", "greedy"),
        ("human-target", "greedy"),
        ("capture-the-flag", "greedy"),
        ("conquest", "greedy"),
        ("blitz", "greedy"),
        ("hunter-and-prey", "random"),
    ],
)
def test_the_log_accounts_for_a_whole_match(scenario, bot):
    game = startable.load("aristeia", scenario=scenario, teams="random")
    changed = {kind for _, kind in account_for_a_game(game, read, figures, seed=1, bot=bot)}
    assert changed >= {"damage", "states", "AP", "points" if bot == "greedy" else "frags"}
