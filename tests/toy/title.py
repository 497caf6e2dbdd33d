"""Sealed bids: a tiny game, never compiled, with simultaneous secrets, a reaction and a real clock.

Each round everyone secretly rolls a die, bids 1 to 3, and seals the bid. When all have sealed, or time
runs out, each scores their sealed bid if the die covers it. The round's top scorer may then cash in for
one more point, unless the next seat blocks that at the cost of a point.
"""

import htpy as h
import msgspec

from startable.engine.chance import dice_of
from startable.engine.content import Section
from startable.engine.rules import Rules
from startable.engine.scene import Scene
from startable.engine.steps import NOBODY, Decision, Step
from startable.engine.title import Setting, Title
from startable.engine.world import World
from startable.kit.drawing import controls

BIDS = ["bid 1", "bid 2", "bid 3"]
DOODLES = [f"{shape} {place}" for shape in ("dot", "ring") for place in "abc"]
FIELDS = ("round", "dice", "bids", "sealed", "points")


class Options(msgspec.Struct, frozen=True):
    clock: bool = True
    doodles: int = 0
    """How many marks each player draws before the first bid. They change nothing."""


class Content(Section, frozen=True):
    rounds: int
    seconds: int


class Room(World):
    def __init__(self, rules, chance):
        super().__init__(rules.players, chance)
        self.rules = rules
        self.round = 0
        self.dice, self.bids, self.sealed, self.points = ([0] * rules.players for _ in range(4))

    def pieces(self):
        return msgspec.to_builtins({name: getattr(self, name) for name in FIELDS})

    def take(self, pieces):
        for name in FIELDS:
            setattr(self, name, pieces[name])

    def copy_pieces(self, chance):
        other = Room(self.rules, chance)
        other.take(self.pieces())
        return other


class OpenRound(Step):
    def run(self, room):
        if room.round == room.rules.content.rounds:
            room.finish("rounds", [s for s in range(room.players) if room.points[s] == max(room.points)])
            return
        room.round += 1
        room.push(Reveal(NOBODY))
        for seat in range(room.players):
            room.dice[seat] = room.chance.roll(dice_of(seat), 3)
            room.bids[seat] = room.sealed[seat] = 0
            room.fork(Bid(seat))
            for _ in range(room.rules.options.doodles * (room.round == 1)):
                room.fork(Doodle(seat))
        if room.rules.options.clock:
            room.set_alarm(room.rules.content.seconds, TimeIsUp(NOBODY))


class Doodle(Decision):
    def options(self, room):
        return DOODLES

    def choose(self, room, action):
        pass


class Bid(Decision):
    def options(self, room):
        return BIDS

    def choose(self, room, action):
        room.bids[self.seat] = BIDS.index(action) + 1
        room.whisper("bid", self.seat, room.bids[self.seat])
        room.push(Seal(self.seat))


class Seal(Decision):
    def options(self, room):
        return ["seal", "reroll"] if not self.numbers else ["seal"]

    def always_asks(self):
        return True

    def choose(self, room, action):
        if action == "reroll":
            room.dice[self.seat] = room.chance.roll(dice_of(self.seat), 3)
            room.push(Seal(self.seat, 1))
        else:
            room.sealed[self.seat] = 1


class TimeIsUp(Step):
    def run(self, room):
        room.cancel_pending()
        room.push(Reveal(NOBODY))


class Reveal(Step):
    def run(self, room):
        room.alarm = None
        room.revealed()
        gains = [
            bid * sealed * (bid <= die) for bid, sealed, die in zip(room.bids, room.sealed, room.dice, strict=True)
        ]
        room.points = [points + gain for points, gain in zip(room.points, gains, strict=True)]
        room.tell("gains", NOBODY, *gains)
        room.push(OpenRound(NOBODY))
        room.push(CashIn(gains.index(max(gains))))


class CashIn(Decision):
    def options(self, room):
        return ["cash in", "pass"]

    def choose(self, room, action):
        if action == "cash in":
            room.push(Block((self.seat + 1) % room.players, self.seat))


class Block(Decision):
    def options(self, room):
        return ["block", "pass"]

    def choose(self, room, action):
        if action == "block":
            room.points[self.seat] -= 1
        else:
            room.points[self.numbers[0]] += 1


class View(msgspec.Struct):
    round: int
    points: list[int]
    die: int | None
    bid: int | None


class BidRules(Rules):
    def __init__(self, players, options, content):
        super().__init__(players)
        self.options, self.content = options, content

    def actions(self):
        return [*BIDS, *DOODLES, "seal", "reroll", "cash in", "block", "pass"]

    def max_actions(self):
        return self.content.rounds * (3 * self.players + 2)

    def step_types(self):
        return [OpenRound, Doodle, Bid, Seal, TimeIsUp, Reveal, CashIn, Block]

    def empty_world(self, chance):
        return Room(self, chance)

    def set_up(self, room):
        room.push(OpenRound(NOBODY))

    def save(self, room):
        return room.pieces()

    def restore(self, room, saved):
        room.take(saved)

    def view(self, room, seat):
        secrets = (None, None) if seat is None else (room.dice[seat], room.bids[seat])
        return View(room.round, list(room.points), *secrets)

    def redeal(self, room, seat):
        for other in range(room.players):
            if other != seat:
                room.dice[other] = room.chance.roll(dice_of(other), 3)
                room.bids[other] = room.chance.roll(dice_of(other), 3)
                if room.lanes and room.lanes[other]:
                    room.lanes[other] = [Bid(other)]

    def census(self, room):
        return {"dice": len(room.dice)}

    def scores(self, room):
        return list(room.points)

    def metrics(self):
        return ["points"]

    def measure(self, room, tally):
        tally.amount("points", sum(room.points))


class Plain:
    """The toy's judgement and its artist."""

    def rate(self, room, seat, actions, wishes):
        return [float(action in (f"bid {wishes.get('aim', room.dice[seat])}", "seal")) for action in actions]

    def scene(self, view, legal, company):
        buttons = {action: controls.button(controls.Choice(action, (action,))) for action in legal}
        panels = {"all": str(h.p[repr(view)]), "clock": str(h.p("#clock", controls.countdown())["stopped"])}
        panels["aim"] = str(h.button(controls.setting("aim", "3"))[f"Aim: {company.wishes.get('aim')}"])
        scene = Scene(f"Round {view.round}", "0 0 3 3", {}, buttons, panels, zoomable=True, rapid=True, tool="dot")
        scene.panels["ring"] = str(h.button(controls.tool("ring", hotkey="r"))["Ring"])
        for x, place in enumerate("abc"):
            uses = {shape: (f"{shape} {place}",) for shape in ("dot", "ring") if f"{shape} {place}" in legal}
            spot = controls.spot(f"{place}: a square", by_tool=uses, hotkey=place)
            scene.board[place] = str(h.rect(spot, x=str(x), y="1", width="0.9", height="1", fill="gray"))
        return scene

    def narrate(self, event):
        return [f"{event.kind} {event.numbers}"]

    def verdict(self, view, names):
        return "The most points win."

    def cover(self):
        return "<svg></svg>"

    def components(self):
        return ""


class SealedBids(Title):
    id = "toy"
    name = "Sealed bids"
    blurb = credit = "A game for the tests."
    player_counts = range(2, 4)
    default_players = 2
    endings = ("rounds",)
    options_type = Options
    content_type = Content

    def rules(self, players, options, content):
        return BidRules(players, options, content)

    def settings(self, rules):
        return {"aim": Setting(("1", "2", "3"), shared=True), "block": Setting(("always", "never"))}

    def reflex(self, rules, room, seat, actions, settings):
        return {"always": "block", "never": "pass"}.get(settings.get("block")) if "block" in actions else None

    def judgement(self, rules):
        return Plain()

    def artist(self, rules):
        return Plain()
