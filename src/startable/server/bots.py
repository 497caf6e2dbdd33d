"""The bots that a server offers, and asking its workers for a move or a hint."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple, TypeVar

from startable.bots import catalog, weights
from startable.bots.levels import LEVELS
from startable.engine.errors import BadInput, StartableError, quote, unknown
from startable.engine.scene import Company
from startable.kit.drawing.clicks import Click
from startable.processes import spare_cores
from startable.server import metrics
from startable.server.errors import Refusal
from startable.server.tables import reaction_windows
from startable.server.tables.position import Position
from startable.server.workers import bot_jobs
from startable.server.workers.pool import Pool, WorkerFailed
from startable.server.workers.setups import Setup

logger = logging.getLogger(__name__)

T = TypeVar("T")

USUAL_BOT = "normal"
MAX_ITERATIONS = 10_000
MAX_SECONDS = 2.0
HARD_SECONDS = 0.6
HURRIED_SECONDS = 0.1
"""The hard bot's time limit while people are moving too: on a running clock, or in a simultaneous phase."""
_LEVEL_SECONDS = {"hard": (HARD_SECONDS, HURRIED_SECONDS), "expert": (1.5, 0.3)}
PATIENCE_SECONDS = 5.0
"""A worker that takes longer over one decision is ended."""
FALLBACK_BOT = "greedy"
FALLBACK_SECONDS = 5.0
PREPARING_SECONDS = 30.0
"""For a worker to set up a game and to load a bot."""
_MAX_WORKERS = 4
_QUICK_HINT = "This is only a quick guess: the search did not finish."


class BotMove(NamedTuple):
    action: str
    substitute: str | None = None
    """The bot that chose it, if that was not the seat's own."""


class Bots:
    def __init__(self, own_bots: Sequence[str] = ()) -> None:
        """`own_bots` are the operator's files, with any parameters. A table knows each by its file's name."""
        self.own: dict[str, str] = {}
        self._games: dict[str, str] = {}
        """The one game that each trained bot plays."""
        for given in own_bots:
            recipe = None if given.strip().lower() in LEVELS else catalog.read(given)
            if recipe is None or not recipe.is_own:
                raise BadInput(f"--bot takes the path of a .py file or of a trained bot, not {quote(given)}.")
            path, parameters = Path(recipe.kind), given.strip().removeprefix(recipe.kind)
            name = path.name + parameters
            if name in self.own or path.name in (*LEVELS, *catalog.KINDS, "human", "open"):
                raise BadInput(f"Two bots are called {path.name}. Rename one of the files.")
            if recipe.is_trained:
                self._games[name] = weights.read_file(path).game
            self.own[name] = str(path.expanduser().absolute()) + parameters
        # At least two, so that one slow bot does not hold up every other table.
        self.pool = Pool(min(_MAX_WORKERS, max(2, spare_cores())))

    def offered(self, game_id: str | None) -> list[str]:
        """The bots that pages list for a game, or with None for any. The API also takes the command line's names."""
        return [*LEVELS, "random", *self.own_for(game_id)]

    def own_for(self, game_id: str | None) -> list[str]:
        return [name for name in self.own if self._games.get(name, game_id) == game_id]

    def check_plays(self, name: str | None, game_id: str) -> None:
        if name in self._games and self._games[name] != game_id:
            raise BadInput(f"{name} was trained for {quote(self._games[name])}, so it cannot play {game_id!r}.")

    def accept(self, name: str, what: str = "bot", others: Sequence[str] = ()) -> str:
        """The name to store for a bot that a request asks for. No such name is ever taken for a path."""
        if name in self.own or name in LEVELS:
            return name
        if name.partition(":")[0] not in catalog.KINDS or (recipe := catalog.read(name)).is_own:
            raise unknown(what, name, dict.fromkeys([*others, *LEVELS, *catalog.KINDS, *self.own]))
        budget = recipe.parameters
        if float(budget.get("iterations", 0)) > MAX_ITERATIONS or float(budget.get("seconds", 0)) > MAX_SECONDS:
            raise BadInput(f"At a table, search has at most {MAX_ITERATIONS:,} iterations and {MAX_SECONDS:g} seconds.")
        return ":".join([recipe.kind, *(f"{key}={value}" for key, value in budget.items())])

    def playing_as(self, stored: str) -> str:
        """The bot that plays for a stored name: the usual one, if the server no longer offers that."""
        try:
            return self.accept(stored)
        except BadInput:
            return USUAL_BOT

    async def move(
        self, table_id: str, setup: Setup, position: Position, seat: int, seed: int, hurried: bool
    ) -> BotMove:
        stored, wishes = str(position.meta.seats[seat].bot), position.meta.wishes
        name, by_lot = self.playing_as(stored), catalog.make("random", seed, wishes)
        if name == "random" or len(position.state.legal(seat)) == 1:
            return BotMove(by_lot.choose(position.state, seat))
        at_leisure, in_a_hurry = _LEVEL_SECONDS.get(name, (MAX_SECONDS, MAX_SECONDS))
        budget = in_a_hurry if hurried else at_leisure
        try:
            question = _question(setup, position, seat)

            def job(bot: str, timeout: float) -> Callable[[], str]:
                return partial(bot_jobs.move, question, bot, seed, budget, timeout)

            action, fell_back = await self._think(table_id, job, self.own.get(name, name))
        except Exception:
            logger.exception("No bot could choose, so the choice is random.")
            return BotMove(by_lot.choose(position.state, seat), "random")
        return BotMove(action, FALLBACK_BOT if fell_back else name if name != stored else None)

    async def hint(self, table_id: str, setup: Setup, position: Position, seat: int) -> Click:
        meta = position.meta
        company = Company(meta.labels, reaction_windows.settings_of(position.state, meta, seat), meta.wishes)
        question = _question(setup, position, seat)
        try:
            click, fell_back = await self._think(
                table_id, lambda bot, timeout: partial(bot_jobs.hint, question, bot, company, timeout), "search"
            )
        except (WorkerFailed, StartableError) as error:
            logger.warning("No bot could give a hint: %s", error)
            raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "No hint could be worked out just now.") from None
        if fell_back:
            return Click(click.actions, f"{click.words} {_QUICK_HINT}", f"{click.why} {_QUICK_HINT}")
        return click

    async def _think(self, table_id: str, job: Callable[[str, float], Callable[[], T]], bot: str) -> tuple[T, bool]:
        """The job's result, and whether it is the fallback's. That too runs in a worker, which can be ended."""
        try:
            return await self.pool.run(table_id, job(bot, PATIENCE_SECONDS), PREPARING_SECONDS), False
        except (WorkerFailed, StartableError) as error:
            metrics.BOT_FAILURES.inc()
            logger.warning("The bot %s gave no move, so %s chooses this one: %s", bot, FALLBACK_BOT, error)
        return await self.pool.run(table_id, job(FALLBACK_BOT, FALLBACK_SECONDS), PREPARING_SECONDS), True


async def check_own_bots(own_bots: Sequence[str]) -> None:
    """Loads each in a worker, so that a mistake shows when the server starts."""
    thinkers = Bots(own_bots)
    try:
        for name, bot in thinkers.own.items():
            try:
                await thinkers.pool.run("", partial(bot_jobs.check_bot, bot), PREPARING_SECONDS)
            except WorkerFailed as error:
                raise BadInput(f"The bot {name} could not be loaded: {error}.") from None
    finally:
        await thinkers.pool.close()


def _question(setup: Setup, position: Position, seat: int) -> bot_jobs.Question:
    guess = position.state.resample(seat, bot_jobs.HINT_SEED)
    return bot_jobs.Question(setup, guess.to_json(), seat, position.meta.wishes)
