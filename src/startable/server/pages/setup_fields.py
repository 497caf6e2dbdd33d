"""The fields that choose a game's players, packs and options. Their script is `static/shared/setup-fields.js`."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import htpy as h
from markupsafe import Markup

from startable.engine import internal, packs
from startable.engine.options import Lineup, Option
from startable.engine.packs.layers import built_in
from startable.engine.packs.pictures import MAX_PICTURES, SUFFIXES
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

    return h.fieldset("#packs", data_most_bytes=packs.MAX_TOTAL_BYTES, data_most_files=packs.MAX_FILES)[
        h.legend["Packs"],
        h.div("#pack-list.row", hidden=not served)[
            (h.label(".pill")[h.input(type="checkbox", value=name, checked=True), name] for name in served)
        ],
        h.div(".row")[
            picker("Upload a file or zip…", multiple=True, accept=",".join((".toml", ".zip", *SUFFIXES))),
            picker("A folder…", webkitdirectory=True),
        ],
        h.small[
            "A pack changes the game's content, or enters that of your own box. ",
            f"It has up to {packs.MAX_FILES} TOML files and {MAX_PICTURES} pictures, ",
            f"and {packs.MAX_TOTAL_BYTES // 1_000_000} MB in all. ",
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
        h.details(open=0 < count <= _CHANGES_SHOWN_OPEN or bool(contents.idle or contents.note))[
            h.summary[f"{count or 'No'} change{'s' * (count != 1)}, by {contents.name}"],
            h.p[contents.note] if contents.note else None,
            _idle_keys(contents.idle),
            components.changes(contents.changes),
        ],
        components.print_links(title, "Print with it", f"games/{title.id}", names),
        count > 0 and components.print_links(title, "Print only its changes", f"games/{title.id}", names, True),
    ]


def _idle_keys(sentences: Sequence[str]) -> h.Node:
    if not sentences:
        return None
    return [
        h.p(".problem")["These keys do nothing:"],
        h.ul(".findings", tabindex="0", aria_label="Keys that do nothing")[(h.li[sentence] for sentence in sentences)],
        h.p["What it changes:"],
    ]


def options(title: Title[Any, Any], contents: LoadedContent) -> h.Element:
    """A game's pictures are of its built-in content, so with a pack there are none."""
    pictures = {} if contents.packs else choice_pictures(title)
    fields = ([_option(option), _descriptions(option, pictures.get(option.name, {}))] for option in contents.options)
    return h.fieldset("#options", hidden=not contents.options)[h.legend["Options"], fields]


@cache
def choice_pictures(title: Title[Any, Any]) -> Mapping[str, Mapping[str, str]]:
    return internal.choice_pictures(title, built_in(title))


def _descriptions(option: Option, pictures: Mapping[str, str]) -> h.Node:
    """`static/shared/choice-descriptions.js` shows the one for what is chosen."""
    about = {str(choice).lower(): text for choice, text in option.about.items()}
    about |= option.lineup.about if option.lineup else {}
    return [
        h.template(data_of=option.name, data_choice=choice)[Markup(pictures.get(choice, "")), h.span[about.get(choice)]]
        for choice in {**about, **pictures}
    ]


def _described(name: str, key: str, label: str | None = None, **attributes: str) -> tuple[h.Element, h.Element]:
    """A list of choices of the option `name`, and the place for what is said of the chosen one."""
    place = f"about-{key}"
    return h.select(aria_describedby=place, aria_label=label, **attributes), h.div(
        ".about", id=place, data_describes=name
    )


def _option(option: Option) -> h.Node:
    if option.is_code:
        return h.div(".field")[
            h.label(for_=option.name)[option.label],
            h.input(id=option.name, data_option=option.name, placeholder="paste a code", autocomplete="off"),
            h.input(type="file", data_fills=option.name, aria_label=f"{option.label}, from a file"),
            h.small[option.help],
        ]
    control: h.Node = h.input(data_option=option.name, value=str(option.default), required=True)
    about = None
    if option.choices:
        select, about = _described(option.name, option.name, data_option=option.name)
        control = select[
            (_choice(option, choice) for choice in option.choices),
            h.option(data_lineup=True)["named"] if option.lineup else None,
        ]
    elif option.bounds:
        low, high = map(str, option.bounds)
        control = h.input(
            data_option=option.name, value=str(option.default), required=True, type="number", min=low, max=high
        )
    return [
        layout.field(option.label, control, option.help),
        option.lineup is not None and _lineup(option.name, option.lineup),
        about,
    ]


def _lineup(name: str, lineup: Lineup) -> h.Element:
    def place(team: int, number: int) -> h.Node:
        select, about = _described(name, f"{name}-{team}-{number}", f"Seat {team + 1}, member {number + 1}")
        members = (
            h.option(value=key, selected=index == team * lineup.size + number)[member]
            for index, (key, member) in enumerate(lineup.members.items())
        )
        return [select[members], about]

    return h.div(".lineup", data_lineup_of=name)[
        (
            h.div[h.b[f"Seat {team + 1}"], (place(team, number) for number in range(lineup.size))]
            for team in range(lineup.teams)
        )
    ]


def _choice(option: Option, choice: object) -> h.Element:
    value = str(choice).lower()
    return h.option(value=value, selected=choice == option.default)[option.labels.get(choice, value)]
