"""The scene and its words."""

from collections.abc import Sequence

import htpy as h

from claim_jumpers.scene import art
from claim_jumpers.schema import Content
from claim_jumpers.table import View
from startable.authoring import Company, Event, Scene, Words, emblem, name_tag, spot

_COVER = [("N", 2), ("O", 0), ("P", 0), ("A", 3), ("B", 7), ("C", 1), ("D", 5)]


class RingArtist:
    def __init__(self, content: Content) -> None:
        self._content = content

    def scene(self, view: View, legal: Sequence[str], company: Company) -> Scene:
        scene = Scene(_headline(view, legal, company.names), "-250 -250 500 500")
        scene.board["centre"] = str(art.centre(view.reach, f"Turn {view.turn} of {view.turns}"))
        for index, (rock, ore) in enumerate(view.ore.items()):
            actions = [action for action in legal if action.endswith(rock)]
            label = f"Rock {rock}: {f'{ore} ore' if ore else 'mined out'}." + " Your claim." * (rock == view.claim)
            flag = emblem(view.seat) if view.seat is not None and rock == view.claim else None
            place = art.place(index, len(view.ore))
            scene.board[rock] = str(h.g(spot(label, *actions), transform=place)[art.rock(rock, ore, flag)])
        scene.board["ship"] = str(art.ship(list(view.ore).index(view.ship), len(view.ore)))
        holds = [h.p[name_tag(seat, name), h.b[f"{view.holds[seat]} ore"]] for seat, name in enumerate(company.names)]
        scene.panels["holds"] = str(h.section(".panel.holds")[h.h2["Holds"], holds])
        return scene

    def narrate(self, event: Event) -> Words:
        if event.kind == "stakes":
            return [event.seat, " stakes a claim."]
        if event.kind == "own claim":
            return [f"Your claim is on rock {chr(event.numbers[0])}."]
        rock, ore, owner = event.numbers
        if owner == event.seat:
            return [event.seat, f" mines {ore} ore at rock {chr(rock)}."]
        return [event.seat, f" mines rock {chr(rock)}, but ", owner, f" had claimed it and gets its {ore} ore!"]

    def verdict(self, view: View, names: Sequence[str]) -> str:
        return f"After {view.turns} rocks, the fullest hold has {max(view.holds)} ore."

    def cover(self) -> str:
        ring = [h.g(transform=art.place(n - 3, 16))[art.rock(*rock, None)] for n, rock in enumerate(_COVER)]
        return str(h.svg(viewBox="-245 -255 490 275", aria_hidden="true")[art.centre(0, ""), ring, art.ship(-1, 16)])

    def components(self) -> str:
        rocks, faces = (", ".join(map(str, numbers)) for numbers in (self._content.rocks, self._content.die))
        return str(h.fragment[h.h2["In the box"], h.p[f"Rocks with {rocks} ore."], h.p[f"A die that shows {faces}."]])


def _headline(view: View, legal: Sequence[str], names: Sequence[str]) -> str:
    if view.staking is not None:
        return "Click a rock to claim it in secret." if legal else f"{names[view.staking]} is staking a claim."
    if not view.reach:
        return "The game is over."
    miner = names[(view.turn - 1) % len(names)]
    return f"You rolled {view.reach}. Click a lit rock to mine it." if legal else f"{miner} is choosing a rock."
