"""A model from train.py as a bot. Loading one runs the pickles in it, so use only a file that you trust."""

from functools import cache

import torch
from sb3_contrib import MaskablePPO

from startable.adapters import observe

load = cache(MaskablePPO.load)  # a table makes its bot anew for each move


class Bot:
    def __init__(self, seed, model="ppo-void.zip"):
        self.model = load(model, device="cpu")
        torch.manual_seed(seed)

    def choose(self, state, seat):
        seen = observe(state, seat)
        number, _ = self.model.predict(seen["observation"], action_masks=seen["action_mask"])
        return state.game.actions[number]
