"""The loops of the vector environment over its matches. It is compiled."""

from typing import Any

from startable.adapters.match import Match


def read_all(matches: list[Match], numbers: list[Any], deals_anew: bool) -> list[str | None]:
    """Checks all the actions before any is taken. None stands where a game has ended, and the step deals anew."""
    return [None if deals_anew and not match.running else match.read(numbers[row]) for row, match in enumerate(matches)]


def step_all(matches: list[Match], actions: list[str | None]) -> tuple[list[float], list[int]]:
    """Returns the rewards, and the rows of the games that ended."""
    rewards: list[float] = []
    ended: list[int] = []
    for row, match in enumerate(matches):
        action = actions[row]
        if action is None:
            match.reset()
            rewards.append(0.0)
        else:
            rewards.append(match.step(action))
            if not match.running:
                ended.append(row)
    return rewards, ended


def write_observations(matches: list[Match], buffer: bytearray, size: int) -> None:
    """Overwrites a buffer with `size` floats for each match. It skips those that are yet to be dealt."""
    for row, match in enumerate(matches):
        if match.dealt:
            match.write_observation(buffer, row * size)


def masks_of(matches: list[Match], size: int) -> bytearray:
    masks = bytearray(len(matches) * size)
    for row, match in enumerate(matches):
        if match.dealt:
            match.write_mask(masks, row * size)
    return masks


def seats_of(matches: list[Match]) -> list[int]:
    return [match.seat for match in matches]
