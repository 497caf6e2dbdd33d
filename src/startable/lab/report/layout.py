"""The parts of a report's page. All text goes through htpy or Vega, which escape it."""

import os
import re
from collections.abc import Iterable, Sequence
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

import htpy as h
from markupsafe import Markup

from startable.engine import internal, packs
from startable.engine.game import Game
from startable.kit.drawing.phrases import counted
from startable.lab.report.notable_games import SavedGame
from startable.lab.stats.findings import Finding

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_MAX_CHANGES = 30
_LONGEST_OPTION = 60

Section = tuple[str, h.Node]


def page(
    game: Game, pack: str, kind: str, facts: Sequence[str], findings: Sequence[Finding], sections: Sequence[Section]
) -> str:
    name = internal.title(game).name
    style = Markup((files(__package__) / "report.css").read_text("utf-8"))
    sections = [("Findings", h.ul(".findings")[map(_finding, findings)]), *sections]
    anchors = [title.lower().replace(" ", "-") for title, _ in sections]
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.meta({"http-equiv": "Content-Security-Policy", "content": _POLICY}),
        h.title[f"{name}{pack and ' with '}{pack}: {kind.lower()}"],
        h.link(rel="icon", href="data:,"),
        h.style[style],
    ]
    body = h.body[
        h.header[
            h.p(".kind")[kind],
            h.h1[name, pack and h.span(".pack")[f" with {pack}"]],
            h.ul(".facts")[(h.li[fact] for fact in facts)],
            h.nav(aria_label="Sections")[(h.a(href=f"#{a}")[s[0]] for a, s in zip(anchors, sections, strict=True))],
        ],
        h.main[(h.section(id=a)[h.h2[s[0]], s[1]] for a, s in zip(anchors, sections, strict=True))],
        h.footer[h.p[internal.title(game).credit], h.p["Made by startable, an unofficial digital tabletop."]],
    ]
    return str(h.html(lang="en")[head, body])


def facts_of(game: Game) -> list[str]:
    options = [f"{name}={value}"[:_LONGEST_OPTION] for name, value in game.options.items() if value != ""]
    changes = packs.changes(internal.title(game), internal.content(game))
    content = f"{counted(len(changes), 'change')} to the content" if changes else "built-in content"
    return [counted(game.players, "player"), *options, content]


def content_changes(game: Game, title: str = "Changes to the content") -> h.Node:
    changes = packs.changes(internal.title(game), internal.content(game))
    if not changes:
        return None
    more = h.li[f"And {len(changes) - _MAX_CHANGES} more."] if len(changes) > _MAX_CHANGES else None
    return [h.h3[title], h.ul[(h.li[str(change)] for change in changes[:_MAX_CHANGES]), more]]


def _finding(finding: Finding) -> h.Element:
    return h.li(class_=finding.tone.replace(" ", "-"))[
        h.span(".tone")[finding.tone], h.div[h.strong[finding.headline], h.p[finding.detail]]
    ]


def cards(*parts: h.Node) -> h.Element:
    return h.div(".cards")[parts]


def card(title: str, chart: Markup, caption: str, headers: Sequence[str], rows: Iterable[Sequence[str]]) -> h.Element:
    """A chart, with its figures as a table for those who want them exactly or cannot see it."""
    return h.div(".card")[
        h.h3[title],
        h.div(".chart", role="img", aria_label=f"Chart: {title}. Its figures follow.")[chart],
        h.p[caption] if caption else None,
        h.details[h.summary["Figures"], table(title, headers, rows)],
    ]


def absent(title: str, *reasons: str) -> h.Element:
    return h.div(".card.absent")[h.h3[title], (h.p[reason] for reason in reasons)]


def table(label: str, headers: Sequence[str], rows: Iterable[Sequence[h.Node]]) -> h.Element:
    return h.div(".scroll", tabindex="0", role="group", aria_label=label)[
        h.table[
            h.thead[h.tr[(h.th(scope="col")[head] for head in headers)]],
            h.tbody[(h.tr[h.th(scope="row")[row[0]], (h.td[cell] for cell in row[1:])] for row in rows)],
        ]
    ]


def measure(label: str, name: str) -> h.Node:
    code = h.code[([part, h.wbr] for part in re.findall(r"[^._]*[._]|[^._]+", name))]
    return code if label == name else [label, code]


def link(target: Path, report: Path, words: str) -> h.Element:
    try:
        address = quote(Path(os.path.relpath(target, report.parent)).as_posix(), errors="surrogateescape")
    except ValueError:  # on another drive
        address = target.absolute().as_uri()
    return h.a(href=address, download=True)[words]


def saved_games(saved: Sequence[SavedGame], report: Path) -> h.Element:
    return h.ul(".kept")[
        (
            h.li[
                link(game.path, report, game.why),
                h.small[h.code[f"{game.path.parent.name}/{game.path.name}"]],
                h.small[f"Game {game.index:,}, seed ", h.code[game.seed]],
            ]
            for game in saved
        )
    ]


def prose(*paragraphs: h.Node) -> h.Element:
    return h.div(".prose")[(h.p[words] if isinstance(words, str) else words for words in paragraphs)]
