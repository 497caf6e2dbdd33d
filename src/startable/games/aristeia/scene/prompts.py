"""The headline, and the buttons beside it."""

from startable.games.aristeia.judgement import roll_choices, round_choices
from startable.games.aristeia.rules import cards, dome, moves, rolls
from startable.games.aristeia.rules.box import TEAM_SIZE
from startable.games.aristeia.scene import aiming, dice_text, end_warning, tray, words
from startable.games.aristeia.scene.aiming import AimedAction
from startable.games.aristeia.scene.context import SceneContext
from startable.games.aristeia.view import QuestionView
from startable.kit.drawing.controls import Choice
from startable.kit.drawing.phrases import CLICK, CLICK_CAPITAL, counted, listed

# For each kind of decision: what its player is told, and what the others see that player doing.
_HEADLINES = {
    "draft": ("Draft your team: choose your {pick} character.", "is drafting"),
    "keep": ("Build your deck: choose {kept} for each of your 4 characters.", "is choosing Tactics"),
    "home": ("Choose your side: {click} a lit zone.", "is choosing a side"),
    "deployer": ("You are the Underdog. Who deploys first?", "is choosing who deploys first"),
    "deploy": ("Deploy your next character: {click} a lit hex.", "is deploying"),
    "enter": ("Bring {subject} into the arena: {click} a lit hex.", "is placing {subject}"),
    "site": ("You are the Underdog: {click} the {site} that scores next.", "is choosing the {site} that scores"),
    "evict": ("Move {target} out of the way: {click} a lit hex.", "is moving {target} out"),
    "plan": ("Plan in secret: {click} your characters in the order that they will act.", "is planning"),
    "order": ("{subject} has the Initiative. Who goes first?", "is choosing who goes first"),
    "act": ("{subject} has {points}: {nudge}.", "is activating {subject}"),
    "free-attack": ("{subject} attacks for 0 AP: {click} a target.", "is choosing a target"),
    "blocker": ("{subject} is breaking away. Who tries to hold on?", "is choosing who holds {subject}"),
    "marker": ("Who disputes the pass to {subject}?", "is choosing who disputes the pass"),
    "window": ("{moment}. {offer}", "may react"),
    "roll-window": ("{moment}. {offer}", "may react"),
    "aim": ("{ability}: {click} its target.", "is aiming {ability}"),
    "skill": ("{plight}Use {subject}'s {ability}?", "may use {ability}"),
    "focus": ("{occasion}. Give up {subject}'s Focus to add {focus}?", "may use {subject}'s Focus"),
    "cancel-die": ("{ability}: {click} the die to cancel.", "is cancelling a die"),
    "critical-block": ("Critical block! {Click} the opposing die to cancel.", "is cancelling a die"),
    "reroll": ("{ability}: {click} the dice to roll again.", "is picking dice to reroll"),
    "switches": ("{standing}. Use a Switch?", "is choosing Switches"),
    "discard": ("{ability}: {click} a Tactic to discard.", "is discarding"),
    "recover": ("{ability}: {click} a discarded Tactic to take back.", "is taking back a Tactic"),
    "displace": ("{ability}: {click} the hex that {target} is displaced to.", "is displacing {target}"),
    "may-displace": ("{ability}: you may displace {target} to a lit hex.", "may displace {target}"),
    "pull": ("{ability}: {click} the hex that {target} is pulled to.", "is pulling {target}"),
    "vault": ("{ability}: {click} the hex where {subject} lands.", "is vaulting with {subject}"),
    "hex": ("{ability}: {click} the hex to aim at.", "is aiming {ability}"),
    "push": ("{ability}: {click} the hex that {target} is shifted to.", "is shifting {target}"),
    "teleport": ("{ability}: {click} the hex where {target} is placed.", "is placing {target}"),
    "forced-discard": ("{ability} makes you discard: {click} a Tactic.", "must discard a Tactic"),
    "swap": ("{ability}: {click} the one who swaps with {target}.", "is swapping {target}"),
    "trophy": ("{subject} has fallen. Which enemy gets the Trophy?", "is giving a Trophy"),
    "counter": ("You are the Underdog: {click} a lit hex for the counter.", "is placing the counter"),
    "cash": ("A token becomes a point. Whose?", "is cashing a token"),
}
_MOMENTS = {
    "activation-start": "{subject}'s activation starts",
    "turn-start": "{subject}'s turn starts",
    "activation-end": "{subject}'s activation ends",
    "opponent-plays-tactic": "Your rival plays {ability}",
    "initiative": "{subject} meets {target} for Initiative",
    "before-roll": "{occasion}",
    "after-roll": "{standing}",
    "after-switches": "{standing}",
    "after-displacing": "{target} was displaced",
}
_PICKS = ("first", "second", "third", "last")
_LONGEST_ASIDE = 28
"""In letters. A longer text would not leave a phone's headline on two lines."""


class _Placeholders(dict[str, object]):
    """What a headline can mention. Each is worked out only if it does."""

    def __init__(self, ctx: SceneContext, question: QuestionView) -> None:
        super().__init__(click=CLICK, Click=CLICK_CAPITAL)
        self._ctx = ctx
        self._question = question

    def __missing__(self, key: str) -> object:
        ctx, question, arena = self._ctx, self._question, self._ctx.arena
        match key:
            case "subject" | "target":
                return ctx.name(getattr(question, key))
            case "ability":
                return ability.name if (ability := ctx.ability()) else ""
            case "pick":
                return _PICKS[len(arena.teams[ctx.seat].fighters)]
            case "kept":
                return counted(ctx.box.tactics_kept, "Tactic")
            case "site":
                return "ziggurat" if ctx.box.scenario.sites == dome.ZIGGURATS else "zone"
            case "points":
                movement = f" and {sum(arena.movement_points)} MP" if arena.movement_points else ""
                return f"{arena.action_points} AP{movement}"
            case "focus":
                return dice_text.spelled(words.dice_phrase(ctx.box, ctx.box.focus))
            case "moment":
                return _MOMENTS[question.trigger or ""].format_map(self)
        return _PHRASES[key](ctx)


def headline(ctx: SceneContext) -> str:
    question = ctx.question
    if question is None:
        return "The match is over."
    mine, theirs = _HEADLINES[question.kind]
    if ctx.asked:
        return mine.format_map(_Placeholders(ctx, question))
    if len(ctx.view.questions) > 1:
        return "Both players are choosing in secret."
    return f"{ctx.names[question.seat]} {theirs.format_map(_Placeholders(ctx, question))}."


def _what_to_click(ctx: SceneContext) -> str:
    actions = ctx.verbs - {moves.MOVE, "walk", "play", moves.END}
    aimed = not actions <= ctx.allowed  # an action without a target is a bare verb
    things = ["a hex"] * bool(ctx.reach.cells) + ["a target"] * aimed + ["a Tactic"] * ("play" in ctx.verbs)
    if things or actions:
        return f"{CLICK} {listed(things, 'or') or 'an action'}"
    return "nothing is left to do"


def _offer(ctx: SceneContext) -> str:
    if len(ctx.legal) != 2:
        return "Play a Tactic?" if len(ctx.legal) > 1 else "You have nothing to play."
    tactic = ctx.box.tactic_in(ctx.legal[0])
    does = dice_text.spelled(words.effects(ctx.box, tactic))
    return f"Play {tactic.name}{f' ({does})' * (len(does) <= _LONGEST_ASIDE)}?"


def _pending_damage(ctx: SceneContext) -> str:
    target = ctx.question.target if ctx.question else None
    harm = sum(seen.harm for team in ctx.arena.teams for seen in team.fighters if seen.id == target)
    return f"{ctx.name(target)} would take {harm} damage. " if harm else ""


_PHRASES = {
    "nudge": _what_to_click,
    "offer": _offer,
    "plight": _pending_damage,
    "standing": tray.standing,
    "occasion": tray.occasion,
}


def buttons(ctx: SceneContext, offered: list[AimedAction]) -> list[tuple[Choice, bool]]:
    """The buttons beside the headline, each with whether it is the likely choice."""
    kind, question = ctx.asked, ctx.question
    if not kind or question is None:
        return []
    if kind == "act":
        prizes = {moves.CAPTURE: "Capture the flag", moves.PICK_UP: "Pick up the counter"}
        found = [(Choice(label, (action,)), True) for action, label in prizes.items() if action in ctx.allowed]
        warning = end_warning.warning(ctx, offered)
        idle = ctx.table.action_points < ctx.box.move_cost and not warning
        return [*found, (Choice("End activation", (moves.END,), warning=warning, hotkey="e"), idle)]
    if kind in ("order", "deployer"):
        first, second = ctx.name(question.subject) or "Me", ctx.name(question.target) or "Rival"
        return [(Choice(f"{first} first", (moves.FIRST,)), False), (Choice(f"{second} first", (moves.SECOND,)), False)]
    if kind == "draft":
        free = [ctx.assets.characters[moves.noun_of(action)] for action in ctx.legal]
        strongest = max(free, key=lambda character: round_choices.character(ctx.judgement.odds_cache, character))
        return [(Choice("Pick for me", (f"draft {strongest.id}",)), False)]
    if kind == "keep":
        return [(Choice("Choose for me", _suggested_tactics(ctx)), True)]
    if kind == "plan":
        return [(Choice("Plan for me", _suggested_plan(ctx)), False)]
    found = []
    if kind == "switches":
        best, names = _best_switches(ctx)
        if not names:
            return [(Choice("Best: no Switch", best, hotkey="b"), True)]
        found.append((Choice(f"Best: {names}", best, hotkey="b"), True))
    elif kind == "skill" and (ability := ctx.ability()):
        found.append((Choice(f"Use {ability.name}", (ability.move,), aiming.explain(ctx.box, ability)), True))
    elif kind == "focus":
        worth_it = roll_choices.focus_gain(ctx.judgement.appraise(ctx.table), ctx.seat) > 0
        found.append((Choice("Use Focus", (moves.FOCUS,), tray.odds_with_focus(ctx)), worth_it))
    elif kind.endswith("window"):
        for tactic in map(ctx.box.tactic_in, ctx.legal[:-1][:2]):
            found.append((Choice(f"Play {tactic.name}", (tactic.move,), aiming.explain(ctx.box, tactic)), False))
    if moves.SKIP in ctx.legal:
        label = {"switches": "No Switch", "reroll": "Done", "focus": "Keep it"}.get(kind, "Skip")
        found.append((Choice(label, (moves.SKIP,), hotkey="s"), not any(likely for _, likely in found)))
    return found


def _suggested_tactics(ctx: SceneContext) -> tuple[str, ...]:
    team, found = ctx.table.teams[ctx.seat].copy(), []
    while choices := cards.keepable(ctx.table, team):
        best = max(choices, key=round_choices.tactic)
        team.kept = [*team.kept, best.index]
        found.append(f"keep {best.id}")
    return tuple(found)


def _suggested_plan(ctx: SceneContext) -> tuple[str, ...]:
    team, appraisal = ctx.table.teams[ctx.seat], ctx.judgement.appraise(ctx.table)
    left = [fighter for fighter in team.fighters if fighter.index not in team.plan]
    left.sort(key=lambda fighter: -round_choices.urgency(appraisal, fighter))
    return tuple(f"plan {fighter.character.id}" for fighter in left[: TEAM_SIZE - len(team.plan) - 1])


def _best_switches(ctx: SceneContext) -> tuple[tuple[str, ...], str]:
    """The actions that take the best Switches, up to one that asks a question of its own, and their names."""
    table = ctx.table.copy_pieces(ctx.table.chance)
    taken: list[str] = []
    names: list[str] = []
    while usable := rolls.usable_switches(table, ctx.seat):
        ratings = roll_choices.rate_switches(ctx.judgement.appraise(table), ctx.seat)
        if max(ratings) == ratings[-1]:
            taken.append(moves.SKIP)
            break
        switch = usable[ratings.index(max(ratings))]
        taken.append(switch.move)
        names.append(switch.name)
        if switch.discards or any(effect.pool.dice for effect in switch.effects):
            break
        rolls.spend(table, ctx.seat, switch)
    return tuple(taken), ", ".join(names)
