"""The standees, the obstacles, the State tokens and the markers."""

from startable.games.aristeia.rules import dome
from startable.games.aristeia.rules.box import PLAYERS, Box
from startable.games.aristeia.rules.scenario import Scenario
from startable.games.aristeia.rules.token_layout import TokenKind
from startable.games.aristeia.scene import art, ground, marker_art, portraits, words
from startable.games.aristeia.scene.printing.arena import PAPER
from startable.games.aristeia.schema import Content
from startable.kit.drawing.paper import forms
from startable.kit.drawing.paper.parts import Cutout, Cutouts
from startable.kit.drawing.paper.typesetting import Icon, Typesetter
from startable.kit.drawing.seats import COLOURS, emblem

_SIDE = 15.0
_PINK, _BLUE, _GOLD, _RED = "#ffe3f1", "#dcedff", "#fff4cc", "#ffe1de"
_MORE_OF = {"poisoned": 6, "-energy": 8}
"""Poison stacks, and everyone on the Bench has lost Energy."""
_OF_A_STATE = 3
_HOLDERS = 2
"""There are enough counters of a kind to fill up this many characters."""
_HEX_SIDE = 18.0


def parts(setter: Typesetter, content: Content, box: Box, scenarios: list[Scenario]) -> list[Cutouts]:
    def token(caption: str, count: int = 1, fill: str = "none", picture: Icon | None = None) -> Cutout:
        return Cutout(forms.token(setter, _SIDE, picture, caption, fill), count=count)

    def state(name: str) -> Cutout:
        front = forms.token(setter, _SIDE, None, words.state_name(box, name), _PINK)
        back = forms.token(setter, _SIDE, None, words.state_name(box, name, 1), _BLUE)
        return Cutout(front, back, _MORE_OF.get(name, _OF_A_STATE))

    markers = [token(name, fill=_GOLD) for name in ("Round", "Turn", "AP", "MP", "Underdog", "Scoring zone")]
    markers += [
        token("", max(len(scenario.obstacles) for scenario in scenarios), picture=Icon(PAPER(ground.OBSTACLE), 33)),
        token("Scorched", len(dome.ZONES), picture=Icon(art.SCORCHED, 20)),
        token("Counter", picture=Icon(art.COUNTER, 20)),
    ]
    home_zones = max((len(zones) for scenario in scenarios for zones in scenario.homes.values()), default=0)
    for seat in range(PLAYERS):
        team = Icon(emblem(seat), 24)
        markers += [
            token("Points", picture=team),
            token("Flag", picture=Icon(art.FLAG.format(COLOURS[seat]), 24)),
            token("Home", home_zones, picture=team),
            token("Held", len(dome.ZONES), picture=team),
        ]
    markers += [token("1 damage", 20, _RED), token("3 damage", 6, _RED), token("Frag", 16), token("Prize", 12, _GOLD)]
    markers += [token(kind.name, _HOLDERS * kind.most, _GOLD) for kind in box.counter_kinds]
    on_hexes = [piece for kind in box.token_kinds for piece in _on_hexes(setter, kind)]
    found = [
        Cutouts(
            name="Standees",
            note="Each character, for either team.",
            size=forms.STANDEE,
            form="standing",
            pieces=[
                forms.standee(setter, Icon(art.figure(portraits.face(key, character), seat), 35), character.name)
                for seat in range(PLAYERS)
                for key, character in content.characters.items()
            ],
        ),
        Cutouts(
            name="States",
            note="Pink when new, then blue.",
            size=(_SIDE, _SIDE),
            form="folded",
            pieces=[state(name) for name in box.state_ids],
        ),
        Cutouts(
            name="Markers",
            note="The striped ones are obstacles. A prize is a Victory Point token or a Trophy.",
            size=(_SIDE, _SIDE),
            pieces=markers,
        ),
    ]
    if on_hexes:
        note = "Each lies on a hex. The emblem shows which team placed it."
        found.append(Cutouts(name="Tokens", note=note, size=(_HEX_SIDE, _HEX_SIDE), pieces=on_hexes))
    return found


def _on_hexes(setter: Typesetter, kind: TokenKind) -> list[Cutout]:
    """As many as both teams can have on the board."""

    def piece(owner: str, count: int) -> Cutout:
        picture = Icon(marker_art.token(kind) + f'<g transform="translate(13 -12) scale(.55)">{owner}</g>', 42)
        return Cutout(forms.token(setter, _HEX_SIDE, picture, kind.name, "none"), count=count)

    return [piece(emblem(seat), kind.most) for seat in range(PLAYERS)]
