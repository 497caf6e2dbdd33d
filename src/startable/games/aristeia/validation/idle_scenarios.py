"""Keys of scenarios and of their special actions that the rules ignore."""

from collections.abc import Iterator

from startable.engine.idle import IdleKey, unread, unread_fields
from startable.games.aristeia.schema import Content, Entry, Scenario


def idle_keys(content: Content) -> Iterator[IdleKey]:
    special = content.special_actions
    yield unread("special_actions.capture.range", "a flag is captured from anywhere in its zone.")
    for word, action in (("take", special.take), ("deliver", special.deliver), ("pass", special.throw)):
        if not action.range[1]:
            yield IdleKey(f"special_actions.{word}.range", "it needs an ally, and none is ever at range 0.")
    for word, scenario in content.scenarios.items():
        key = f"scenarios.{word}"
        yield from _site(key, scenario)
        yield from _entry(f"{key}.deploy", scenario.deploy, scenario, site_moved=False)
        yield from _entry(f"{key}.bench", scenario.bench, scenario, site_moved=_site_can_move(scenario))
        if not scenario.homes:
            yield from unread_fields(key, ("rival_home", "scorch_homes"), "the scenario has no homes.")
        if not scenario.by_turn:
            yield unread(f"{key}.runner_draw", "it needs by_turn = true.")
        if scenario.rounds == 1:
            yield unread(f"{key}.recovery_draw", "nothing is drawn after the last Round, and there is only one.")


def _site_can_move(scenario: Scenario) -> bool:
    return scenario.site_moves != "never" and (scenario.rounds > 1 or scenario.by_turn)


def _site(key: str, scenario: Scenario) -> Iterator[IdleKey]:
    if scenario.site == "none":
        fields = ("site_moves", "scorch", "scorch_homes", "runner_draw")
        yield from unread_fields(key, fields, "the scenario has no site.")
        return
    if scenario.site_moves != "never" and not _site_can_move(scenario):
        yield unread(f"{key}.site_moves", "the site moves between Rounds, and there is only one.")
    stays = "scorching only bars a site from being picked, and none is picked after that."
    if not _site_can_move(scenario) or scenario.rounds == 1:
        yield unread(f"{key}.scorch", stays)
    if not _site_can_move(scenario):
        yield unread(f"{key}.scorch_homes", stays)
    if scenario.site == "ziggurat":
        yield unread(f"{key}.scorch_homes", "homes are zones, and the site is never one.")


def _entry(key: str, entry: Entry, scenario: Scenario, site_moved: bool) -> Iterator[IdleKey]:
    if entry.zones in ("home", "either-home"):
        yield unread(f"{key}.centre", "the centre is never a home.")
    elif entry.zones == "not-scoring" and scenario.site == "zone" and not site_moved:
        yield unread(f"{key}.centre", "the centre is the scoring zone then, so it is barred already.")
    if entry.zones == "not-scoring" and scenario.site != "zone":
        yield IdleKey(f"{key}.zones", 'no zone scores, so none is barred. Write "any".', only_if_written=True)
    if entry.zones in ("not-home", "not-rival-home") and not scenario.homes:
        yield IdleKey(f"{key}.zones", 'there are no homes, so none is barred. Write "any".', only_if_written=True)
