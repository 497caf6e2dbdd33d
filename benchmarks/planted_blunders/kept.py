"""Keeps planted games in a file, since planting one takes far longer than reviewing it."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

import startable

from .planting import Planted, dealt, plant


class Kept(msgspec.Struct):
    """A line of the file."""

    game: str
    players: int
    bot: str
    seed: int
    step: int
    blunder: str
    cost: float
    moves: list[int]
    """Each action's place among the legal ones."""

    @classmethod
    def of(cls, planted: Planted, bot: str, seed: int) -> "Kept":
        states, actions = planted.course.states, [cause.text for cause in planted.course.causes[1:]]
        moves = [state.legal(state.to_act[0]).index(action) for state, action in zip(states, actions, strict=False)]
        game, step = states[0].game, planted.step
        return cls(game.id, game.players, bot, seed, step, actions[step], round(planted.cost, 3), moves)

    def replayed(self, game: startable.Game) -> Planted:
        course = dealt(game.new(self.seed))
        for place in self.moves:
            seat = course.states[-1].to_act[0]
            course.play(seat, course.states[-1].legal(seat)[place])
        if course.causes[self.step + 1].text != self.blunder or not course.states[-1].over:
            raise SystemExit(f"The kept game of seed {self.seed} no longer plays as it did. Plant anew, in a new file.")
        return Planted(course, self.step, self.cost)


def planted_games(game: startable.Game, bot: str, seeds: range, file: Path) -> Iterator[Planted]:
    """The file's games for those seeds, and then new ones, which are added to it."""
    first_new = seeds.start
    for kept in msgspec.json.Decoder(Kept).decode_lines(file.read_bytes() if file.exists() else b""):
        if (kept.game, kept.players, kept.bot) == (game.id, game.players, bot) and kept.seed in seeds:
            first_new = kept.seed + 1
            yield kept.replayed(game)
    for seed in range(first_new, seeds.stop):
        if planted := plant(game, bot, seed):
            with file.open("ab") as out:
                out.write(msgspec.json.encode(Kept.of(planted, bot, seed)) + b"\n")
            yield planted
