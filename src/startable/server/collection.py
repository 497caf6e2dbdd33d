"""When Python collects cycles. A full collection stops every table, and positions and scenes hold no cycles."""

import gc


def make_rare() -> None:
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
