"""Puts Reynoldsworld's scene together."""

from collections.abc import Sequence

from markupsafe import Markup

from startable.engine.content import Source
from startable.engine.journal import Event
from startable.engine.scene import Company, Parts, Scene, Words
from startable.games.reynoldsworld.rules.box import FIRST_FLIGHT, Box
from startable.games.reynoldsworld.rules.ship import KINDS
from startable.games.reynoldsworld.rules.space import Space
from startable.games.reynoldsworld.scene import art, blueprint, chart, prompts, sheets, words
from startable.games.reynoldsworld.scene.board import Board, Ship
from startable.games.reynoldsworld.scene.outlook import Outlook, Standpoint, standpoint_of
from startable.games.reynoldsworld.schema import Content, Map
from startable.games.reynoldsworld.view import SystemView, View
from startable.kit.drawing import controls, memo
from startable.kit.drawing import tags as h
from startable.kit.drawing.phrases import listed
from startable.kit.drawing.sources import source_badge

_FIRST_TOOLS = {"build": "hold", "load": "colonists"}

# A made-up ark, row by row from the top.
_COVER = (
    (SystemView("shield", circles=1), SystemView("shield"), SystemView("shield", True, 2)),
    (
        SystemView("hold", cargo="colonists"),
        SystemView("hold", cargo="supplies"),
        SystemView("hold", cargo="colonists"),
    ),
    (SystemView("hold", cargo="supplies"), SystemView("reactor", circles=2), SystemView("hold", cargo="supplies")),
    (SystemView("tank"),) * 3,
    (SystemView("engine"),) * 3,
)


class ReynoldsworldArtist:
    def __init__(self, content: Content, box: Box) -> None:
        self._content = content
        self._box = box
        self._board = Board(box)
        memo.fix(self, box, self._board, self._board.skyways)

    def scene(self, view: View, legal: Sequence[str], company: Company) -> Scene:
        standpoint, names = standpoint_of(view, legal, company), company.names
        headline, buttons, panels = _own(self._board, standpoint, names[view.seat or 0])
        fleet = [Ship(name, sheet.hex, sheet.trail) for name, sheet in zip(names, view.sheets, strict=True)]
        tool = _FIRST_TOOLS.get(view.phase) if legal else None
        return Scene(
            headline or prompts.waiting(view, names),
            self._board.chart.view_box,
            board=self._board.draw(standpoint, fleet),
            buttons=dict(buttons),
            panels=panels | sheets.rivals(self._box, self._content, view, names),
            zoomable=True,
            rapid=tool is not None,
            tool=tool,
            secrets=len(view.sheets) > 1 and view.phase != "over",
        )

    def narrate(self, event: Event) -> Words:
        return words.narrate(self._box, event)

    def verdict(self, view: View, names: Sequence[str]) -> str:
        best = view.sheets[view.winners[0]]
        points = words.counted(best.score, "point")
        if len(view.sheets) == 1:
            band, verdicts = self._box.band(best.score), self._content.solo.verdicts
            return (
                f"{points} is verdict {band} of {len(verdicts)}. {verdicts[band - 1].title}: {verdicts[band - 1].text}"
            )
        if len(view.winners) > 1:
            return f"{listed([names[seat] for seat in view.winners])} share the win, with {points} each."
        visits = [visit for visit in best.visits if visit and visit.points]
        landed = words.cargo(sum(visit.colonists for visit in visits), sum(visit.supplies for visit in visits))
        bonus = f", and earned {best.first_colony} for the First Colony" if best.first_colony else ""
        return f"{names[view.winners[0]]} took {landed} to {words.counted(len(visits), 'planet')}{bonus}."

    def cover(self) -> str:
        ark = "".join(
            f'<g transform="translate({column * art.SQUARE} {row * art.SQUARE})">{self._system(seen)}</g>'
            for row, systems in enumerate(_COVER)
            for column, seen in enumerate(systems)
        )
        ark += "".join(
            f'<g transform="translate({column * art.SQUARE} 214)">{art.flame(26)}</g>' for column in range(3)
        )
        paper = f'<rect x="-40" y="-38" width="176" height="290" rx="6" fill="{art.PAPER}"/>'
        drawn = self._board.chart
        x, y = drawn.centres[self._box.space.home]
        picture = (
            f'<rect width="604" height="304" fill="#0a0f20"/>'
            f'<g transform="translate(400 152) scale(.62) translate({-x} {-y})">{drawn.sky}{drawn.worlds}</g>'
            f'<g transform="translate(56 62) rotate(-6) scale(.9)">{paper}{ark}</g>'
        )
        return h.svg(viewBox="0 0 604 304", aria_hidden="true")[Markup(picture)]

    def _system(self, seen: SystemView) -> Markup:
        return art.system(seen, blueprint.circles_of(self._box, seen.kind))

    def components(self) -> str:
        content, box = self._content, self._box
        systems = [
            _entry(
                _picture(self._system(SystemView(kind))),
                kind.capitalize(),
                words.purpose(box, kind),
                content.circles.source,
            )
            for kind in KINDS
        ]
        hexes = [
            _entry(_picture(chart.terrain_sample(terrain)), *text.partition("\n")[::2], "book")
            for terrain, text in words.TERRAIN.items()
        ]
        maps = [_map_entry(key, sheet) for key, sheet in self._box.maps.items()]
        rounds, bonus = content.rounds, content.first_colony
        speeds = f"{rounds.count} rounds of {rounds.systems} systems. Speed by launch: {_numbers(rounds.speeds)}."
        tracks = [
            _entry(None, "Rounds", speeds, rounds.source),
            _entry(None, "First Colony bonus", f"From round {FIRST_FLIGHT}: {_numbers(bonus.bonus)}.", bonus.source),
        ]
        verdicts = [
            h.li[
                h.div[
                    h.b[f"From {verdict.least}: {verdict.title}"],
                    h.p[verdict.text],
                    source_badge(content.solo.source, "band:"),
                    source_badge(content.solo.words_source, "words:"),
                ]
            ]
            for verdict in content.solo.verdicts
        ]
        sections = {"Systems": systems, "Hexes": hexes, "Maps": maps, "Tracks": tracks, "Solo verdicts": verdicts}
        return h.fragment[([h.h2[title], h.ul(".gallery")[entries]] for title, entries in sections.items())]


@memo.remembered
def _own(board: Board, standpoint: Standpoint, name: str) -> tuple[str, Parts, Parts]:
    """The headline and buttons of a viewer who has something to choose, and the open sheet."""
    look = Outlook(board.box, standpoint)
    headline, buttons = prompts.prompt(look, board.skyways) if look.task else ("", [])
    return (
        headline,
        {choice.label: controls.button(choice, likely) for choice, likely in buttons},
        sheets.own(look, name),
    )


def _numbers(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers))


def _picture(drawing: Markup, box: str = art.SQUARE_BOX) -> Markup:
    return h.svg(viewBox=box, aria_hidden="true")[drawing]


def _entry(picture: Markup | None, title: str, text: str, source: Source) -> Markup:
    return h.li[picture, h.div[h.b[title.rstrip(".")], text and h.p[text], source_badge(source)]]


def _map_entry(key: str, sheet: Map) -> Markup:
    drawn = chart.Chart(Space(sheet.hexes, f"maps.{key}.hexes"))
    return h.li[
        _picture(drawn.sky + drawn.worlds, drawn.view_box),
        h.div[
            h.b[sheet.name],
            h.p[f"{sheet.blurb} The ship is 6 × {sheet.ship_rows}; the last launch is in round {sheet.last_launch}."],
            source_badge(sheet.source, "map and ship:"),
            source_badge(sheet.set_up_source, "set-up:"),
        ],
    ]
