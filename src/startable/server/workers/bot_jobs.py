"""A bot's move, and a hint."""

from collections.abc import Mapping
from dataclasses import dataclass

from startable.bots import levels
from startable.engine import internal
from startable.engine.scene import Company
from startable.engine.state import State
from startable.kit.drawing.clicks import Click, clicks_of
from startable.server.workers import child
from startable.server.workers.setups import Setup, game_of

HINT_SEED = 0
"""It is fixed, so that a hint tells nothing of the table's secret seed."""
_LONGEST_PLAN = 12


@dataclass(frozen=True)
class Question:
    setup: Setup
    guess: str
    """The state as JSON, resampled for the seat, so that no secret ever reaches a worker."""
    seat: int
    wishes: Mapping[str, str]

    def state(self) -> State:
        return game_of(self.setup).from_json(self.guess)


def check_bot(name: str) -> None:
    levels.make(name, 0, {})


def move(question: Question, bot: str, seed: int, budget: float, timeout: float) -> str:
    """Returns the bot's action. A search stops after `budget` seconds, and any bot is ended after `timeout`."""
    state, player = question.state(), levels.make(bot, seed, question.wishes, budget)
    child.allow(timeout)
    return player.choose(state, question.seat)


def hint(question: Question, bot: str, company: Company, timeout: float) -> Click:
    """Returns what to click. One click can send several actions, so the bot plays on until they identify one."""
    state, seat = question.state(), question.seat
    game, player = state.game, levels.make(bot, HINT_SEED, question.wishes)
    clicks = clicks_of(internal.artist(game).scene(internal.view(state, seat), state.legal(seat), company))
    plan: tuple[str, ...] = ()
    chosen = None
    while len(plan) < _LONGEST_PLAN:
        child.allow(timeout)
        plan += (player.choose(state, seat),)
        clicks = [click for click in clicks if click.actions[: len(plan)] == plan]
        if not clicks:
            break
        shortest = min(clicks, key=lambda click: len(click.actions))
        if chosen is None or shortest.actions == plan or chosen.actions != plan[: len(chosen.actions)]:
            chosen = shortest
        # Past a roll or a reveal, the bot would be playing a guess.
        if all(click.actions == plan for click in clicks) or internal.play(state, seat, plan[-1]).final:
            break
        if seat not in state.to_act:
            break
    return chosen or Click(plan[:1], f"Play {plan[0]}.")
