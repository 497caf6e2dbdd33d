"""The headline, and the buttons beside it."""

from startable.games.aristeia.judgement import dicing, reflexes, setting_up
from startable.games.aristeia.rules import cards, moves, rolls
from startable.games.aristeia.rules.box import TEAM_SIZE
from startable.games.aristeia.scene import words
from startable.games.aristeia.scene.outlook import Outlook
from startable.kit.drawing.controls import Choice

# For each kind of decision: what its player is told, and what the others see that player doing.
_HEADLINES = {
    "draft": ("Draft a character for your team.", "is drafting"),
    "keep": ("Build your deck: choose {kept} Tactics for each character.", "is choosing Tactics"),
    "home": ("Choose your side: click a lit zone.", "is choosing a side"),
    "deployer": ("You are the Underdog. Who deploys first?", "is choosing who deploys first"),
    "deploy": ("Deploy a character: click a lit hex.", "is deploying"),
    "enter": ("Bring {subject} into the arena: click a lit hex.", "is placing {subject}"),
    "site": ("You are the Underdog: click the {site} that scores next.", "is choosing the {site} that scores"),
    "evict": ("Move {target} out of the way: click a lit hex.", "is moving {target} out"),
    "plan": ("Plan in secret: click your characters in the order that they will act.", "is planning"),
    "order": ("{subject} has the Initiative. Who goes first?", "is choosing who goes first"),
    "act": ("Your turn: {subject} has {points}. {nudge}", "is activating {subject}"),
    "free-attack": ("{subject} attacks for 0 AP: click a target.", "is choosing a target"),
    "blocker": ("{subject} is breaking away. Who tries to hold on?", "is choosing who holds {subject}"),
    "marker": ("Who disputes the pass to {subject}?", "is choosing who disputes the pass"),
    "window": ("{moment}: {offer}", "may react"),
    "roll-window": ("{moment}: {offer}", "may react"),
    "aim": ("{ability}: click its target.", "is aiming {ability}"),
    "skill": ("{target} needs help. Use {subject}'s {ability}?", "may use {ability}"),
    "cancel-die": ("{ability}: click the die to cancel.", "is cancelling a die"),
    "critical-block": ("Critical block! Click the opposing die to cancel.", "is cancelling a die"),
    "reroll": ("{ability}: click the dice to roll again.", "is picking dice to reroll"),
    "switches": ("Spend symbols on Switches, or keep them.", "is choosing Switches"),
    "discard": ("{ability}: click a Tactic to discard.", "is discarding"),
    "recover": ("{ability}: click a discarded Tactic to take back.", "is taking back a Tactic"),
    "displace": ("{ability}: displace {target} to a lit hex.", "is displacing {target}"),
    "may-displace": ("{ability}: you may displace {target} to a lit hex.", "may displace {target}"),
    "pull": ("{ability}: click the hex that {target} is pulled to.", "is pulling {target}"),
    "swap": ("{ability}: click the one who swaps with {target}.", "is swapping {target}"),
    "trophy": ("{subject} has fallen. Which enemy gets the Trophy?", "is giving a Trophy"),
    "counter": ("You are the Underdog: click a lit hex for the counter.", "is placing the counter"),
    "cash": ("A token becomes a point. Whose?", "is cashing a token"),
}
_MOMENTS = {
    "activation-start": "{subject}'s activation starts",
    "turn-start": "{subject}'s turn starts",
    "initiative": "{subject} meets {target} for Initiative",
    "before-roll": "Before the roll",
    "after-roll": "The dice are thrown",
    "after-switches": "Switches are done",
    "after-displacing": "{target} was displaced",
}


def headline(look: Outlook) -> str:
    question, arena, ability = look.question, look.arena, look.ability()
    if question is None:
        return "The match is over."
    names = {"subject": look.name(question.subject), "target": look.name(question.target)}
    points = f"{arena.action_points} AP" + (f" and {sum(arena.movement_points)} MP" if arena.movement_points else "")
    mine, theirs = _HEADLINES[question.kind]
    text = (mine if look.asked else theirs).format(
        **names,
        ability=ability.name if ability else "",
        kept=look.box.tactics_kept,
        site="ziggurat" if look.box.scenario.has_ziggurats else "zone",
        points=points,
        nudge="Click a hex or a target." if len(look.legal) > 1 else "Nothing is left to do.",
        moment=_MOMENTS.get(question.trigger or "", "").format(**names),
        offer="play a Tactic?" if len(look.legal) > 1 else "you have nothing to play.",
    )
    if look.asked:
        return text
    return (
        "Both players are choosing in secret."
        if len(look.view.questions) > 1
        else f"{look.names[question.seat]} {text}."
    )


def buttons(look: Outlook) -> list[tuple[Choice, bool]]:
    """Each with whether it is the likely one."""
    kind, question, ability = look.asked, look.question, look.ability()
    if not kind or question is None:
        return []
    if kind == "act":
        prizes = {moves.CAPTURE: "Capture the flag", moves.PICK_UP: "Pick up the counter"}
        found = [(Choice(label, (action,)), True) for action, label in prizes.items() if action in look.legal]
        idle = look.table.action_points < look.box.move_cost and not found
        return [*found, (Choice("End activation", (moves.END,), warning=_slip(look), hotkey="e"), idle)]
    if kind in ("order", "deployer"):
        first, second = (
            (look.name(question.subject), look.name(question.target)) if question.subject else ("Me", "Rival")
        )
        return [(Choice(f"{first} first", (moves.FIRST,)), False), (Choice(f"{second} first", (moves.SECOND,)), False)]
    if kind == "keep":
        return [(Choice("Choose for me", _suggested_tactics(look)), True)]
    if kind == "plan":
        return [(Choice("Plan for me", _suggested_plan(look)), False)]
    found = []
    if kind == "switches":
        best, names = _best_switches(look)
        if not names:
            return [(Choice("Best: no more Switches", best, hotkey="b"), True)]
        found.append((Choice(f"Best: {names}", best, hotkey="b"), True))
    elif kind == "skill" and ability:
        found.append((Choice(f"Use {ability.name}", (ability.move,)), True))
    elif kind.endswith("window"):
        found += [(Choice(f"Play {look.box.tactic_in(a).name}", (a,)), False) for a in look.legal[:-1][:2]]
    if moves.SKIP in look.legal:
        label = {"switches": "No more", "reroll": "Done"}.get(kind, "Skip")
        found.append((Choice(label, (moves.SKIP,), hotkey="s"), not any(likely for _, likely in found)))
    return found


def silencer(look: Outlook) -> tuple[str, str] | None:
    """The setting that would stop this question from being asked again, as a label and a key."""
    if look.asked.endswith("window") and len(look.legal) == 2:
        return "Never ask", reflexes.key_of(look.box.tactic_in(look.legal[0]))
    return None


def _slip(look: Outlook) -> str:
    fighter = look.table.fighters[look.table.active]
    if moves.CAPTURE in look.legal or moves.PICK_UP in look.legal:
        return f"{fighter.character.name} could still take the {'flag' if moves.CAPTURE in look.legal else 'counter'}."
    unspent = look.table.action_points >= fighter.energy() and moves.MOVE in look.legal
    if unspent and not look.table.on_site(fighter.cell):
        return f"{fighter.character.name} still has all {words.plural(look.table.action_points, 'action point')}."
    return ""


def _suggested_tactics(look: Outlook) -> tuple[str, ...]:
    team, found = look.table.teams[look.seat].copy(), []
    while choices := cards.keepable(look.table, team):
        best = max(choices, key=setting_up.tactic)
        team.kept = [*team.kept, best.index]
        found.append(f"keep {best.id}")
    return tuple(found)


def _suggested_plan(look: Outlook) -> tuple[str, ...]:
    team, appraisal = look.table.teams[look.seat], look.judgement.appraise(look.table)
    left = [fighter for fighter in team.fighters if fighter.index not in team.plan]
    left.sort(key=lambda fighter: -setting_up.urgency(appraisal, fighter))
    return tuple(f"plan {fighter.character.id}" for fighter in left[: TEAM_SIZE - len(team.plan) - 1])


def _best_switches(look: Outlook) -> tuple[tuple[str, ...], str]:
    """The actions that take the best Switches, up to one that asks a question of its own, and their names."""
    table = look.table.copy_pieces(look.table.chance)
    taken: list[str] = []
    names: list[str] = []
    while usable := rolls.usable_switches(table, look.seat):
        ratings = dicing.rate_switches(look.judgement.appraise(table), look.seat)
        if max(ratings) == ratings[-1]:
            taken.append(moves.SKIP)
            break
        switch = usable[ratings.index(max(ratings))]
        taken.append(switch.move)
        names.append(switch.name)
        if switch.discards or any(effect.pool.dice for effect in switch.effects):
            break
        rolls.spend(table, look.seat, switch)
    return tuple(taken), ", ".join(names)
