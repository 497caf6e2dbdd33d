"""The headline, and the buttons beside it."""

from startable.games.aristeia.judgement import dicing, setting_up
from startable.games.aristeia.rules import cards, dome, moves, rolls
from startable.games.aristeia.rules.box import TEAM_SIZE
from startable.games.aristeia.scene import deeds, lettering, slips, tray, words
from startable.games.aristeia.scene.context import SceneContext
from startable.games.aristeia.scene.deeds import Deed
from startable.games.aristeia.view import QuestionView
from startable.kit.drawing.controls import Choice
from startable.kit.drawing.phrases import counted, listed

# For each kind of decision: what its player is told, and what the others see that player doing.
_HEADLINES = {
    "draft": ("Draft a character for your team: {pick}.", "is drafting"),
    "keep": ("Build your deck: choose {kept} for each character.", "is choosing Tactics"),
    "home": ("Choose your side: click a lit zone.", "is choosing a side"),
    "deployer": ("You are the Underdog. Who deploys first?", "is choosing who deploys first"),
    "deploy": ("Deploy your next character: click a lit hex.", "is deploying"),
    "enter": ("Bring {subject} into the arena: click a lit hex.", "is placing {subject}"),
    "site": ("You are the Underdog: click the {site} that scores next.", "is choosing the {site} that scores"),
    "evict": ("Move {target} out of the way: click a lit hex.", "is moving {target} out"),
    "plan": ("Plan in secret: click your characters in the order that they will act.", "is planning"),
    "order": ("{subject} has the Initiative. Who goes first?", "is choosing who goes first"),
    "act": ("{subject} has {points}: {nudge}.", "is activating {subject}"),
    "free-attack": ("{subject} attacks for 0 AP: click a target.", "is choosing a target"),
    "blocker": ("{subject} is breaking away. Who tries to hold on?", "is choosing who holds {subject}"),
    "marker": ("Who disputes the pass to {subject}?", "is choosing who disputes the pass"),
    "window": ("{moment}. {offer}", "may react"),
    "roll-window": ("{moment}. {offer}", "may react"),
    "aim": ("{ability}: click its target.", "is aiming {ability}"),
    "skill": ("{plight}Use {subject}'s {ability}?", "may use {ability}"),
    "cancel-die": ("{ability}: click the die to cancel.", "is cancelling a die"),
    "critical-block": ("Critical block! Click the opposing die to cancel.", "is cancelling a die"),
    "reroll": ("{ability}: click the dice to roll again.", "is picking dice to reroll"),
    "switches": ("{standing}. Use a Switch?", "is choosing Switches"),
    "discard": ("{ability}: click a Tactic to discard.", "is discarding"),
    "recover": ("{ability}: click a discarded Tactic to take back.", "is taking back a Tactic"),
    "displace": ("{ability}: click the hex that {target} is displaced to.", "is displacing {target}"),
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
    "before-roll": "{occasion}",
    "after-roll": "{standing}",
    "after-switches": "{standing}",
    "after-displacing": "{target} was displaced",
}
_LONGEST_ASIDE = 28
"""Letters. A longer text would not leave a phone's headline on two lines."""


class _Blanks(dict[str, object]):
    """What a headline can mention. Each is worked out only if it does."""

    def __init__(self, look: SceneContext, question: QuestionView) -> None:
        self._look = look
        self._question = question

    def __missing__(self, key: str) -> object:
        look, question, arena = self._look, self._question, self._look.arena
        match key:
            case "subject" | "target":
                return look.name(getattr(question, key))
            case "ability":
                return ability.name if (ability := look.ability()) else ""
            case "pick":
                return f"{len(arena.teams[look.seat].fighters) + 1} of {TEAM_SIZE}"
            case "kept":
                return counted(look.box.tactics_kept, "Tactic")
            case "site":
                return "ziggurat" if look.box.scenario.sites == dome.ZIGGURATS else "zone"
            case "points":
                movement = f" and {sum(arena.movement_points)} MP" if arena.movement_points else ""
                return f"{arena.action_points} AP{movement}"
            case "moment":
                return _MOMENTS[question.trigger or ""].format_map(self)
        return _PHRASES[key](look)


def headline(look: SceneContext) -> str:
    question = look.question
    if question is None:
        return "The match is over."
    mine, theirs = _HEADLINES[question.kind]
    if look.asked:
        return mine.format_map(_Blanks(look, question))
    if len(look.view.questions) > 1:
        return "Both players are choosing in secret."
    return f"{look.names[question.seat]} {theirs.format_map(_Blanks(look, question))}."


def _nudge(look: SceneContext) -> str:
    actions = look.verbs - {moves.MOVE, "walk", "play", moves.END}
    aimed = not actions <= look.allowed  # an action without a target is a bare verb
    things = ["a hex"] * bool(look.reach.cells) + ["a target"] * aimed + ["a Tactic"] * ("play" in look.verbs)
    if things or actions:
        return f"click {listed(things, 'or') or 'an action'}"
    return "nothing is left to do"


def _offer(look: SceneContext) -> str:
    if len(look.legal) != 2:
        return "Play a Tactic?" if len(look.legal) > 1 else "You have nothing to play."
    tactic = look.box.tactic_in(look.legal[0])
    does = lettering.spelled(words.effects(look.box, tactic))
    return f"Play {tactic.name}{f' ({does})' * (len(does) <= _LONGEST_ASIDE)}?"


def _plight(look: SceneContext) -> str:
    target = look.question.target if look.question else None
    harm = sum(seen.harm for team in look.arena.teams for seen in team.fighters if seen.id == target)
    return f"{look.name(target)} would take {harm} damage. " if harm else ""


_PHRASES = {"nudge": _nudge, "offer": _offer, "plight": _plight, "standing": tray.standing, "occasion": tray.occasion}


def buttons(look: SceneContext, offered: list[Deed]) -> list[tuple[Choice, bool]]:
    """Each with whether it is the likely one."""
    kind, question = look.asked, look.question
    if not kind or question is None:
        return []
    if kind == "act":
        prizes = {moves.CAPTURE: "Capture the flag", moves.PICK_UP: "Pick up the counter"}
        found = [(Choice(label, (action,)), True) for action, label in prizes.items() if action in look.allowed]
        slip = slips.of_ending(look, offered)
        idle = look.table.action_points < look.box.move_cost and not slip
        return [*found, (Choice("End activation", (moves.END,), warning=slip, hotkey="e"), idle)]
    if kind in ("order", "deployer"):
        first, second = (
            (look.name(question.subject), look.name(question.target)) if question.subject else ("Me", "Rival")
        )
        return [(Choice(f"{first} first", (moves.FIRST,)), False), (Choice(f"{second} first", (moves.SECOND,)), False)]
    if kind == "draft":
        return [(Choice("Pick for me", (max(look.legal, key=lambda action: _strength(look, action)),)), False)]
    if kind == "keep":
        return [(Choice("Choose for me", _suggested_tactics(look)), True)]
    if kind == "plan":
        return [(Choice("Plan for me", _suggested_plan(look)), False)]
    found = []
    if kind == "switches":
        best, names = _best_switches(look)
        if not names:
            return [(Choice("Best: no Switch", best, hotkey="b"), True)]
        found.append((Choice(f"Best: {names}", best, hotkey="b"), True))
    elif kind == "skill" and (ability := look.ability()):
        found.append((Choice(f"Use {ability.name}", (ability.move,), deeds.explain(look.box, ability)), True))
    elif kind.endswith("window"):
        for tactic in map(look.box.tactic_in, look.legal[:-1][:2]):
            found.append((Choice(f"Play {tactic.name}", (tactic.move,), deeds.explain(look.box, tactic)), False))
    if moves.SKIP in look.legal:
        label = {"switches": "No Switch", "reroll": "Done"}.get(kind, "Skip")
        found.append((Choice(label, (moves.SKIP,), hotkey="s"), not any(likely for _, likely in found)))
    return found


def _strength(look: SceneContext, action: str) -> float:
    return setting_up.character(look.judgement.bookmaker, look.catalogue.characters[moves.noun_of(action)])


def _suggested_tactics(look: SceneContext) -> tuple[str, ...]:
    team, found = look.table.teams[look.seat].copy(), []
    while choices := cards.keepable(look.table, team):
        best = max(choices, key=setting_up.tactic)
        team.kept = [*team.kept, best.index]
        found.append(f"keep {best.id}")
    return tuple(found)


def _suggested_plan(look: SceneContext) -> tuple[str, ...]:
    team, appraisal = look.table.teams[look.seat], look.judgement.appraise(look.table)
    left = [fighter for fighter in team.fighters if fighter.index not in team.plan]
    left.sort(key=lambda fighter: -setting_up.urgency(appraisal, fighter))
    return tuple(f"plan {fighter.character.id}" for fighter in left[: TEAM_SIZE - len(team.plan) - 1])


def _best_switches(look: SceneContext) -> tuple[tuple[str, ...], str]:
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
