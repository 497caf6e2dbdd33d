"""Plays any game in a real browser with one input method (`hand`) alone: keys, a finger or a mouse.

    player = Player(visit(device=PHONE), server, Finger)
    player.set_table("void", ["human", "random"], seed=3)   # from the home page; or player.sit(table)
    state = player.play(until=lambda state: state.view(0)["round"] == 3)
    player.take("end actions")
    player.hand.press("#undo")

The greedy bot says what to play. The page says what to press, so nothing here knows a game.
"""

from tests.browser.driver.inputs import Finger, Keys, Mouse
from tests.browser.driver.player import Player

__all__ = ["Finger", "Keys", "Mouse", "Player"]
