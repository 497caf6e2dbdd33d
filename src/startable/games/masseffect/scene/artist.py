"""Puts Mass Effect's scene together."""

from collections.abc import Sequence

from markupsafe import Markup
from msgspec.structs import replace

from startable.engine.journal import Event
from startable.engine.scene import Company, Scene, Words
from startable.games.masseffect.rules import campaign, terrain
from startable.games.masseffect.rules.box import END_TURN, KEEP_NONE, STOP, Box
from startable.games.masseffect.scene import art, board, camp, panels, sheet, words
from startable.games.masseffect.scene.floor import floor_of
from startable.games.masseffect.scene.outlook import Outlook
from startable.games.masseffect.view import View
from startable.kit.drawing import controls, memo
from startable.kit.drawing import tags as h
from startable.kit.drawing.controls import Choice
from startable.kit.drawing.phrases import counted
from startable.kit.drawing.sources import source_badge

_ASKS = {
    "mission": "Choose the next mission on the campaign map.",
    "squad": "Choose the three who go with Shepard.",
    "react": "The enemy reacts: click the hex that it steps to.",
    "activate": "These are equally near: click the one that acts first.",
    "strike": "They are equally hurt: click the squadmate who takes the hit.",
    "unlock": "Choose an ability to unlock.",
    "story": "Read on, and choose.",
    "claim": "Take the Renegade victory, or play on for Paragon?",
    "change": "Click the face that the die turns to.",
}
_WAITS = {
    "mission": "is choosing the next mission",
    "squad": "is choosing the squad",
    "deploy": "is placing the squad",
    "unlock": "is unlocking an ability",
    "story": "is making a choice",
    "claim": "is deciding whether to play on",
}


class MassEffectArtist:
    def __init__(self, box: Box) -> None:
        self._box = box
        goals = (objective for mission in box.missions for objective in mission.objectives)
        memo.fix(self, box, *box.sheets, *box.abilities, *box.kinds, *box.missions, *goals)

    def scene(self, view: View, legal: Sequence[str], company: Company) -> Scene:
        box = self._box
        if view.mission is None or view.phase in ("mission", "squad") or (view.phase == "over" and box.is_campaign):
            chart, sheets = camp.draw(box, replace(view, seat=None), legal)
            headline = _headline(view, None, legal, company.names)
            return Scene(headline, camp.VIEW_BOX, dict(chart), panels=dict(sheets), secrets=False)
        look = Outlook(box, view, view.mission, legal, company.names)
        scene = Scene(_headline(view, look, legal, company.names), look.floor.view_box, zoomable=True, secrets=False)
        board.draw(look, scene)
        scene.panels = panels.draw(look, company)
        for choice in _buttons(look):
            scene.buttons[choice.actions[0]] = controls.button(choice, True)
        return scene

    def narrate(self, event: Event) -> Words:
        return words.narrate(self._box, event)

    def verdict(self, view: View, names: Sequence[str]) -> str:
        told = {campaign.COMPLETE: "The campaign is won", campaign.LOST: "The campaign is lost", **words.OUTCOMES}
        return f"{told.get(str(view.ending), 'The squad withdrew')}. The score is War Readiness: {view.war_readiness}."

    def cover(self) -> str:
        box, mission = self._box, self._box.missions[0]
        floor, land = floor_of(mission), mission.land
        drawn = floor.ground + floor.edges
        for cell, left in enumerate(mission.tokens):
            drawn += art.at(*floor.centres[cell], art.token(land.marks[cell], left)) if left else ""
        for mate, cell in zip(box.sheets, land.starts, strict=False):
            drawn += art.at(*floor.centres[cell], art.portrait(mate.core, box.options.shepard), 1.2)
        for number, cell in enumerate(land.marked(terrain.MINION)):
            kind = mission.faction.minions[number * 3 % len(mission.faction.minions)]
            drawn += art.at(*floor.centres[cell], art.enemy(kind, kind.attack, kind.shields[0], 1, False, False))
        return h.svg(viewBox="-34 50 560 282", aria_hidden="true")[Markup(drawn)]

    def components(self) -> str:
        """The story is left out: a paragraph is read only when it is reached."""
        box, content = self._box, self._box.content

        def entry(picture: h.Node, name: str, lines: list[str], badge: h.Node) -> Markup:
            return h.li[picture, h.div[h.b[name], [h.p[line] for line in lines], badge]]

        mates = [
            entry(
                sheet.portrait(box, mate),
                f"{mate.name}: {mate.shields} shields, {mate.health} health",
                [words.CORES[mate.core], *(f"{a.name} ({a.box}): {sheet.terms(mate, a)}" for a in mate.abilities)],
                source_badge(content.squadmates[mate.id].source),
            )
            for mate in box.sheets
        ]
        loot = [entry(None, t.name, [words.ability(t)], source_badge(content.loot[t.id].source)) for t in box.loot]
        foes, cards = [], []
        for key, faction in box.factions.items():
            data = content.factions[key]
            for kind in [*faction.minions, *faction.elites.values()]:
                piece = data.elites[kind.id.partition(".")[2]] if kind.elite else data.minions[kind.type]
                token = art.icon(art.enemy(kind, kind.attack, kind.shields[0], len(kind.shields), False, False), 28)
                foes.append(
                    entry(token, f"{faction.name} {kind.name}", [words.enemy(kind)], source_badge(piece.source))
                )
            for index in dict.fromkeys(faction.deck):
                card = box.cards[index]
                name = f"{faction.name}: {card.name} × {faction.deck.count(index)}"
                source = data.hazards[card.id.partition(".")[2]].source
                cards.append(entry(None, name, [words.card(card)], source_badge(source)))
        pages = [entry(None, f"{m.id}: {m.name}", [m.data.summary], source_badge(m.data.source)) for m in box.missions]
        groups = {"Squadmates": mates, "Loot": loot, "Enemies": foes, "Hazard cards": cards, "Missions": pages}
        return h.fragment[[[h.h2[title], h.ul(".gallery")[items]] for title, items in groups.items()]]


def _buttons(look: Outlook) -> list[Choice]:
    if not look.legal:
        return []
    blue = any(name.startswith("blue") for name in look.page.pool) and any(a.fits for a in look.uses)
    choices = [
        Choice("Roll them all", (KEEP_NONE,), hotkey="r"),
        Choice("Stop here", (STOP,), hotkey="s"),
        Choice("End turn", (END_TURN,), "Reveals your hazard card." + " A Paragon die is unused." * blue, hotkey="e"),
    ]
    return [choice for choice in choices if choice.actions[0] in look.legal]


def _headline(view: View, look: Outlook | None, legal: Sequence[str], names: Sequence[str]) -> str:
    if view.deciding is None:
        return "The game is over."
    if not legal:
        playing = f"is playing {look.sheet.name}" if look else ""
        return f"{names[view.deciding]} {_WAITS.get(view.phase, playing)}."
    if view.phase in _ASKS or look is None:
        return _ASKS[view.phase]
    name, left = look.sheet.name, look.page.whites_to_place
    if view.phase == "deploy":
        return f"Click the hex where {look.name_of(view.subject)} starts."
    if view.phase == "keep":
        return f"Your turn, {name}. Click one die to keep it, or roll them all."
    if view.phase == "walk":
        return f"Click where {look.name_of(view.subject)} goes: up to {counted(view.offers['walk'].points, 'hex')}."
    if view.phase == "aim":
        return f"{look.box.ability_named[str(view.subject)].name}: click a marked hex."
    if left:
        return f"Your turn, {name}: {counted(left, 'die')} to place. Click a hex, an enemy or a box."
    return f"{name}'s dice are placed. " + ("Use what is left, or end the turn." if look.uses else "End the turn.")
