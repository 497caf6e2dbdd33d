"""The lab's pages: the form that starts a run, and one run's progress and results."""

from collections.abc import Sequence
from typing import Any

import htpy as h

from startable.bots.catalog import KINDS
from startable.engine.registry import find_title, game_ids
from startable.engine.title import Title
from startable.kit.drawing.phrases import capital, counted
from startable.lab import background
from startable.lab.stats.findings import Finding
from startable.server.lab_runs import runner
from startable.server.lab_runs.folders import LabRun
from startable.server.packs import built_in
from startable.server.pages import bots, layout, setup_fields
from startable.server.services import Services

DEFAULT_GAMES = 400
_READERS = f"Anyone with this page's link can read them. The server keeps its last {runner.KEPT_RUNS} runs."
_MAX_FINDINGS = 8
_STATES = {
    "running": "Playing",
    "drawing": "Writing the report",
    "finished": "Finished",
    "failed": "Failed",
    "cancelled": "Cancelled",
}


def form(title: Title[Any, Any], services: Services) -> h.Node:
    games = (
        h.a(".button", href=f"lab?game={other.id}", aria_current=other is title and "page")[other.name]
        for other in map(find_title, game_ids())
    )
    offered, least, most = [*KINDS, *services.bots.own_for(title.id)], runner.MIN_GAMES, runner.MAX_GAMES
    count = h.input(name="games", type="number", required=True, value=DEFAULT_GAMES, min=least, max=most)
    limits = f"{least} to {most:,}. One run goes at a time, for at most {runner.MAX_HOURS} hours."
    seed = setup_fields.seed_input(value="0", required=True)
    return layout.sheet(
        ".narrow",
        h.h1["The balance lab"],
        h.p(".lead")["Bots play many games, and a report says whether a seat is favoured and what is too strong."],
        h.section("#runs", hidden=True)[h.h2["Recent runs"], h.ul(".table-list")],
        h.nav(".row.games", aria_label="Game")[games],
        h.form("#new-run", data_game=title.id)[
            setup_fields.players(title),
            h.fieldset[
                h.legend["Bots"],
                (_bot_row(number, offered) for number in range(max(2, title.player_counts[-1]))),
                h.small[
                    "One bot fills every seat; several take turns in each. ",
                    "Greedy is quick. Search plays better, and takes far longer.",
                ],
            ],
            setup_fields.options(title, built_in(title.id)),
            setup_fields.pack_chooser(services.packs.served(title.id)),
            h.fieldset[
                h.legend["The run"],
                h.label(".check")[
                    h.input(name="compare", type="checkbox", checked=True), "Compare any packs with the original"
                ],
                h.small["Each piece that they add or change gets games of its own, and a verdict."],
                layout.field("Games", count, limits),
                layout.field("Seed", seed, "The same seed gives the same games."),
                _key_field(),
            ],
            h.button(".primary", type="submit")["Start the run"],
        ],
    )


def _bot_row(number: int, offered: Sequence[str]) -> h.Element:
    return h.label(".field.bot-row", hidden=number > 1)[
        h.span[f"Bot {number + 1}"],
        h.select(name="bot")[
            number > 0 and h.option(value="")["none"], bots.options(offered, None if number else "greedy")
        ],
    ]


def _key_field() -> h.Element:
    # With no name, it cannot end up in an address even if the form is sent without our script.
    key = h.input("#key", type="password", autocomplete="off", required=True)
    return layout.field("Operator's key", key, [h.code["startable serve"], " prints it when it starts."])


def list_item(run: LabRun) -> h.Element:
    details = run.details
    what = "A comparison" if details.compare else f"{details.games:,} games"
    return h.li[
        h.a(href=f"lab/runs/{run.id}")[
            h.b[details.title],
            h.span[f"{what}, {', '.join(details.bots)}", details.pack and f", with {details.pack}"],
            h.span(class_=["badge", {"urgent": run.status.going}])[_STATES[run.status.state]],
        ]
    ]


def page(run: LabRun) -> h.Node:
    options = ", ".join(f"{name} = {str(value).lower()}" for name, value in run.details.options.items() if value != "")
    games = (
        f"At most {run.details.games:,} deals for each question" if run.details.compare else f"{run.details.games:,}"
    )
    facts = {
        "Games": f"{games}, from seed {run.details.seed}",
        "Players": str(run.details.players),
        "Bots": ", ".join(run.details.bots),
        "Usual set-up" if run.details.compare else "Options": options,
        "Packs": run.details.pack,
    }
    return layout.sheet(
        ".narrow",
        h.h1[f"{run.details.title} in the lab"],
        run.details.compare and h.p(".lead")[f"{run.details.pack or 'The pack'}, compared with the original."],
        h.dl(".facts")[([h.dt[name], h.dd[value]] for name, value in facts.items() if value)],
        h.section(".run")[
            h.h2("#state", aria_live="polite")[state(run)],
            h.div("#progress")[progress(run)],
            h.form("#cancel", hidden=not run.status.going)[_key_field(), h.button(type="submit")["Cancel the run"]],
        ],
        h.p[h.a(href=f"lab?game={run.details.game}")["Back to the lab"]],
    )


def state(run: LabRun) -> str:
    return _STATES[run.status.state]


def progress(run: LabRun) -> h.Node:
    status = run.status
    left = "" if status.seconds_left is None else f", about {_duration(status.seconds_left)} left"
    extra = " Some are extra games, which measure skill against luck." if status.total > run.details.games else ""
    notes = () if run.details.draft else status.notes  # they are in a researcher's terms
    if run.details.compare:
        extra = " It stops sooner once the answers are known."
    return [
        run.status.going and h.progress(value=str(status.done), max=status.total, aria_label="Games played"),
        status.state != "finished" and h.p[f"{status.done:,} of {status.total:,} games{left}.{extra}"],
        status.error and h.p(".problem.lines")[status.error],
        status.state == "finished" and _results(run),
        status.going and bool(notes) and h.ul(".notes")[(h.li[note] for note in notes)],
    ]


def _record(address: str) -> h.Element:
    name = address.rpartition("/")[2].removesuffix(".json")
    return h.li[h.a(href=f"records#{address}")[name], " (", h.a(href=address, aria_label=f"Save {name}")["save"], ")"]


def _finding(finding: Finding) -> h.Element:
    badge = h.span(class_=["badge", {"urgent": finding.tone in ("warning", "established")}])[capital(finding.tone)]
    return h.li[badge, " ", h.b[finding.headline], h.small[finding.detail]]


def _results(run: LabRun) -> h.Node:
    folder, more = f"lab/runs/{run.id}", run.status.findings[_MAX_FINDINGS:]
    records = [name for name in run.files() if name.startswith(background.RECORDS)]
    return [
        h.ul(".verdicts")[map(_finding, run.status.findings[:_MAX_FINDINGS])],
        bool(more) and h.p[f"The report has {counted(len(more), 'more finding')}."],
        h.p(".row")[
            h.a(".button.primary", href=f"{folder}/{background.REPORT}")["Read the report"],
            h.a(".button", href=f"{folder}/{background.ROWS}")["Each game, as CSV"],
            h.a(".button", href=f"{folder}.zip")["Save all, as a zip"],
        ],
        bool(records)
        and h.details[
            h.summary["Records of unusual games"],
            h.ul[(_record(f"{folder}/{name}") for name in records)],
        ],
        h.p[h.small["Only you can read them." if run.details.draft else _READERS]],
    ]


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(5, round(seconds / 5) * 5)} seconds"
    return f"{round(seconds / 60)} minutes" if seconds < 90 * 60 else f"{seconds / 3600:.1f} hours"
