"""The fields that choose a game's players, packs and options. Their script is `static/shared/setup-fields.js`."""

from collections.abc import Sequence
from typing import Any

import htpy as h

from startable.engine import packs
from startable.engine.options import Lineup, Option
from startable.engine.title import Title
from startable.server.pages import components, layout
from startable.server.workers.pack_jobs import LoadedContent

_CHANGES_SHOWN_OPEN = 6


def players(title: Title[Any, Any]) -> h.Element:
    counts = (
        h.label(".pill")[
            h.input(type="radio", name="players", value=count, checked=count == title.default_players), str(count)
        ]
        for count in title.player_counts
    )
    return h.fieldset[h.legend["Players"], h.div(".row")[counts]]


def seed_input(**attributes: str | bool) -> h.VoidElement:
    return h.input(name="seed", inputmode="numeric", pattern="[0-9]{1,15}", **attributes)


def pack_chooser(served: Sequence[str]) -> h.Element:
    def picker(label: str, **kind: str | bool) -> h.Element:
        return h.label(".button.picker")[label, h.input(".unseen", type="file", data_upload=True, **kind)]

    return h.fieldset("#packs", data_most_bytes=packs.MAX_BYTES, data_most_files=packs.MAX_FILES)[
        h.legend["Packs"],
        h.div("#pack-list.row", hidden=not served)[
            (h.label(".pill")[h.input(type="checkbox", value=name, checked=True), name] for name in served)
        ],
        h.div(".row")[
            picker("Upload a file or zip…", multiple=True, accept=".toml,.zip"),
            picker("A folder…", webkitdirectory=True),
        ],
        h.small[
            "A pack changes the game's content, or enters that of your own box. ",
            f"It has up to {packs.MAX_FILES} TOML files and {packs.MAX_BYTES // 1_000_000} MB. ",
            h.code["startable pack export"],
            " writes one to start from.",
        ],
        h.div("#pack-report", role="status"),
    ]


def pack_report(title: Title[Any, Any], contents: LoadedContent, names: Sequence[str]) -> h.Node:
    if not contents.packs:
        return None
    count = len(contents.changes)
    return [
        h.details(open=0 < count <= _CHANGES_SHOWN_OPEN or bool(contents.idle))[
            h.summary[f"{count or 'No'} change{'s' * (count != 1)}, by {contents.name}"],
            _idle_keys(contents.idle),
            components.changes(contents.changes),
        ],
        components.print_links(title, "Print with it", f"games/{title.id}", names),
    ]


def _idle_keys(sentences: Sequence[str]) -> h.Node:
    if not sentences:
        return None
    return [
        h.p(".problem")["These keys do nothing:"],
        h.ul(".findings", tabindex="0", aria_label="Keys that do nothing")[(h.li[sentence] for sentence in sentences)],
        h.p["What it changes:"],
    ]


def options(described: Sequence[Option]) -> h.Element:
    return h.fieldset("#options", hidden=not described)[h.legend["Options"], map(_option, described)]


def _option(option: Option) -> h.Node:
    if option.is_code:
        return h.div(".field")[
            h.label(for_=option.name)[option.label],
            h.input(id=option.name, data_option=option.name, placeholder="paste a code", autocomplete="off"),
            h.input(type="file", data_fills=option.name, aria_label=f"{option.label}, from a file"),
            h.small[option.help],
        ]
    control: h.Node = h.input(data_option=option.name, value=str(option.default), required=True)
    if option.choices:
        control = h.select(data_option=option.name)[
            (_choice(option, choice) for choice in option.choices),
            h.option(data_lineup=True)["named"] if option.lineup else None,
        ]
    elif option.bounds:
        low, high = map(str, option.bounds)
        control = h.input(
            data_option=option.name, value=str(option.default), required=True, type="number", min=low, max=high
        )
    field = layout.field(option.label, control, option.help)
    return [field, _lineup(option.name, option.lineup)] if option.lineup else field


def _lineup(name: str, lineup: Lineup) -> h.Element:
    def place(team: int, number: int) -> h.Element:
        return h.select(aria_label=f"Seat {team + 1}, member {number + 1}")[
            (
                h.option(value=key, selected=index == team * lineup.size + number)[member]
                for index, (key, member) in enumerate(lineup.members.items())
            )
        ]

    return h.div(".lineup", data_lineup_of=name)[
        (
            h.div[h.b[f"Seat {team + 1}"], (place(team, number) for number in range(lineup.size))]
            for team in range(lineup.teams)
        )
    ]


def _choice(option: Option, choice: object) -> h.Element:
    value = str(choice).lower()
    return h.option(value=value, selected=choice == option.default)[option.labels.get(choice, value)]
