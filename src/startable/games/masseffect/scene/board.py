"""A mission's map with all that is on it."""

from functools import lru_cache

from markupsafe import escape

from startable.engine.scene import Scene
from startable.games.masseffect.rules import terrain
from startable.games.masseffect.rules.table import STRUCK, WALKED
from startable.games.masseffect.scene import art, choices, words
from startable.games.masseffect.scene.choices import Offer
from startable.games.masseffect.scene.floor import SIZE
from startable.games.masseffect.scene.outlook import Outlook
from startable.games.masseffect.view import EnemyView, MateView
from startable.kit.drawing import controls, hexes

_HEX = f'<path class="rim" d="{hexes.outline(SIZE - 3.5)}"/>'
_LAST_BEAT = 9
_LONGEST_NAME = 11


def attributes(values: controls.Attributes) -> str:
    return "".join(f' {key}="{"" if value is True else escape(value)}"' for key, value in values.items() if value)


def draw(look: Outlook, scene: Scene) -> None:
    page, floor, parts = look.page, look.floor, scene.board
    parts[f"ground-{page.id}"] = floor.ground
    for letter, outline in floor.areas.items():
        lifted = " lifted" * (letter in page.visible_areas)
        parts[f"shroud-{letter}"] = f'<path class="shroud{lifted}" fill="url(#me-shroud)" d="{outline}"/>'
    parts["tokens"] = f'<g aria-hidden="true">{_turret_lines(look)}{_tokens(look)}</g>'
    parts[f"edges-{page.id}"] = floor.edges
    parts["doors"] = f'<g aria-hidden="true">{floor.doors(page.locked_doors)}</g>'
    offers = choices.by_hex(look)
    for cell, name in enumerate(look.land.names):
        label = _describe(look, cell, name)
        offer = offers.get(name)
        parts[f"hex-{name}"] = (
            _live_spot(look, scene, name, label, offer) if offer else _quiet_spot(floor.centres[cell], name, label)
        )
    for enemy in page.enemies:
        parts[f"enemy-{page.id}-{enemy.number}"] = _enemy(look, enemy)
    for mate in page.squad:
        if mate.cell:
            parts[f"mate-{page.id}-{mate.id}"] = _mate(look, mate)
        if mate.drone:
            x, y = look.centre(mate.drone)
            parts[f"drone-{mate.id}"] = (
                f'<g class="squad-piece" data-glide transform="translate({x + 17} {y - 15})">{art.DRONE}</g>'
            )
    for beat, deed in enumerate(page.deeds):
        parts[f"deed-{page.round}-{beat}-{deed}"] = _deed(look, beat, deed)


def _spot(centre: tuple[float, float], name: str, style: str, spot: controls.Attributes, badge: str = "") -> str:
    place = f'transform="translate({centre[0]} {centre[1]})"'
    return f'<g class="hex {style}" data-cell="{name}" {place}{attributes(spot)}>{_HEX}{badge}</g>'


@lru_cache(maxsize=8192)
def _quiet_spot(centre: tuple[float, float], name: str, label: str) -> str:
    return _spot(centre, name, "", controls.spot(label))


def _live_spot(look: Outlook, scene: Scene, name: str, label: str, offer: Offer) -> str:
    first = offer.choices[0]
    if (
        len(offer.choices) == 1
        and (offer.style == "reach" or len(first.actions) == 1)
        and first.actions[1:] != (f"target {name}",)
    ):
        spot = controls.spot(
            f"{label}\n{first.label}. {first.note}",
            actions=first.actions,
            by_tool=offer.by_die,
            path=first.path,
            warning=first.warning,
        )
    else:
        title, _, rest = label.partition("\n")
        scene.menus[name] = controls.menu(controls.Menu(title, rest, tuple(offer.choices)))
        spot = controls.spot(label, name)
    badge = (
        art.disc(9, "#a3121c", 0, 14, "#fff") + art.text(f"−{offer.damage}", 0, 18, 11, "#fff") if offer.damage else ""
    )
    return _spot(look.centre(name), name, offer.style, spot, badge)


def _describe(look: Outlook, cell: int, name: str) -> str:
    land, page = look.land, look.page
    letter, mark = land.letters[cell], land.marks[cell]
    heading = f"{name}: {look.floor.area_names.get(letter, f'area {letter}')}"
    lines = [heading + ", low ground" * land.low[cell] + ", shrouded" * (letter not in page.visible_areas)]
    if mate := look.mate_at.get(name):
        state = f"{mate.shields} shields, {mate.health} health" if mate.health else "downed"
        lines.append(f"{look.name_of(mate.id)}: {state}.")
    if enemy := look.enemy_at.get(name):
        kind = look.kinds[enemy.kind]
        states = [f"{enemy.damage} damage."] * bool(enemy.damage) + ["Stunned."] * enemy.stunned
        states += ["Biotic: attack −2."] * enemy.biotic + [f"{enemy.shields_broken} broken."] * bool(
            enemy.shields_broken
        )
        lines.append(" ".join([f"{kind.name}: {words.enemy(kind)}.", *states]))
    if name in page.tokens:
        lines.append(words.TOKENS[mark] + (f", {page.tokens[name]} times." if page.tokens[name] > 1 else "."))
    elif mark in words.MARKS:
        lines.append(words.MARKS[mark] + ".")
    for door in land.doors_at[cell]:
        locked = land.doors.index(door) in page.locked_doors
        lines.append(f"{'Locked' if locked else 'Unlocked'} door to {land.names[door.beyond(cell)]}.")
    if cover := [land.names[other] for other in land.grid.neighbours[cell] if (cell, other) in land.obstacles]:
        lines.append(f"Obstacle toward {', '.join(cover)}.")
    return "\n".join(lines)


def _tokens(look: Outlook) -> str:
    land = look.land
    return "".join(
        art.at(*look.floor.centres[cell], art.token(mark, look.page.tokens.get(land.names[cell], 0)))
        for cell, mark in enumerate(land.marks)
        if mark in words.TOKENS
    )


def _turret_lines(look: Outlook) -> str:
    return "".join(
        f'<polyline class="turret-line" points="{look.floor.points(line)}"/>'
        for turret, line in look.land.turret_lines.items()
        if look.land.names[turret] in look.page.tokens
    )


def _short(name: str) -> str:
    """About as wide as a hex."""
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _enemy(look: Outlook, enemy: EnemyView) -> str:
    """It waits for its own beat to move, so that the enemies' turn plays out in order."""
    kind, cell = look.kinds[enemy.kind], look.land.cells[enemy.cell]
    beats = [beat for beat, deed in enumerate(look.page.deeds) if deed[0] != STRUCK and deed[2] == cell]
    needed, shields = kind.shields[enemy.shields_broken] - enemy.damage, len(kind.shields) - enemy.shields_broken
    drawn = art.enemy(kind, enemy.attack, needed, shields, enemy.stunned or enemy.shrouded, enemy.biotic)
    drawn += art.text("stunned" if enemy.stunned else _short(kind.name.split()[-1]), 0, -19, 9, "#fff", "halo")
    x, y = look.floor.centres[cell]
    return (
        f'<g class="foe-piece beat-{min(beats[-1], _LAST_BEAT) if beats else 0}" aria-hidden="true" '
        f'transform="translate({x} {y})"><g data-flash="{needed} {shields}">{drawn}</g></g>'
    )


def _mate(look: Outlook, mate: MateView) -> str:
    sheet = look.box.sheet_named[mate.id]
    current = mate is look.mate and look.page.round > 0
    drawn = art.disc(22, "#ffe28a33", rim="#ffe28a") if current else art.disc(0, "none")
    drawn += f'<g opacity="{1 if mate.health else 0.45}">{art.portrait(sheet.core, look.box.options.shepard)}</g>'
    drawn += art.text(_short(sheet.name), 0, 25, 10, "#fff", "halo")
    if not mate.health:
        drawn += art.stroke("M-11-11L11 11M11-11L-11 11", "#ff4d57", 4)
    if mate.refugees:
        drawn += art.at(-17, -14, art.token(terrain.REFUGEE, mate.refugees), 0.6)
    x, y = look.centre(str(mate.cell))
    return (
        f'<g class="squad-piece" data-glide{" data-follow" * current} aria-hidden="true" '
        f'transform="translate({x} {y})"><g data-flash="{mate.health}">{drawn}</g></g>'
    )


def _deed(look: Outlook, beat: int, deed: list[int]) -> str:
    """A numbered trace of what an enemy did. It stays until the squad's next action."""
    kind, start, end, damage = deed
    (x, y), (to_x, to_y) = look.floor.centres[start], look.floor.centres[end]
    line = f"M{x} {y}L{to_x} {to_y}"
    if kind == STRUCK:
        drawn = art.stroke(line, "#ff6b6b", 3)
        drawn += art.text(f"−{damage}", (x + 3 * to_x) / 4, (y + 3 * to_y) / 4 - 4, 17, "#ffb3b3", "halo")
    elif kind == WALKED:
        drawn = f'<g stroke-dasharray="1 7">{art.stroke(line, "#ffd9a8", 3)}</g>'
    else:
        drawn = art.disc(25, "none", x, y, "#ffd9a8")
    drawn += art.disc(6.5, "#ffd9a8", x - 19, y - 8, art.INK) + art.text(beat + 1, x - 19, y - 4.6, 9.5, art.INK)
    return f'<g class="deed beat-{min(beat, _LAST_BEAT)}" aria-hidden="true">{drawn}</g>'
